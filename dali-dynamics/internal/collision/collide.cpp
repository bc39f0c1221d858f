#include <dali-dynamics/internal/collision/collide.h>

namespace DaliDynamics::Internal {
namespace {

void SwapSides(Manifold& manifold) {
  manifold.normal = -manifold.normal;
  for (ContactPoint& point : manifold.Points()) {
    std::swap(point.onA, point.onB);
  }
}

void CollideWall(const Convex& wall, const btMatrix3x3& wallBasis, const btVector3& origin, const Convex& other,
                 const btMatrix3x3& basis, float speculativeDistance, Manifold& manifold) {
  if (other.kind == Convex::WALL) {
    manifold.separation = UNBOUNDED;  // as in Bullet, two planes never meet
    return;
  }
  // Work relative to the other body, because the wall's own origin may be far away.
  const btVector3 normal = wallBasis * wall.half;
  const btVector3 onWall = wallBasis * wall.frame.getOrigin() + origin;
  if (other.kind == Convex::POLYGON) {
    CollidePolygonWithWall({normal.x(), normal.y()}, -onWall.dot(normal), other, basis, speculativeDistance, manifold);
  } else {
    ClipAgainstWall(normal, onWall, {other, btTransform(basis, Zero())}, speculativeDistance, manifold);
  }
  for (ContactPoint& point : manifold.Points()) {
    point.onA -= FromBullet(origin);
  }
}

}  // namespace

void Collide(const PartPair& pair, float speculativeDistance, Manifold& manifold) {
  manifold.count = 0;
  if (pair.a.kind == Convex::WALL) {
    CollideWall(pair.a, pair.basisA, -pair.between, pair.b, pair.basisB, speculativeDistance, manifold);
  } else if (pair.b.kind == Convex::WALL) {
    CollideWall(pair.b, pair.basisB, pair.between, pair.a, pair.basisA, speculativeDistance, manifold);
    SwapSides(manifold);
  } else if (pair.a.kind == Convex::POLYGON) {
    CollidePolygons(pair, speculativeDistance, manifold);
  } else {
    CollideSolids(pair, speculativeDistance, manifold);
  }
}

// Conservative advancement (Mirtich, 1996). The separation is a convex function of the fraction, so stepping along its
// tangent never goes too far.
std::optional<float> Sweep(PartPair pair, const btVector3& motion, const SweepGoal& goal, Manifold& manifold) {
  const btVector3 start = pair.between;
  double fraction = 0;  // a float could not place a long ray within the tolerance
  for (int step = 1;; ++step) {
    const float allowed = goal.separation + goal.spin * static_cast<float>(fraction);
    const float tolerance = std::max(goal.tolerance, 4e-7F * pair.between.length());
    const bool last = step == MOST_ITERATIONS;
    Collide(pair, last ? UNBOUNDED : allowed + tolerance, manifold);
    if (manifold.count > 0) {
      if (goal.speculativeDistance > 0) {
        Collide(pair, manifold.separation + goal.speculativeDistance, manifold);
      }
      return static_cast<float>(fraction);
    }
    const float closing = goal.spin - ToBullet(manifold.normal).dot(motion);
    const float left = manifold.separation - allowed;
    if (!(closing * (1 - fraction) >= left - tolerance) || closing <= 0 || fraction == 1) {
      return std::nullopt;
    }
    fraction = std::min(1.0, fraction + (left - tolerance / 2) / closing);
    for (int axis = 0; axis < 3; ++axis) {
      pair.between[axis] = static_cast<float>(start[axis] + motion[axis] * fraction);
    }
  }
}

bool LookAhead(const PartPair& parts, const btVector3& motion, float spin, Manifold& manifold) {
  const float closing = -manifold.normal.Dot(FromBullet(motion));
  if (manifold.separation > SPECULATIVE_DISTANCE + spin + std::max(closing, 0.0F)) {
    return false;
  }
  if (closing <= 0 || motion.length2() < SPECULATIVE_DISTANCE * SPECULATIVE_DISTANCE) {
    return true;
  }
  // Keep points well beyond the first one to hit, because that impact may swing the others into contact.
  Manifold ahead = manifold;
  const btVector3 farther = motion * (1 + SPECULATIVE_DISTANCE / motion.length());
  const auto fraction =
      Sweep(parts, farther, {0, CONTACT_TOLERANCE, spin, SPECULATIVE_DISTANCE + spin + 2 * closing}, ahead);
  if (!fraction) {
    return false;
  }
  const float closed = -ahead.normal.Dot(FromBullet(farther)) * *fraction;
  if (closed > 0) {
    manifold = ahead;
    manifold.separation += closed;
    for (ContactPoint& point : manifold.Points()) {
      point.separation += closed;
    }
  }
  return true;
}

}  // namespace DaliDynamics::Internal
