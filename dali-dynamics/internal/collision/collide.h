#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/geometry/convex.h>

#include <optional>

namespace DaliDynamics::Internal {

/// Two convex parts and their poses. Positions are relative to A's body, which keeps precision far from the stage's
/// origin.
struct PartPair {
  PartPair(const Convex& partA, const btTransform& poseA, const Convex& partB, const btTransform& poseB)
      : a(partA),
        b(partB),
        basisA(poseA.getBasis()),
        basisB(poseB.getBasis()),
        between(poseB.getOrigin() - poseA.getOrigin()) {}

  PlacedConvex PlaceA() const { return {a, btTransform(basisA, Zero())}; }
  PlacedConvex PlaceB() const { return {b, btTransform(basisB, between)}; }

  const Convex& a;
  const Convex& b;
  const btMatrix3x3& basisA;
  const btMatrix3x3& basisB;
  btVector3 between;
};

/// Always sets the manifold's normal and separation. The manifold gets points if, and only if, that separation is
/// within the speculative distance.
void Collide(const PartPair& pair, float speculativeDistance, Manifold& manifold);

struct SweepGoal {
  float separation = 0;           // negative allows that much overlap
  float tolerance = 0.01F;        // the sweep stops this near to `separation`, never past it
  float spin = 0;                 // px by which rotation may bring the parts nearer over the whole motion
  float speculativeDistance = 0;  // the manifold keeps points up to this far beyond its separation
};

/// Moves B along `motion` until the separation falls to the goal's. Returns the fraction of the motion at which that
/// happens, if it does, and leaves `manifold` as it is at that position.
std::optional<float> Sweep(PartPair pair, const btVector3& motion, const SweepGoal& goal, Manifold& manifold);

/// Finds a speculative contact along the expected path. Returns whether two separated parts really meet while B moves
/// by `motion` and rotation brings them up to `spin` px nearer. If so, `manifold` becomes the manifold at the time of
/// impact, with its separations measured from the present poses. A contact between the features that are closest at the
/// start would deflect a fast body wrongly, and would stop a body that only passes close by.
bool LookAhead(const PartPair& parts, const btVector3& motion, float spin, Manifold& manifold);

// The routines behind Collide().
void CollidePolygons(const PartPair& pair, float speculativeDistance, Manifold& manifold);
/// The wall is A, and the polygon's origin lies `height` above it. `onA` and `onB` are both measured from that origin.
void CollidePolygonWithWall(const Vector2& normal, float height, const Convex& polygon, const btMatrix3x3& basis,
                            float speculativeDistance, Manifold& manifold);
void CollideSolids(const PartPair& pair, float speculativeDistance, Manifold& manifold);

/// A direction from one solid to another, with the separation between their cores along it.
struct Axis {
  btVector3 normal;
  float separation;
  btVector3 nearest;  // on A's core
};

/// For any two solids, by Bullet's GJK and EPA.
Axis FindAxis(const PlacedConvex& a, const PlacedConvex& b);

/// For two prisms that stand side by side with parallel z axes, finds the axis between their 2D outlines. Returns
/// nothing for any other pair. Without this, thin cards would slip past each other in depth at the first hard impact.
std::optional<Axis> FindOutlineAxis(const PlacedConvex& a, const PlacedConvex& b);

/// Fills a manifold with up to four points, by clipping the features that face each other.
void ClipFeatures(const PlacedConvex& a, const PlacedConvex& b, const Axis& axis, const btVector3& between,
                  float speculativeDistance, Manifold& manifold);

/// Like ClipFeatures(), where A is a wall with the given normal and origin.
void ClipAgainstWall(const btVector3& normal, const btVector3& origin, const PlacedConvex& b, float speculativeDistance,
                     Manifold& manifold);

}  // namespace DaliDynamics::Internal
