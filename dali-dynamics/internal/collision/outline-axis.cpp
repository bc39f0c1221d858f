#include <dali-dynamics/internal/collision/collide.h>

namespace DaliDynamics::Internal {

std::optional<Axis> FindOutlineAxis(const PlacedConvex& a, const PlacedConvex& b) {
  if (a.convex.kind != Convex::PRISM || b.convex.kind != Convex::PRISM || a.convex.stretched || b.convex.stretched) {
    return std::nullopt;
  }
  const btTransform relative = a.toWorld.inverseTimes(b.toWorld);
  const btVector3 depth = relative.getBasis().getColumn(2);
  const btVector3& halfA = a.convex.half;
  const btVector3& halfB = b.convex.half;
  const float offset = relative.getOrigin().z();
  if (std::abs(depth.x()) + std::abs(depth.y()) > 1e-6F ||
      std::abs(offset) > std::abs(halfA.z() - halfB.z()) + TOUCH_SEPARATION) {
    return std::nullopt;
  }
  const btVector3 flat(1, 1, 0);
  const btVector3 between = relative.getOrigin() * flat;
  Axis best{Zero(), -UNBOUNDED, Zero()};
  const auto tryAxis = [&](const btVector3& direction, float preference) {
    const btVector3 normal = UnitOr(direction.dot(between) < 0 ? -direction * flat : direction * flat, {0, -1, 0});
    const float separation = between.dot(normal) - normal.absolute().dot(halfA) -
                             (normal * relative.getBasis()).absolute().dot(halfB * flat);
    best = separation > best.separation + preference ? Axis{normal, separation, Zero()} : best;
  };
  for (const int axis : {0, 1}) {
    tryAxis(btMatrix3x3::getIdentity()[axis], 0);
  }
  for (const int axis : {0, 1}) {
    tryAxis(relative.getBasis().getColumn(axis), ROUNDING_DISTANCE);
  }
  // The nearest point of A's rectangle to each corner of B's, and the other way round.
  float least = UNBOUNDED;
  btVector3 onA = Zero();
  btVector3 onB = Zero();
  const auto clampTo = [](btVector3 point, const btVector3& half) {
    point.setMin(half);
    point.setMax(-half);
    return point;
  };
  for (const btVector3& sign : {btVector3(1, 1, 0), btVector3(1, -1, 0), btVector3(-1, 1, 0), btVector3(-1, -1, 0)}) {
    const btVector3 cornerA = halfA * sign;
    const btVector3 cornerB = relative * (halfB * sign) * flat;
    for (const auto& [ofA, ofB] : {std::pair(clampTo(cornerB, halfA), cornerB),
                                   {cornerA, relative * clampTo(relative.invXform(cornerA), halfB) * flat}}) {
      if (ofA.distance2(ofB) < least) {
        least = ofA.distance2(ofB);
        onA = ofA;
        onB = ofB;
      }
    }
  }
  if (least > 0) {
    tryAxis(onB - onA, 0);
  }
  best.separation -= a.convex.rounding + b.convex.rounding;
  if (best.separation < std::abs(offset) - halfA.z() - halfB.z() - OUTLINE_PREFERENCE) {
    return std::nullopt;
  }
  const btVector3 nearest = onA + best.normal * a.convex.rounding + btVector3(0, 0, halfB.z() < halfA.z() ? offset : 0);
  return Axis{a.toWorld.getBasis() * best.normal, best.separation, a.toWorld * nearest};
}

}  // namespace DaliDynamics::Internal
