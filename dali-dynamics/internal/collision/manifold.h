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
  float force = 0;       // at the end of the last step, which is where the next one starts from
};

/// Where two convex parts touch or are about to. It is a fifth the size of a btPersistentManifold.
struct Manifold {
  /// For contacts between whole shapes, such as those that Bullet's algorithms find.
  static constexpr std::uint32_t NO_PART = 0xFFFFFFFF;

  std::span<ContactPoint> Points() { return {points.data(), count}; }
  std::span<const ContactPoint> Points() const { return {points.data(), count}; }

  /// `between` leads from A's centre of mass to B's.
  void AddPoint(const Vector3& onA, float pointSeparation, const Vector3& between) {
    points[count++] = {onA, onA + normal * pointSeparation - between, pointSeparation, 0};
  }

  /// The mean of the points that are about as near as the nearest, on A and on B.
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

  /// The mean distance of those points from their middle on B.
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
  Vector3 rolling;  // the torque of its rolling resistance
  std::uint32_t partA = 0;
  std::uint32_t partB = 0;
  std::uint8_t count = 0;
  bool suppressed = false;      // left out of this step
  bool pushed = false;          // in this step
  bool hit = false;             // it bounced in this step
  bool touching = false;        // as it was last judged
  bool lagging = false;         // its points are to be those of the next step's start, and not of midway
  std::uint8_t idlePoints = 0;  // a bit for each that is not solved
  float slack = 0;              // the part of its overlap that no motion caused, which the solver leaves alone
  float startSeparation = 0;    // when the step began
  float impulse = 0;            // kg·px/s, in the last step
  float tickImpulse = 0;        // the same, over the last tick
  float hitSpeed = 0;           // of the hardest bounce in that tick
  std::array<ContactPoint, 4> points;
};

/// A pair of bodies has a few as a rule.
using Manifolds = boost::container::small_vector<Manifold, 4>;

inline std::span<Manifold> AsSpan(Manifolds& manifolds) { return {manifolds.data(), manifolds.size()}; }
inline std::span<const Manifold> AsSpan(const Manifolds& manifolds) { return {manifolds.data(), manifolds.size()}; }

/// Gives the parts that rest on one flat face a single manifold, and suppresses the rest. Solved one after the other,
/// they would set a stack rocking. `size` is the outer radius of the smaller body.
void UniteFaces(std::span<Manifold> manifolds, float size, bool planar);

/// Each old point hands its force to the new one nearest to it, which keeps the total.
void InheritForces(const Manifold& old, std::span<Manifold> found);

/// Two directions across a normal. In a planar world the second is zero.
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
