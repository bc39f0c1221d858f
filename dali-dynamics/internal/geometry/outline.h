#pragma once

#include <dali-dynamics/public-api/vector2.h>

#include <vector>

namespace DaliDynamics::Internal {

/// The corners of a polygon in order. Those made here have a positive signed area.
using Outline = std::vector<Vector2>;

/// Twice the signed area of a triangle.
inline double Turn(const Vector2& a, const Vector2& b, const Vector2& c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

/// The convex hull, which has one or two corners where the points coincide or lie on a line.
Outline WrapPoints(std::vector<Vector2> points);

/// Convex parts that tile the outline; none if it has no area or crosses itself.
std::vector<Outline> SplitIntoConvex(Outline outline);

}  // namespace DaliDynamics::Internal
