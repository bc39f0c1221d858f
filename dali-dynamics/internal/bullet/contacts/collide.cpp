#include <dali-dynamics/internal/bullet/contacts/collide.h>

namespace DaliDynamics::Internal {
namespace {

constexpr int MOST_SWEEP_STEPS = 32;

void SwapSides(Manifold& manifold) {
  manifold.normal = -manifold.normal;
  for (ContactPoint& point : manifold.Points()) {
    std::swap(point.onA, point.onB);
  }
}

void CollideWall(const Convex& wall, const btVector3& origin, const Convex& other, const btMatrix3x3& basis,
                 float reach, Manifold& manifold) {
  // About the other body, since a wall's own origin may be far off.
  ClipAgainstWall(wall.half, wall.frame.getOrigin() + origin, {other, btTransform(basis, Zero())}, Zero(), reach,
                  manifold);
  for (ContactPoint& point : manifold.Points()) {
    point.onA -= FromBullet(origin);
  }
}

}  // namespace

void Collide(const PiecePair& pair, float reach, Manifold& manifold) {
  manifold.count = 0;
  if (pair.a.kind == Convex::WALL) {
    CollideWall(pair.a, -pair.between, pair.b, pair.basisB, reach, manifold);
  } else if (pair.b.kind == Convex::WALL) {
    CollideWall(pair.b, pair.between, pair.a, pair.basisA, reach, manifold);
    SwapSides(manifold);
  } else if (pair.a.kind == Convex::POLYGON) {
    CollidePolygons(pair, reach, manifold);
  } else {
    CollideSolids(pair, reach, manifold);
  }
}

// The gap is a convex function of the fraction, so stepping along its tangent never goes too far.
std::optional<float> Sweep(PiecePair pair, const btVector3& motion, const SweepGoal& goal, Manifold& manifold) {
  const btVector3 start = pair.between;
  double fraction = 0;  // a float could not place a long ray within the tolerance
  for (int step = 1;; ++step) {
    const float allowed = goal.gap + goal.spin * static_cast<float>(fraction);
    const float tolerance = std::max(goal.tolerance, 4e-7F * pair.between.length());
    const bool last = step == MOST_SWEEP_STEPS;
    Collide(pair, last ? UNBOUNDED : allowed + tolerance, manifold);
    if (manifold.count > 0) {
      if (goal.reach > 0) {
        Collide(pair, manifold.gap + goal.reach, manifold);
      }
      return static_cast<float>(fraction);
    }
    const float closing = goal.spin - ToBullet(manifold.normal).dot(motion);
    const float left = manifold.gap - allowed;
    if (!(closing * (1 - fraction) >= left - tolerance) || closing <= 0 || fraction == 1) {
      return std::nullopt;
    }
    fraction = std::min(1.0, fraction + (left - tolerance / 2) / closing);
    for (int axis = 0; axis < 3; ++axis) {
      pair.between[axis] = static_cast<float>(start[axis] + motion[axis] * fraction);
    }
  }
}

}  // namespace DaliDynamics::Internal
