#include <dali-dynamics/internal/collision/collide.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// A core's outward normal where it is nearest to a point, and the point's signed distance along that normal.
struct Nearest {
  btVector3 normal;
  float distance;
};

Nearest NearestByOffset(const btVector3& offset, const btVector3& fallback) {
  const float distance = offset.length();
  return {distance > 1e-6F ? offset / distance : fallback, distance};
}

Nearest NearestOnPrism(const Convex& prism, const btVector3& point) {
  const btVector3 sign(std::copysign(1.0F, point.x()), std::copysign(1.0F, point.y()), std::copysign(1.0F, point.z()));
  const btVector3 beyond = point.absolute() - prism.half;
  Nearest side = beyond.x() > beyond.y() ? Nearest{{1, 0, 0}, beyond.x()} : Nearest{{0, 1, 0}, beyond.y()};
  if (beyond.x() > 0 && beyond.y() > 0) {
    side = NearestByOffset({beyond.x(), beyond.y(), 0}, side.normal);
  }
  side.distance -= prism.rounding;
  Nearest nearest = side.distance >= beyond.z() ? side : Nearest{{0, 0, 1}, beyond.z()};
  if (side.distance > 0 && beyond.z() > 0) {
    nearest = NearestByOffset(side.normal * side.distance + btVector3(0, 0, beyond.z()), nearest.normal);
  }
  return {nearest.normal * sign, nearest.distance};
}

Nearest NearestOnHull(const Hull& hull, const btVector3& point) {
  Nearest inside{{0, -1, 0}, -UNBOUNDED};
  Nearest outside{{0, -1, 0}, UNBOUNDED};
  for (const Hull::Face& face : hull.faces) {
    const float height = face.normal.dot(point) - face.offset;
    inside = height > inside.distance ? Nearest{face.normal, height} : inside;
    if (height < 0 && hull.faces.size() > 2) {
      continue;
    }
    const auto ring = hull.Ring(face);
    bool above = true;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const btVector3 edge = ring[i + 1 < ring.size() ? i + 1 : 0] - ring[i];
      const btVector3 offset = point - ring[i];
      if (offset.triple(edge, face.normal) > 0) {
        above = false;
        const Nearest onEdge =
            NearestByOffset(offset - edge * std::clamp(offset.dot(edge) / edge.length2(), 0.0F, 1.0F), face.normal);
        outside = onEdge.distance < outside.distance ? onEdge : outside;
      }
    }
    if (above) {
      return {height < 0 ? -face.normal : face.normal, std::abs(height)};
    }
  }
  return outside.distance < UNBOUNDED ? outside : inside;
}

btVector3 CentreOf(const Convex& ball, const btMatrix3x3& basis) {
  return ball.framed ? basis * ball.frame.getOrigin() : Zero();
}

// `point` is measured from the body that the solid belongs to.
Nearest NearestOnSolid(const Convex& solid, const btMatrix3x3& basis, const btVector3& point) {
  if (solid.IsBall()) {
    return NearestByOffset(point - CentreOf(solid, basis), {0, -1, 0});
  }
  const btVector3 local = solid.framed ? solid.frame.invXform(point * basis) : point * basis;
  Nearest nearest{};
  if (solid.kind == Convex::PRISM) {
    nearest = NearestOnPrism(solid, local);
  } else if (solid.kind == Convex::HULL) {
    nearest = NearestOnHull(*solid.hull, local);
  } else {
    nearest =
        NearestByOffset(local - btVector3(0, std::clamp(local.y(), -solid.half.y(), solid.half.y()), 0), {1, 0, 0});
  }
  return {basis * (solid.framed ? solid.frame.getBasis() * nearest.normal : nearest.normal), nearest.distance};
}

bool HasDirectDistance(const Convex& solid) { return !solid.stretched && solid.kind != Convex::CONE; }

void TouchWithBall(const PartPair& pair, bool ballIsB, const btVector3& centre, const Nearest& nearest,
                   float speculativeDistance, Manifold& manifold) {
  manifold.normal = FromBullet(ballIsB ? nearest.normal : -nearest.normal);
  manifold.separation = nearest.distance - pair.a.radius - pair.b.radius;
  if (manifold.separation <= speculativeDistance) {
    const float along = ballIsB ? pair.a.radius - nearest.distance : pair.a.radius;
    manifold.AddPoint(FromBullet(centre) + manifold.normal * along, manifold.separation, FromBullet(pair.between));
  }
}

void CollideWithBall(const PartPair& pair, float speculativeDistance, Manifold& manifold) {
  const bool ballIsB = pair.b.IsBall();
  const btVector3 centre = ballIsB ? pair.between + CentreOf(pair.b, pair.basisB) : CentreOf(pair.a, pair.basisA);
  const Nearest nearest = ballIsB ? NearestOnSolid(pair.a, pair.basisA, centre)
                                  : NearestOnSolid(pair.b, pair.basisB, centre - pair.between);
  TouchWithBall(pair, ballIsB, centre, nearest, speculativeDistance, manifold);
}

// A capsule that leans away from a solid collides like the sphere at its nearer end. Returns whether that case applies,
// and fills the manifold only if it does.
bool CollideWithCapsuleEnd(const PartPair& pair, float speculativeDistance, Manifold& manifold) {
  const bool capsuleIsB = pair.b.kind == Convex::ROUND;
  const Convex& capsule = capsuleIsB ? pair.b : pair.a;
  const Convex& solid = capsuleIsB ? pair.a : pair.b;
  if (capsule.kind != Convex::ROUND || capsule.stretched || !HasDirectDistance(solid)) {
    return false;
  }
  const btTransform place = (capsuleIsB ? pair.PlaceB() : pair.PlaceA()).toWorld;
  const btVector3 solidOrigin = capsuleIsB ? Zero() : pair.between;
  const btVector3 half = place.getBasis().getColumn(1) * capsule.half.y();
  const btVector3 outward = half.dot(place.getOrigin() - solidOrigin) > 0 ? half : -half;
  const btVector3 end = place.getOrigin() - outward;
  const Nearest nearest = NearestOnSolid(solid, capsuleIsB ? pair.basisA : pair.basisB, end - solidOrigin);
  const float separation = nearest.distance - pair.a.radius - pair.b.radius;
  const float lean = 2 * nearest.normal.dot(outward);
  if (nearest.distance <= 0 || lean < 0 ||
      (separation <= speculativeDistance &&
       separation + lean <= std::max(speculativeDistance, separation + PARTING_SEPARATION))) {
    return false;
  }
  TouchWithBall(pair, capsuleIsB, end, nearest, speculativeDistance, manifold);
  return true;
}

// The separating axis test for two boxes: returns the one of the fifteen axes with the greatest separation. The search
// stops early once a separation exceeds the speculative distance.
Axis FindBoxAxis(const PlacedConvex& a, const PlacedConvex& b, float speculativeDistance) {
  const btMatrix3x3 turn = a.toWorld.getBasis().transposeTimes(b.toWorld.getBasis());
  const btMatrix3x3 axesOfB = turn.transpose();
  const btVector3 offset = a.toWorld.invXform(b.toWorld.getOrigin());
  const btVector3 separationsA = offset.absolute() - a.convex.half - turn.absolute() * b.convex.half;
  const btVector3 separationsB = (axesOfB * offset).absolute() - b.convex.half - axesOfB.absolute() * a.convex.half;
  btVector3 normal = btMatrix3x3::getIdentity()[separationsA.maxAxis()];
  float separation = separationsA[separationsA.maxAxis()];
  if (separationsB[separationsB.maxAxis()] > separation + ROUNDING_DISTANCE) {
    normal = axesOfB[separationsB.maxAxis()];
    separation = separationsB[separationsB.maxAxis()];
  }
  for (int edges = 0; edges < 9 && separation <= speculativeDistance; ++edges) {
    const btVector3 across = btMatrix3x3::getIdentity()[edges / 3].cross(axesOfB[edges % 3]);
    const float length = across.length();
    const float scaledSeparation = std::abs(offset.dot(across)) - across.absolute().dot(a.convex.half) -
                                   (axesOfB * across).absolute().dot(b.convex.half);
    if (length > 1e-3F && scaledSeparation > (separation + 4 * ROUNDING_DISTANCE) * length) {
      normal = across / length;
      separation = scaledSeparation / length;
    }
  }
  normal = a.toWorld.getBasis() * (normal.dot(offset) < 0 ? -normal : normal);
  // `nearest` is needed only when two corners face each other across a gap. The smaller box's corner is then accurate
  // enough.
  const bool useB = b.convex.half.length2() < a.convex.half.length2();
  return {normal, separation,
          separation > speculativeDistance ? Zero()
                                           : (useB ? b.Support(-normal) - normal * separation : a.Support(normal))};
}

Axis ChooseAxis(const PlacedConvex& a, const PlacedConvex& b, float speculativeDistance) {
  if (a.convex.IsBox() && b.convex.IsBox()) {
    const Axis axis = FindBoxAxis(a, b, speculativeDistance);
    const bool inDepth = std::abs(axis.normal.dot(a.toWorld.getBasis().getColumn(2))) > 0.99F;
    return axis.separation <= speculativeDistance && (inDepth || axis.separation > 0)
               ? FindOutlineAxis(a, b).value_or(axis)
               : axis;
  }
  const std::optional<Axis> axis = FindOutlineAxis(a, b);
  return axis ? *axis : FindAxis(a, b);
}

}  // namespace

void CollideSolids(const PartPair& pair, float speculativeDistance, Manifold& manifold) {
  if (pair.b.IsBall() ? HasDirectDistance(pair.a) : pair.a.IsBall() && HasDirectDistance(pair.b)) {
    CollideWithBall(pair, speculativeDistance, manifold);
    return;
  }
  if (CollideWithCapsuleEnd(pair, speculativeDistance, manifold)) {
    return;
  }
  const PlacedConvex a = pair.PlaceA();
  const PlacedConvex b = pair.PlaceB();
  const Axis axis = ChooseAxis(a, b, speculativeDistance);
  manifold.normal = FromBullet(axis.normal);
  manifold.separation = axis.separation - pair.a.radius - pair.b.radius;
  if (manifold.separation <= speculativeDistance) {
    ClipFeatures(a, b, axis, pair.between, speculativeDistance, manifold);
  }
}

}  // namespace DaliDynamics::Internal
