#pragma once

#include <dali-dynamics/cairo/image.h>
#include <dali-dynamics/public-api/actor.h>
#include <dali-dynamics/public-api/dynamics-shape.h>
#include <dali-dynamics/public-api/vector4.h>

#include <functional>
#include <optional>
#include <vector>

/// Paints stages, and writes them as PNG, SVG and GIF.
namespace DaliDynamics::Cairo {

/// Where a label lies across its actor.
enum class Alignment {
  LEFT,    ///< from the left edge
  CENTER,  ///< about the middle
  RIGHT    ///< up to the right edge
};

/// How an image is sized for an actor. It is centred.
enum class Fit {
  COVER,    ///< it keeps its proportions and fills the actor, which may crop it
  CONTAIN,  ///< it keeps its proportions and shows whole
  STRETCH   ///< it takes the actor's proportions
};

/// How to paint one actor, beyond its colour and label. Lengths are in px, before the actor's scale.
struct Look {
  DynamicsShape shape{};                    ///< painted in place of the body's shape or the actor's rectangle
  float cornerRadius = 0;                   ///< of an actor with no shape; half its shorter side makes a disc or pill
  Vector4 outlineColor{};                   ///< of a line along its edge; transparent means none
  float outlineWidth = 2;                   ///< of that line
  std::vector<Vector4> triangleColors{};    ///< of a mesh's triangles in turn, repeated; none means the actor's colour
  float labelSize = 0;                      ///< the font's size; 0 means 16, or less where that does not fit
  std::optional<Vector4> labelColor{};      ///< by default dark or light, to stand out from what lies behind
  Alignment alignment = Alignment::CENTER;  ///< of the label
  bool bold = false;                        ///< the label's weight
  std::optional<Image> image{};  ///< painted within its edge in place of its colour, with the colour's opacity
  Fit imageFit = Fit::COVER;     ///< of that image
  /// Draws over its colour or image, and under its outline, label and children. The origin is the actor's centre, and
  /// the axes are its own. It may draw beyond the actor, and must pair its cairo_save() and cairo_restore() calls.
  std::function<void(cairo_t* context, const Actor& actor)> draw{};
};

/// Where the stage is seen from. It circles the stage's centre. By default it looks straight along z with no
/// perspective, so that x and y are painted where they are.
struct Camera {
  Degree yaw{0};       ///< positive looks from the right
  Degree pitch{0};     ///< positive looks from above
  float distance = 0;  ///< from the eye to the stage's centre, in px; 0 means no perspective
};

}  // namespace DaliDynamics::Cairo
