#include "depth-order.h"

#include <numeric>

// Sorting by centres would hide things behind the floor that they stand on. Instead, of two solids with a plane
// between them, the one on the eye's side of that plane is in front.
namespace DaliDynamics::Cairo {
namespace {

constexpr float TOUCHING_OVERLAP = 1.5F;  // px

std::pair<float, float> ExtentAlong(const Solid& solid, const Vector3& axis) {
  std::pair extent(std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest());
  for (const Vector3& point : solid.points) {
    extent = {std::min(extent.first, point.Dot(axis)), std::max(extent.second, point.Dot(axis))};
  }
  return extent;
}

std::vector<Vector3> CandidateAxes(const Solid& first, const Solid& second) {
  std::vector<Vector3> axes{MeanOf(first.points) - MeanOf(second.points), Vector3::ZAXIS};
  for (const Solid* solid : {&first, &second}) {
    std::transform(solid->faces.begin(), solid->faces.end(), std::back_inserter(axes), NormalOf);
  }
  for (const Vector3& axis : {first.space.x, first.space.y, first.space.z}) {
    axes.insert(axes.end(), {axis.Cross(second.space.x), axis.Cross(second.space.y), axis.Cross(second.space.z)});
  }
  return axes;
}

enum class Front { FIRST, SECOND, NEITHER_HIDES, UNKNOWN };

Front FindFront(const Solid& first, const Solid& second, const Projection& projection) {
  Front front = Front::UNKNOWN;
  float widestGap = -TOUCHING_OVERLAP;
  const Vector3 center = MeanOf(first.points);
  for (const Vector3& candidate : CandidateAxes(first, second)) {
    const Vector3 axis = candidate.Normalized();
    const auto [firstLeast, firstMost] = ExtentAlong(first, axis);
    const auto [secondLeast, secondMost] = ExtentAlong(second, axis);
    const float above = firstLeast - secondMost;
    const float below = secondLeast - firstMost;
    // Flat things in one plane, such as a badge on a card, count as separated in both directions, so this axis cannot
    // order them.
    if (std::max(above, below) <= widestGap || std::min(above, below) > -TOUCHING_OVERLAP) {
      continue;
    }
    widestGap = std::max(above, below);
    const Vector3 onPlane = center + axis * ((above > below ? firstLeast : firstMost) - center.Dot(axis));
    const float side = projection.Facing(onPlane, above > below ? axis : -axis);
    if (std::abs(side) < 1e-3F) {
      front = Front::NEITHER_HIDES;
    } else {
      front = side > 0 ? Front::FIRST : Front::SECOND;
    }
    if (widestGap > 0) {
      break;
    }
  }
  return front;
}

// For each piece, the pieces that must be painted before it.
std::vector<std::vector<std::size_t>> FindHidden(const std::vector<Piece>& pieces, const Projection& projection) {
  std::vector<std::size_t> sweep(pieces.size());
  std::iota(sweep.begin(), sweep.end(), 0);
  std::stable_sort(sweep.begin(), sweep.end(),
                   [&](std::size_t a, std::size_t b) { return pieces[a].bounds.least.x < pieces[b].bounds.least.x; });
  std::vector<std::vector<std::size_t>> hidden(pieces.size());
  for (auto left = sweep.begin(); left != sweep.end(); ++left) {
    const Bounds& bounds = pieces[*left].bounds;
    for (auto right = left + 1; right != sweep.end() && pieces[*right].bounds.least.x < bounds.most.x; ++right) {
      if (!bounds.Overlaps(pieces[*right].bounds)) {
        continue;
      }
      const auto [early, late] = std::minmax(*left, *right);
      const Solid& first = pieces[early].solid;
      const Solid& second = pieces[late].solid;
      // The triangles of one mesh come from far to near already.
      const bool triangles = first.points.size() == 3 && second.points.size() == 3;
      const bool inOrder = pieces[early].actor == pieces[late].actor && (triangles || pieces[late].isLabel);
      const Front front = inOrder ? Front::SECOND : FindFront(first, second, projection);
      if (front == Front::FIRST) {
        hidden[early].push_back(late);
      } else if (front != Front::NEITHER_HIDES) {
        hidden[late].push_back(early);
      }
    }
  }
  return hidden;
}

}  // namespace

// A topological sort by depth-first search, which also breaks cycles.
std::vector<std::size_t> OrderByDepth(const std::vector<Piece>& pieces, const Projection& projection) {
  std::vector<std::vector<std::size_t>> hidden = FindHidden(pieces, projection);
  std::vector<bool> seen(pieces.size());
  std::vector<std::size_t> order;
  std::vector<std::size_t> path;
  const auto visit = [&](std::size_t index) {
    if (!seen[index]) {
      seen[index] = true;
      path.push_back(index);
    }
  };
  for (std::size_t start = 0; start < pieces.size(); ++start) {
    visit(start);
    while (!path.empty()) {
      std::vector<std::size_t>& behind = hidden[path.back()];
      if (behind.empty()) {
        order.push_back(path.back());
        path.pop_back();
      } else {
        visit(behind.back());
        behind.pop_back();
      }
    }
  }
  return order;
}

}  // namespace DaliDynamics::Cairo
