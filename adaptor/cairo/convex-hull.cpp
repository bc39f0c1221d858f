#include "convex-hull.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "contour.h"

namespace DaliDynamics::Cairo {
namespace {

struct HullTriangle {
  std::array<std::size_t, 3> corners;
  Vector3 normal;
};

template <typename Measure>
std::size_t IndexOfLargest(const std::vector<Vector3>& points, Measure measure) {
  const auto smaller = [&](const Vector3& a, const Vector3& b) { return measure(a) < measure(b); };
  return std::max_element(points.begin(), points.end(), smaller) - points.begin();
}

// A fan over the outline of points that lie in the plane of two unit axes.
std::vector<Face> WrapFlat(const std::vector<Vector3>& points, const Vector3& u, const Vector3& v) {
  std::vector<Vector2> flat;
  flat.reserve(points.size());
  for (const Vector3& point : points) {
    flat.emplace_back((point - points[0]).Dot(u), (point - points[0]).Dot(v));
  }
  flat = WrapOutline(flat);
  const auto lift = [&](std::size_t index) { return points[0] + u * flat[index].x + v * flat[index].y; };
  std::vector<Face> faces;
  for (std::size_t index = 2; index < flat.size(); ++index) {
    faces.push_back({lift(0), lift(index - 1), lift(index)});
  }
  return faces;
}

}  // namespace

// Andrew's monotone chain.
std::vector<Vector2> WrapOutline(std::vector<Vector2> points) {
  std::sort(points.begin(), points.end(),
            [](const Vector2& a, const Vector2& b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); });
  std::vector<Vector2> outline;
  for (int half = 0; half < 2 && !points.empty(); ++half) {
    const std::size_t start = outline.size();
    for (const Vector2& point : points) {
      while (outline.size() >= start + 2 &&
             (Point(outline.back()) - outline[outline.size() - 2]).Cross(Point(point) - outline.back()) <= 0) {
        outline.pop_back();
      }
      outline.push_back(point);
    }
    outline.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return outline;
}

// Starts from a large two-sided triangle. Each point replaces the triangles that it sees by a cone from their rim.
std::vector<Face> WrapFaces(const std::vector<Vector3>& points) {
  const std::size_t a = IndexOfLargest(points, [&](const Vector3& p) { return (p - points[0]).LengthSquared(); });
  const std::size_t b = IndexOfLargest(points, [&](const Vector3& p) { return (p - points[a]).LengthSquared(); });
  const Vector3 span = points[b] - points[a];
  const std::size_t c = IndexOfLargest(points, [&](const Vector3& p) { return span.Cross(p - points[a]).Length(); });
  const auto triangle = [&](std::size_t i, std::size_t j, std::size_t k) {
    return HullTriangle{{i, j, k}, (points[j] - points[i]).Cross(points[k] - points[i]).Normalized()};
  };
  std::vector<HullTriangle> hull{triangle(a, b, c), triangle(a, c, b)};
  const Vector3 normal = hull[0].normal;
  const auto height = [&](const Vector3& p) { return std::abs(normal.Dot(p - points[a])); };
  const std::size_t apex = IndexOfLargest(points, height);
  const float tolerance = span.Length() * 1e-4F;
  if (height(points[apex]) <= tolerance) {
    return WrapFlat(points, span.Normalized(), normal.Cross(span).Normalized());
  }

  for (std::size_t step = 0; step < points.size(); ++step) {
    const std::size_t index = (apex + step) % points.size();
    std::set<std::pair<std::size_t, std::size_t>> edges;
    std::erase_if(hull, [&](const HullTriangle& face) {
      const auto [i, j, k] = face.corners;
      const bool seen = face.normal.Dot(points[index] - points[i]) > tolerance;
      if (seen) {
        edges.insert({{i, j}, {j, k}, {k, i}});
      }
      return seen;
    });
    for (const auto& [from, to] : edges) {
      if (!edges.contains({to, from})) {
        hull.push_back(triangle(from, to, index));
      }
    }
  }

  std::vector<Face> faces;
  faces.reserve(hull.size());
  for (const HullTriangle& face : hull) {
    faces.push_back({points[face.corners[0]], points[face.corners[1]], points[face.corners[2]]});
  }
  return faces;
}

}  // namespace DaliDynamics::Cairo
