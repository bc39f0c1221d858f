#include <dali-dynamics/internal/soft/facet.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// The corner from which the longest side starts.
std::size_t FindLongestSide(std::span<const btVector3> points) {
  return static_cast<std::size_t>(
      btVector3(points[0].distance2(points[1]), points[1].distance2(points[2]), points[2].distance2(points[0]))
          .maxAxis());
}

void ShapeOutline(Convex& part, std::span<const btVector3> points) {
  auto& corners = part.corners;
  corners.reserve(3);
  corners.clear();
  const auto add = [&](std::size_t at) { corners.push_back({{points[at % 3].x(), points[at % 3].y()}, {}}); };
  const std::size_t first = points.size() == 3 ? FindLongestSide(points) : 0;
  add(first);
  if (points.size() > 1) {
    add(first + 1);
  }
  if (points.size() == 3) {
    const btVector3 base = points[(first + 1) % 3] - points[first];
    const float area = base.cross(points[(first + 2) % 3] - points[first]).z();
    if (std::abs(area) > 1e-4F * base.length2()) {
      add(first + 2);
      std::swap(corners[1], corners[area < 0 ? 2 : 1]);
    }
  }
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const Vector2 edge = corners[(at + 1) % corners.size()].point - corners[at].point;
    const btVector3 normal = UnitOr({edge.y, -edge.x, 0}, {0, at == 0 ? -1.0F : 1.0F, 0});
    corners[at].normal = {normal.x(), normal.y()};
  }
}

void ShapePlate(Convex& part, const btVector3& a, const btVector3& b, const btVector3& c) {
  if (!part.hull) {
    part.hull = std::make_unique<Hull>();
  }
  btVector3 normal = UnitOr((b - a).cross(c - a), Zero());
  if (normal.isZero()) {
    btVector3 unused;
    btPlaneSpace1(UnitOr(b - a, UnitOr(c - a, {1, 0, 0})), normal, unused);
  }
  part.hull->vertices = {a, b, c};
  part.hull->rings = {a, b, c, c, b, a};
  part.hull->faces = {{normal, normal.dot(a), 0, 3}, {-normal, -normal.dot(a), 3, 3}};
}

btVector3 WeighEnds(std::span<const btVector3> points, std::size_t from, std::size_t to, const btVector3& point) {
  const btVector3 edge = points[to] - points[from];
  const float along = std::clamp((point - points[from]).dot(edge) / std::max(edge.length2(), 1e-12F), 0.0F, 1.0F);
  btVector3 weights = Zero();
  weights[from] = 1 - along;
  weights[to] = along;
  return weights;
}

}  // namespace

void ShapeFacet(Convex& part, std::span<const btVector3> points, bool planar) {
  part.kind = planar ? Convex::POLYGON : (points.size() == 1 ? Convex::ROUND : Convex::HULL);
  part.bounds = Box::FromPoints(points.data(), static_cast<int>(points.size()));
  if (planar) {
    ShapeOutline(part, points);
  } else if (points.size() == 3) {
    ShapePlate(part, points[0], points[1], points[2]);
  }
}

btVector3 WeighCorners(std::span<const btVector3> points, const btVector3& point) {
  if (points.size() < 3) {
    return points.size() == 1 ? btVector3(1, 0, 0) : WeighEnds(points, 0, 1, point);
  }
  const btVector3 normal = (points[1] - points[0]).cross(points[2] - points[0]);
  btVector3 weights = Zero();
  for (std::size_t corner = 0; corner < 3; ++corner) {
    weights[corner] = std::max(0.0F, normal.triple(points[(corner + 1) % 3] - point, points[(corner + 2) % 3] - point));
  }
  const float sum = weights.x() + weights.y() + weights.z();
  const std::size_t longest = FindLongestSide(points);
  return sum > 1e-12F ? weights / sum : WeighEnds(points, longest, (longest + 1) % 3, point);
}

}  // namespace DaliDynamics::Internal
