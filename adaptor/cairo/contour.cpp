#include "contour.h"

#include <numbers>

namespace DaliDynamics::Cairo {
namespace {

constexpr double QUARTER_TURN = std::numbers::pi / 2;

Point TurnedRight(const Point& way) { return {-way.y, way.x}; }

// A cubic strays from an arc of angle a by about (2/27)(a/4)⁶ of the radius.
int CubicsInQuarterCircle(double radius, double tolerance) {
  constexpr double FINEST_SHARE = 1e-15;  // the precision of a double
  const double share = std::min(1.0, std::max(FINEST_SHARE, tolerance / radius));
  return static_cast<int>(std::ceil(QUARTER_TURN / (4 * std::pow(share * 27 / 2, 1.0 / 6))));
}

// Adds the arc clockwise, starting at `center + spoke`.
void AddQuarterCircle(const Point& center, const Point& spoke, int cubics, Contour& contour) {
  const double step = QUARTER_TURN / cubics;
  const double handleShare = std::tan(step / 4) * 4 / 3;
  for (int index = 0; index <= cubics; ++index) {
    const Point way = spoke * std::sin(step * (cubics - index)) + TurnedRight(spoke) * std::sin(step * index);
    const Point point = center + way;
    const Point handle = TurnedRight(way) * handleShare;
    contour.push_back({index > 0 ? point - handle : point, point, index < cubics ? point + handle : point});
  }
}

}  // namespace

Contour Transformed(Contour contour, const cairo_matrix_t& matrix) {
  for (Knot& knot : contour) {
    const Point point = Transformed(knot.point, matrix);
    // A corner's control points must stay exactly equal to its point, however the compiler rounds each sum.
    const auto handle = [&](const Point& old) { return old == knot.point ? point : Transformed(old, matrix); };
    knot = {handle(knot.before), point, handle(knot.after)};
  }
  return contour;
}

cairo_matrix_t Chain(const cairo_matrix_t& first, const cairo_matrix_t& second) {
  cairo_matrix_t both;
  cairo_matrix_multiply(&both, &first, &second);
  return both;
}

double MostStretch(const cairo_matrix_t& matrix) {
  return (std::hypot(matrix.xx + matrix.yy, matrix.yx - matrix.xy) +
          std::hypot(matrix.xx - matrix.yy, matrix.yx + matrix.xy)) /
         2;
}

double LeastStretch(const cairo_matrix_t& matrix) { return std::abs(Determinant(matrix)) / MostStretch(matrix); }

Contour RoundedRectangle(const Point& size, double radius, double tolerance) {
  radius = std::min({radius, size.x / 2, size.y / 2});
  Contour contour;
  Point outward(0, -1);
  for (int side = 0; side < 4; ++side, outward = TurnedRight(outward)) {
    const Point diagonal = outward + TurnedRight(outward);
    const Point center(diagonal.x * (size.x / 2 - radius), diagonal.y * (size.y / 2 - radius));
    if (radius > 0) {
      AddQuarterCircle(center, outward * radius, CubicsInQuarterCircle(radius, tolerance), contour);
    } else {
      contour.push_back(Corner(center));
    }
  }
  return contour;
}

}  // namespace DaliDynamics::Cairo
