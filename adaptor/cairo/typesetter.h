#pragma once

#include <cairo.h>
#include <pango/pango.h>

#include <memory>

#include "drawing.h"
#include "view.h"

namespace DaliDynamics::Cairo {

/// As a share of the font's size.
inline constexpr float LINE_HEIGHT = 1.25F;

using Rings = std::vector<std::vector<Vector2>>;

inline void Shift(Rings& rings, const Vector2& way) {
  for (std::vector<Vector2>& ring : rings) {
    for (Vector2& point : ring) {
      point += way;
    }
  }
}

/// Glyphs that Pango does not divide, with the characters that they show.
struct Cluster {
  std::string text;
  Rings rings;
};

/// Measures and draws text with Pango, which shapes any script and finds a font for each character.
class Typesetter {
 public:
  /// In px, for a font of size 1.
  float MeasureWidth(const std::string& line, bool bold);
  /// Whether its first letter makes the whole line run from the right.
  bool IsRightToLeft(const std::string& line);
  /// Draws a line of text. Its font must be small enough that ClipDrawing() leaves it as text.
  void Draw(const Text& text, const View& view, cairo_t* context);
  /// In stage coordinates, at any size. Emoji that have no outline give none.
  std::vector<Contour> Outline(const Text& text);
  /// The line's clusters that have an outline, from left to right, with the middle of the baseline at the origin.
  std::vector<Cluster> Trace(const char* call, const std::string& line, bool bold, float size, float tolerance);

  std::string families = "sans-serif";

 private:
  PangoLayoutLine* LayOut(const std::string& line, bool bold);

  std::shared_ptr<PangoLayout> mLayout;  // made on first use, since finding the fonts takes a while
};

/// A label's lines, with a visible stand-in for each byte or character that neither Pango nor XML can hold.
std::vector<std::string> PrintableLines(const std::string& label);

void RequireFamilies(const char* call, const std::string& families);

}  // namespace DaliDynamics::Cairo
