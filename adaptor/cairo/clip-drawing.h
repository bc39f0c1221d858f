#pragma once

#include "typesetter.h"
#include "view.h"

namespace DaliDynamics::Cairo {

/// The same picture within the view, from marks that Cairo can paint, here or in a reader of SVG: contours stay near
/// the view, and lines and letters that are too large become outlines to fill.
Drawing ClipDrawing(Drawing drawing, const View& view, Typesetter& typesetter);

}  // namespace DaliDynamics::Cairo
