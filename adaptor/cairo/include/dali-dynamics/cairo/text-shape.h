#pragma once

#include <dali-dynamics/public-api/dynamics-shape.h>

#include <string>
#include <vector>

namespace DaliDynamics::Cairo {

/// The font whose outlines make a shape.
struct Font {
  std::string families = "sans-serif";  ///< best first, with commas between and no quotes
  float size = 64;                      ///< of its em, in px of the shape, from 1 to 16384
  bool bold = false;                    ///< whether it is bold
};

/// The shape of one glyph, or of several that belong together, such as a letter and its accent.
struct Letter {
  std::string text;     ///< the characters that it shows, in UTF-8
  DynamicsShape shape;  ///< with its bounding box centred on its origin
  Vector2 position;     ///< of that origin, in px right and down from the centre of the box around all the letters
};

/// The outline of UTF-8 text in the XY plane, `depth` px thick along z, with its bounding box centred on the origin.
/// Lines are centred under each other, and curves are followed to within `tolerance` px. Throws a DaliException if the
/// text has nothing to see, or a character that no font has. A long text gives a compound of its letters.
DALI_DYNAMICS_API DynamicsShape NewTextShape(const std::string& text, const Font& font, float depth,
                                             float tolerance = 0.25F);

/// As NewTextShape(), but with a shape for each letter, from left to right in each line. Spaces give none.
DALI_DYNAMICS_API std::vector<Letter> NewLetters(const std::string& text, const Font& font, float depth,
                                                 float tolerance = 0.25F);

}  // namespace DaliDynamics::Cairo
