#pragma once

#include <cairo.h>
#include <pango/pango.h>

#include <memory>

#include "drawing.h"

namespace DaliDynamics::Cairo {

/// Measures and draws text with Pango, which shapes any script and finds a font for each character.
class Typesetter {
 public:
  /// In px, for a font of size 1.
  float MeasureWidth(const std::string& line, bool bold);
  void Draw(const Text& text, cairo_t* context);

  std::string families = "sans-serif";

 private:
  PangoLayoutLine* LayOut(const std::string& line, bool bold);

  std::shared_ptr<PangoLayout> mLayout;  // made on first use, since finding the fonts takes a while
};

/// A label's lines, with a visible stand-in for each byte or character that neither Pango nor XML can hold.
std::vector<std::string> PrintableLines(const std::string& label);

}  // namespace DaliDynamics::Cairo
