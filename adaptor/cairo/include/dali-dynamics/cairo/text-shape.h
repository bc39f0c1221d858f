#pragma once

#include <dali-dynamics/public-api/dynamics-shape.h>

#include <string>
#include <vector>

namespace DaliDynamics::Cairo {

/// What text is cut out in.
struct Font {
  std::string families = "sans-serif";  ///< with commas between
  float size = 64;                      ///< px
  bool bold = false;                    ///< its weight
};

/// What one glyph, or several that belong together, cover.
struct Letter {
  std::string text;     ///< the characters that it shows
  DynamicsShape shape;  ///< with its box centred on the origin
  Vector2 position;     ///< of that origin, from the centre of the box around all the letters
};

/// The outline of UTF-8 text, with its box centred on the origin. Lines are centred under each other, and curves are
/// followed to within `tolerance` px. Text with nothing to see is refused.
DALI_DYNAMICS_API DynamicsShape NewTextShape(const std::string& text, const Font& font, float depth,
                                             float tolerance = 0.25F);

/// The same letter by letter, from left to right in each line. Spaces, and emoji that have no outline, give none.
DALI_DYNAMICS_API std::vector<Letter> NewLetters(const std::string& text, const Font& font, float depth,
                                                 float tolerance = 0.25F);

}  // namespace DaliDynamics::Cairo
