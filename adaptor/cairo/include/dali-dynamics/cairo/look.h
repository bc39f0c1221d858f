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

/// Where a label lies across its actor, whichever way its script runs.
enum class Alignment {
  LEFT,    ///< against the left edge
  CENTER,  ///< in the middle
  RIGHT    ///< against the right edge
};

/// How an image is sized for an actor. The image is centred on the actor.
enum class Fit {
  COVER,    ///< it keeps its proportions and fills the actor, which may crop it
  CONTAIN,  ///< it keeps its proportions and shows whole
  STRETCH   ///< it takes the actor's proportions
};

/// How to paint one actor, beyond its colour and label. Lengths are in px of the actor's own space, so they grow
/// with its scale. Colours are RGBA, from 0 to 1.
struct Look {
  DynamicsShape shape{};  ///< painted in place of the body's shape or the actor's rectangle
  /// Of an actor with no shape; half its shorter side makes a disc or pill. To animate it, register a property named
  /// "cornerRadius" on the actor, which then counts instead.
  float cornerRadius = 0;
  Vector4 outlineColor{};                   ///< of a line along its edge; transparent means none
  float outlineWidth = 2;                   ///< of that line, which is centred on the edge
  std::vector<Vector4> triangleColors{};    ///< of a mesh's triangles in turn, repeated; none means the actor's colour
  float labelSize = 0;                      ///< the font's em, in px; 0 means 16, or less to fit the actor
  std::optional<Vector4> labelColor{};      ///< by default dark or light, to stand out from what lies behind
  Alignment alignment = Alignment::CENTER;  ///< of the label
  bool bold = false;                        ///< whether the label is bold
  std::optional<Image> image{};             ///< fills the actor in place of its colour, with the colour's alpha
  Fit imageFit = Fit::COVER;                ///< of that image
  /// Draws over the actor's colour or image, and under its outline, label and children. The context is in px of the
  /// actor's own space: the origin is its centre, and the axes turn and scale with it. The function may draw beyond
  /// the actor, and must pair its cairo_save() and cairo_restore() calls. What it draws goes to Cairo as it is, so keep
  /// that within some 30,000 device pixels. If it leaves the context in error, painting throws a DaliException.
  std::function<void(cairo_t* context, const Actor& actor)> draw{};
  /// Whether the image is cut to the shape. Switch it off for a shape that was traced from the image, whose soft edges
  /// and shadows then show.
  bool clipsImage = true;
};

/// Where the stage is seen from. The eye circles the stage's centre and looks at it. By default it looks straight along
/// z with no perspective, so that x and y are painted where they are.
struct Camera {
  Degree yaw{0};    ///< about the vertical axis; positive looks from the right
  Degree pitch{0};  ///< about the horizontal axis; positive looks from above
  /// From the eye to the stage's centre, in px of the stage; 0 means no perspective. What is nearer to the eye than a
  /// fiftieth of this, along the line of sight, is cut away.
  float distance = 0;
};

}  // namespace DaliDynamics::Cairo
