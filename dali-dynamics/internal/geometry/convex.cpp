#include <BulletCollision/CollisionShapes/btConvexShape.h>
#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/geometry/convex.h>
#include <dali-dynamics/public-api/limits.h>

#include <algorithm>
#include <array>

namespace DaliDynamics::Internal {
namespace {

// The cosines of a quarter circle in four steps.
constexpr std::array<float, 5> QUARTER{1, 0.92387953F, 0.70710678F, 0.38268343F, 0};

float Toward(float extent, float direction) { return direction < 0 ? -extent : extent; }

btVector3 FlatUnit(const btVector3& direction) { return UnitOr({direction.x(), direction.y(), 0}, {1, 0, 0}); }

btVector3 ConeRim(const Convex& cone, const btVector3& direction) {
  return UnitOr({direction.x(), 0, direction.z()}, {1, 0, 0}) * cone.half.x() - btVector3(0, cone.half.y(), 0);
}

std::size_t FarthestCorner(const Convex& polygon, const Vector2& direction) {
  const auto isNearer = [&](const auto& a, const auto& b) { return a.point.Dot(direction) < b.point.Dot(direction); };
  return std::max_element(polygon.corners.begin(), polygon.corners.end(), isNearer) - polygon.corners.begin();
}

btVector3 LocalSupport(const Convex& convex, const btVector3& direction) {
  const btVector3& half = convex.half;
  const btVector3 corner(Toward(half.x(), direction.x()), Toward(half.y(), direction.y()),
                         Toward(half.z(), direction.z()));
  switch (convex.kind) {
    case Convex::POLYGON:
      return ToBullet(Vector3(convex.corners[FarthestCorner(convex, {direction.x(), direction.y()})].point));
    case Convex::ROUND:
      return convex.rounding > 0 ? corner + UnitOr(direction, {1, 0, 0}) * convex.rounding : corner;
    case Convex::PRISM:
      return convex.rounding > 0 ? corner + FlatUnit(direction) * convex.rounding : corner;
    case Convex::CONE: {
      const btVector3 rim = ConeRim(convex, direction);
      return rim.dot(direction) > half.y() * direction.y() ? rim : btVector3(0, half.y(), 0);
    }
    case Convex::IMPLICIT:
      return convex.implicit->localGetSupportingVertex(UnitOr(direction, {1, 0, 0}));
    default:
      return convex.hull->Support(direction);
  }
}

void AddRoundedRing(Feature& feature, const Vector2& half, float rounding, float z) {
  const std::size_t steps = rounding > 0 ? QUARTER.size() : 1;
  constexpr std::array<Vector2, 4> QUADRANTS{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  for (const Vector2& sign : QUADRANTS) {
    for (std::size_t step = 0; step < steps; ++step) {
      const std::size_t at = sign.x == sign.y ? step : QUARTER.size() - 1 - step;
      const btVector3 point(sign.x * (half.x + rounding * QUARTER[at]),
                            sign.y * (half.y + rounding * QUARTER[QUARTER.size() - 1 - at]), z);
      if (feature.points.empty() || (point != feature.points.back() && point != feature.points.front())) {
        feature.points.push_back(point);
      }
    }
  }
}

void PrismFeature(const Convex& prism, const btVector3& direction, Feature& feature) {
  const btVector3& half = prism.half;
  const btVector3 size = direction.absolute();
  const float sideways = prism.rounding > 0 ? Elementary::Hypot(size.x(), size.y()) : std::max(size.x(), size.y());
  if (size.z() > sideways) {
    feature.normal = {0, 0, Toward(1, direction.z())};
    AddRoundedRing(feature, {half.x(), half.y()}, prism.rounding, Toward(half.z(), direction.z()));
    return;
  }
  const int facing = size.x() > size.y() ? 0 : 1;
  feature.normal[facing] = Toward(1, direction[facing]);
  const btVector3 centre =
      feature.normal * half[facing] + (prism.rounding > 0 ? FlatUnit(direction) * prism.rounding : Zero());
  const btVector3 deep(0, 0, half.z());
  btVector3 wide = Zero();
  wide[1 - facing] = half[1 - facing];
  if (wide.isZero()) {
    feature.points = {centre - deep, centre + deep};
  } else {
    feature.points = {centre - wide - deep, centre + wide - deep, centre + wide + deep, centre - wide + deep};
  }
}

void ConeFeature(const Convex& cone, const btVector3& direction, Feature& feature) {
  const btVector3 rim = ConeRim(cone, direction);
  const btVector3 side =
      UnitOr({rim.x() * 2 * cone.half.y(), cone.half.x() * cone.half.x(), rim.z() * 2 * cone.half.y()}, Zero());
  if (side.dot(direction) >= -direction.y()) {
    feature.points = {rim, {0, cone.half.y(), 0}};
    return;
  }
  feature.normal = {0, -1, 0};
  AddRoundedRing(feature, {}, cone.half.x(), 0);
  for (btVector3& point : feature.points) {
    point = {point.x(), -cone.half.y(), point.y()};
  }
}

void HullFeature(const Hull& hull, const btVector3& direction, Feature& feature) {
  const btVector3& tip = hull.Support(direction);
  const float tolerance = 0.01F + 1e-3F * tip.length();
  const Hull::Face* best = nullptr;
  for (const Hull::Face& face : hull.faces) {
    if (face.normal.dot(tip) > face.offset - tolerance &&
        (best == nullptr || face.normal.dot(direction) > best->normal.dot(direction))) {
      best = &face;
    }
  }
  if (best == nullptr) {
    feature.points = {tip};
    return;
  }
  feature.normal = best->normal;
  const std::size_t count = std::min<std::size_t>(best->count, Feature::MOST_POINTS);
  for (std::size_t i = 0; i < count; ++i) {
    feature.points.push_back(hull.Ring(*best)[i * best->count / count]);
  }
}

void PolygonFeature(const Convex& polygon, const Vector2& direction, Feature& feature) {
  const auto& corners = polygon.corners;
  const std::size_t tip = FarthestCorner(polygon, direction);
  const std::size_t before = (tip + corners.size() - 1) % corners.size();
  const std::size_t edge = corners[before].normal.Dot(direction) > corners[tip].normal.Dot(direction) ? before : tip;
  feature.points = {ToBullet(Vector3(corners[edge].point))};
  if (corners.size() > 1) {
    feature.points.push_back(ToBullet(Vector3(corners[(edge + 1) % corners.size()].point)));
  }
}

}  // namespace

Convex MakeWall(const btVector3& point, const btVector3& normal) {
  Convex wall;
  wall.kind = Convex::WALL;
  wall.half = normal;
  wall.frame.setOrigin(point);
  wall.bounds = Box::FromCE(Zero(), Splat(4 * Limits::COORDINATE));
  return wall;
}

btVector3 PlacedConvex::Support(const btVector3& direction) const {
  return toWorld * LocalSupport(convex, direction * toWorld.getBasis());
}

Feature PlacedConvex::FeatureToward(const btVector3& direction) const {
  const btVector3 local = direction * toWorld.getBasis();
  Feature feature;
  switch (convex.kind) {
    case Convex::POLYGON:
      PolygonFeature(convex, {local.x(), local.y()}, feature);
      break;
    case Convex::ROUND:
      feature.points = {LocalSupport(convex, local)};
      if (convex.half.y() > 0) {
        feature.points.push_back(feature.points[0] - btVector3(0, Toward(2 * convex.half.y(), local.y()), 0));
      }
      break;
    case Convex::PRISM:
      PrismFeature(convex, local, feature);
      break;
    case Convex::CONE:
      ConeFeature(convex, local, feature);
      break;
    case Convex::IMPLICIT:
      feature.points = {LocalSupport(convex, local)};
      break;
    default:
      HullFeature(*convex.hull, local, feature);
  }
  for (btVector3& point : feature.points) {
    point = toWorld * point;
  }
  feature.normal = TurnNormal(feature.normal);
  return feature;
}

}  // namespace DaliDynamics::Internal
