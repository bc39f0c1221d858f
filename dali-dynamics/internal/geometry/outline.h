#pragma once

#include <dali-dynamics/public-api/vector2.h>

#include <span>
#include <vector>

namespace DaliDynamics::Internal {

/// The corners of a polygon in order. Those made here have a positive signed area, but for holes.
using Outline = std::vector<Vector2>;

/// Twice the signed area of a triangle.
inline double Turn(const Vector2& a, const Vector2& b, const Vector2& c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

/// Twice the signed area of a ring.
double GetTwiceArea(const Outline& ring);

/// Without the corners that repeat the one before, round the ring.
Outline WithoutRepeats(Outline ring);

/// The convex hull, which has one or two corners where the points coincide or lie on a line.
Outline WrapPoints(std::vector<Vector2> points);

/// A place for each pair of edges that cross or touch, other than neighbours, but no more than `most`.
std::vector<Vector2> FindIntersections(std::span<const Outline> rings, std::size_t most);

/// Convex parts that tile what lies within an odd number of the rings. These may touch, but not cross.
std::vector<Outline> SplitIntoConvex(std::span<const Outline> rings);

}  // namespace DaliDynamics::Internal
