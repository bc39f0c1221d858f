#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/geometry/convex.h>

#include <optional>

namespace DaliDynamics::Internal {

/// Two parts and their poses. A stands at the origin, which keeps precision far from the stage's.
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

/// Always sets the manifold's normal and separation. It has points if, and only if, that separation is within the
/// speculative distance.
void Collide(const PartPair& pair, float speculativeDistance, Manifold& manifold);

struct SweepGoal {
  float separation = 0;           // negative allows that much overlap
  float tolerance = 0.01F;        // it stops this near to the separation, never past it
  float spin = 0;                 // how much nearer turning may bring them over the whole motion
  float speculativeDistance = 0;  // of the manifold's points, beyond the separation
};

/// Moves B by `motion` until the separation falls to the goal's. Gives the fraction, and leaves the manifold as it is
/// there.
std::optional<float> Sweep(PartPair pair, const btVector3& motion, const SweepGoal& goal, Manifold& manifold);

/// Whether two parts that are apart really meet as B moves, and turning brings them `spin` px nearer. If so their
/// manifold becomes the one where they do, with separations as of now. The nearest features at the start would deflect
/// a fast body wrongly, and stop one that only passes close by.
bool LookAhead(const PartPair& parts, const btVector3& motion, float spin, Manifold& manifold);

// The routines behind Collide().
void CollidePolygons(const PartPair& pair, float speculativeDistance, Manifold& manifold);
/// The wall is A, and the polygon's origin lies that high above it. Both points are measured from there.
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

/// For two prisms that stand side by side along one axis, which meet as their outlines do; nothing for any others. Thin
/// cards would otherwise slip past each other in depth at the first hard knock.
std::optional<Axis> FindOutlineAxis(const PlacedConvex& a, const PlacedConvex& b);

/// Fills a manifold with up to four points, by clipping the features that face each other.
void ClipFeatures(const PlacedConvex& a, const PlacedConvex& b, const Axis& axis, const btVector3& between,
                  float speculativeDistance, Manifold& manifold);

/// The same, against a wall with that normal and origin.
void ClipAgainstWall(const btVector3& normal, const btVector3& origin, const PlacedConvex& b, float speculativeDistance,
                     Manifold& manifold);

}  // namespace DaliDynamics::Internal
