#pragma once

#include <dali-dynamics/internal/collision/tuning.h>
#include <dali-dynamics/internal/geometry/bullet-math.h>

#include <boost/container/small_vector.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

namespace DaliDynamics::Internal {

struct ContactPoint {
  Vector3 onA;  // from A's centre of mass, along the world's axes
  Vector3 onB;
  float separation = 0;  // negative in overlap
  float force = 0;       // the normal force at the end of the last step, for warm starting
};

/// Where two convex parts touch or are about to. A manifold is a fifth the size of a btPersistentManifold.
struct Manifold {
  /// For contacts between whole shapes, such as those that Bullet's algorithms find.
  static constexpr std::uint32_t NO_PART = 0xFFFFFFFF;

  std::span<ContactPoint> Points() { return {points.data(), count}; }
  std::span<const ContactPoint> Points() const { return {points.data(), count}; }

  /// `between` leads from A's centre of mass to B's.
  void AddPoint(const Vector3& onA, float pointSeparation, const Vector3& between) {
    points[count++] = {onA, onA + normal * pointSeparation - between, pointSeparation, 0};
  }

  /// The mean, on A and on B, of the points whose separation is within PARTING_SEPARATION of the smallest.
  std::pair<Vector3, Vector3> GetMiddle() const {
    if (count == 1) {
      return {points[0].onA, points[0].onB};
    }
    const float limit = GetNearestSeparation() + PARTING_SEPARATION;
    std::pair<Vector3, Vector3> sum;
    float taken = 0;
    for (const ContactPoint& point : Points()) {
      if (!(point.separation > limit)) {
        sum = {sum.first + point.onA, sum.second + point.onB};
        ++taken;
      }
    }
    return {sum.first / taken, sum.second / taken};
  }

  /// The mean distance from `middle`, on B, of the points that GetMiddle() averages.
  float GetSpread(const Vector3& middle) const {
    const float limit = GetNearestSeparation() + PARTING_SEPARATION;
    float sum = 0;
    float taken = 0;
    for (const ContactPoint& point : Points()) {
      if (!(point.separation > limit)) {
        sum += (point.onB - middle).Length();
        ++taken;
      }
    }
    return sum / taken;
  }

  ContactPoint& NearestTo(const ContactPoint& other) {
    return *std::min_element(points.begin(), points.begin() + count,
                             [&other](const ContactPoint& one, const ContactPoint& two) {
                               return (one.onB - other.onB).LengthSquared() < (two.onB - other.onB).LengthSquared();
                             });
  }

  float GetForce() const {
    float force = 0;
    for (const ContactPoint& point : Points()) {
      force += point.force;
    }
    return force;
  }

  float GetNearestSeparation() const {
    float nearest = UNBOUNDED;
    for (const ContactPoint& point : Points()) {
      nearest = std::min(nearest, point.separation);
    }
    return nearest;
  }

  Vector3 normal;        // from A to B
  float separation = 0;  // along the normal between the whole parts, so never more than their distance
  Vector3 friction;
  float twist = 0;
  Vector3 rolling;  // the torque of rolling resistance
  std::uint32_t partA = 0;
  std::uint32_t partB = 0;
  std::uint8_t count = 0;
  bool suppressed = false;      // left out of this step
  bool pushed = false;          // the contact pushed in this step
  bool hit = false;             // the contact bounced in this step
  bool touching = false;        // the result of the last test for touching
  bool lagging = false;         // find the next step's points at that step's start, not midway through it
  std::uint8_t idlePoints = 0;  // a bit for each point that the solver skips
  float slack = 0;              // overlap that no motion caused (growth, a teleport); the solver leaves it alone
  float startSeparation = 0;    // when the step began
  float impulse = 0;            // kg·px/s, in the last step
  float tickImpulse = 0;        // the same, over the last tick
  float hitSpeed = 0;           // of the hardest bounce in that tick
  std::array<ContactPoint, 4> points;
};

/// The manifolds of one pair of bodies, which are usually few.
using Manifolds = boost::container::small_vector<Manifold, 4>;

inline std::span<Manifold> AsSpan(Manifolds& manifolds) { return {manifolds.data(), manifolds.size()}; }
inline std::span<const Manifold> AsSpan(const Manifolds& manifolds) { return {manifolds.data(), manifolds.size()}; }

/// Merges the manifolds of parts that rest on one flat face into the first, and suppresses the others. If they were
/// solved one after the other, they would set a stack rocking. `size` is the outer radius of the smaller body.
void UniteFaces(std::span<Manifold> manifolds, float size, bool planar);

/// Warm starting: each old point adds its force to the nearest new point with a similar normal, which keeps the total.
void InheritForces(const Manifold& old, std::span<Manifold> found);

/// Two directions perpendicular to a normal. In a planar world the second is zero.
inline std::array<Vector3, 2> GetTangents(const Vector3& normal, bool planar) {
  if (planar) {
    return {Vector3(-normal.y, normal.x, 0), Vector3::ZERO};
  }
  btVector3 first;
  btVector3 second;
  btPlaneSpace1(ToBullet(normal), first, second);
  return {FromBullet(first), FromBullet(second)};
}

}  // namespace DaliDynamics::Internal
