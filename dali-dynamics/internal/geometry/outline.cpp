#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/geometry/outline.h>

#include <algorithm>
#include <tuple>

namespace DaliDynamics::Internal {

double GetTwiceArea(const Outline& ring) {
  double area = 0;
  for (std::size_t at = 2; at < ring.size(); ++at) {
    area += Turn(ring[0], ring[at - 1], ring[at]);
  }
  return area;
}

Outline WithoutRepeats(Outline ring) {
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.size() > 1 && ring.front() == ring.back()) {
    ring.pop_back();
  }
  return ring;
}

Outline WrapPoints(std::vector<Vector2> points) {
  Sort(points, [](const Vector2& a, const Vector2& b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 3) {
    return points;
  }
  Outline hull;
  for (int side = 0; side < 2; ++side) {
    const std::size_t start = hull.size();
    for (const Vector2& point : points) {
      while (hull.size() >= start + 2 && Turn(hull[hull.size() - 2], hull.back(), point) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

}  // namespace DaliDynamics::Internal
