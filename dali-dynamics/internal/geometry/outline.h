#pragma once

#include <dali-dynamics/public-api/vector2.h>

#include <span>
#include <vector>

namespace DaliDynamics::Internal {

/// The corners of a polygon in order. The outlines made here have a positive signed area, except for holes.
using Outline = std::vector<Vector2>;

/// Twice the signed area of a triangle.
inline double Turn(const Vector2& a, const Vector2& b, const Vector2& c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

/// Twice the signed area of a ring.
double GetTwiceArea(const Outline& ring);

/// Removes each corner that repeats the one before it, counting the last and the first as neighbours.
Outline WithoutRepeats(Outline ring);

/// The convex hull, which has one or two corners where the points coincide or lie on a line.
Outline WrapPoints(std::vector<Vector2> points);

/// One point for each pair of non-adjacent edges that cross or touch, up to `most` points.
std::vector<Vector2> FindIntersections(std::span<const Outline> rings, std::size_t most);

/// Convex parts that tile the area inside an odd number of the rings. The rings may touch, but not cross.
std::vector<Outline> SplitIntoConvex(std::span<const Outline> rings);

}  // namespace DaliDynamics::Internal
