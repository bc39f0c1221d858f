#include "convex-hull.h"

#include <algorithm>
#include <utility>

#include "contour.h"

namespace DaliDynamics::Cairo {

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

}  // namespace DaliDynamics::Cairo
