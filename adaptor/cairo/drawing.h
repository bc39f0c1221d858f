#pragma once

#include <dali-dynamics/cairo/look.h>

#include <algorithm>
#include <limits>
#include <string>
#include <variant>
#include <vector>

// A picture as a list of marks in stage coordinates, which the Cairo and SVG outputs both play back.
namespace DaliDynamics::Cairo {

/// A point on a contour, with the Bézier control points on either side. At a corner all three are the same.
struct Knot {
  Vector2 before;
  Vector2 point;
  Vector2 after;
};
using Contour = std::vector<Knot>;

inline Knot Corner(const Vector2& point) { return {point, point, point}; }
inline bool IsStraight(const Knot& from, const Knot& to) { return from.after == from.point && to.before == to.point; }

inline Contour ContourThrough(const std::vector<Vector2>& points) {
  Contour contour(points.size());
  std::transform(points.begin(), points.end(), contour.begin(), Corner);
  return contour;
}

/// Closed contours, filled by the non-zero rule and then stroked.
struct Figure {
  std::vector<Contour> contours;
  Vector4 fill{};
  Vector4 stroke{};
  float strokeWidth = 0;
  bool closesSeams = false;  // then the stroke must be a pixel wide, however small the picture
};

/// One line of valid UTF-8, whose baseline runs through the origin along the x axis.
struct Text {
  std::string line;
  Vector2 origin;
  Vector2 xAxis;
  Vector2 yAxis;
  float size = 0;
  Vector4 color;
  Alignment alignment = Alignment::CENTER;
  bool bold = false;
};

/// An image, whose pixels the matrix takes to the stage.
struct Picture {
  Image image;
  cairo_matrix_t matrix;
  float opacity = 1;
};

/// What a look's function draws, in a space that the matrix takes to the stage.
struct Content {
  std::function<void(cairo_t*, const Actor&)> draw;
  Actor actor;
  cairo_matrix_t matrix;
};

/// The marks from here to its ClipEnd show only within the contours.
struct ClipStart {
  std::vector<Contour> contours;
};
struct ClipEnd {};

using Drawing = std::vector<std::variant<Figure, Text, Picture, Content, ClipStart, ClipEnd>>;

struct Bounds {
  void Add(const Vector2& point) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
  void Add(const Contour& contour) {
    for (const Knot& knot : contour) {
      Add(knot.before);
      Add(knot.after);
    }
  }
  bool Overlaps(const Bounds& other, float margin = 0) const {
    return least.x - margin < other.most.x && other.least.x < most.x + margin && least.y - margin < other.most.y &&
           other.least.y < most.y + margin;
  }

  Vector2 least = Vector2::ONE * std::numeric_limits<float>::max();
  Vector2 most = -least;
};

}  // namespace DaliDynamics::Cairo
