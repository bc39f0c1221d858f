#pragma once

#include <dali-dynamics/cairo/look.h>

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "contour.h"

// A picture as a list of marks (drawing commands) in stage coordinates, which the Cairo and SVG outputs both play back.
namespace DaliDynamics::Cairo {

/// Closed contours, filled by the non-zero rule and then stroked.
struct Figure {
  std::vector<Contour> contours;
  Vector4 fill{};
  Vector4 stroke{};
  double strokeWidth = 0;
  bool closesSeams = false;  // if set, the stroke is at least a pixel wide at any scale
};

/// One line of valid UTF-8, whose baseline is the x axis of a space that the matrix takes to the stage.
struct Text {
  std::string line;
  cairo_matrix_t matrix;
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

/// What Look::draw draws, in a space that the matrix takes to the stage.
struct Content {
  std::function<void(cairo_t*, const Actor&)> draw;
  Actor actor;
  cairo_matrix_t matrix;
  float opacity = 1;
};

/// The marks from here to its ClipEnd show only within the contours.
struct ClipStart {
  std::vector<Contour> contours;
};
struct ClipEnd {};

using Drawing = std::vector<std::variant<Figure, Text, Picture, Content, ClipStart, ClipEnd>>;

}  // namespace DaliDynamics::Cairo
