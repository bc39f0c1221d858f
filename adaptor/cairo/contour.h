#pragma once

#include <cairo.h>
#include <dali-dynamics/public-api/vector2.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

// Geometry in the plane of the picture.
namespace DaliDynamics::Cairo {

/// In doubles, so that an edge is in its place on the screen even if its ends are 1e13 px away.
struct Point {
  constexpr Point() = default;
  constexpr Point(double xValue, double yValue) : x(xValue), y(yValue) {}
  constexpr Point(const Vector2& vector) : x(vector.x), y(vector.y) {}

  double Length() const { return std::hypot(x, y); }
  constexpr double Cross(const Point& other) const { return x * other.y - y * other.x; }
  constexpr Point operator+(const Point& other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(const Point& other) const { return {x - other.x, y - other.y}; }
  constexpr Point operator*(double factor) const { return {x * factor, y * factor}; }
  constexpr bool operator==(const Point&) const = default;

  double x = 0;
  double y = 0;
};

/// A point on a contour, with the Bézier control points on either side. At a corner all three are the same.
struct Knot {
  Point before;
  Point point;
  Point after;
};
using Contour = std::vector<Knot>;

inline Knot Corner(const Point& point) { return {point, point, point}; }
inline bool IsStraight(const Knot& from, const Knot& to) { return from.after == from.point && to.before == to.point; }

template <typename AnyPoint>
Contour ContourThrough(const std::vector<AnyPoint>& points) {
  Contour contour(points.size());
  std::transform(points.begin(), points.end(), contour.begin(), Corner);
  return contour;
}

inline Point Transformed(const Point& point, const cairo_matrix_t& matrix) {
  return {matrix.xx * point.x + matrix.xy * point.y + matrix.x0, matrix.yx * point.x + matrix.yy * point.y + matrix.y0};
}
Contour Transformed(Contour contour, const cairo_matrix_t& matrix);
/// The matrix that applies `first`, then `second`.
cairo_matrix_t Chain(const cairo_matrix_t& first, const cairo_matrix_t& second);
inline double Determinant(const cairo_matrix_t& matrix) { return matrix.xx * matrix.yy - matrix.xy * matrix.yx; }
/// The largest factor by which the matrix scales a length.
double MostStretch(const cairo_matrix_t& matrix);
/// The smallest such factor. NaN for a matrix that is zero or not finite.
double LeastStretch(const cairo_matrix_t& matrix);

/// Clockwise about the origin. Its corners are within `tolerance` of true arcs.
Contour RoundedRectangle(const Point& size, double radius, double tolerance);

struct Bounds {
  void Add(const Point& point) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
  void Add(const Contour& contour) {
    for (const Knot& knot : contour) {
      Add(knot.before);
      Add(knot.point);
      Add(knot.after);
    }
  }
  bool Overlaps(const Bounds& other, double margin = 0) const {
    return least.x - margin < other.most.x && other.least.x < most.x + margin && least.y - margin < other.most.y &&
           other.least.y < most.y + margin;
  }
  /// False for NaN.
  bool Contains(const Point& point) const {
    return least.x <= point.x && point.x <= most.x && least.y <= point.y && point.y <= most.y;
  }
  Bounds Grown(double margin) const { return {least - Point(margin, margin), most + Point(margin, margin)}; }
  Point GetCenter() const { return (least + most) * 0.5; }
  double GetRadius() const { return (most - least).Length() / 2; }
  Contour GetOutline() const {
    return {Corner(least), Corner({most.x, least.y}), Corner(most), Corner({least.x, most.y})};
  }

  Point least{std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
  Point most = least * -1;
};

}  // namespace DaliDynamics::Cairo
