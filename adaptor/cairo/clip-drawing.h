#pragma once

#include "typesetter.h"
#include "view.h"

namespace DaliDynamics::Cairo {

/// Rewrites a drawing so that it looks the same within the view, but has only marks that Cairo can paint, here or in an
/// SVG viewer: contours are clipped near the view, and lines and letters that are too large become outlines to fill.
Drawing ClipDrawing(Drawing drawing, const View& view, Typesetter& typesetter);

}  // namespace DaliDynamics::Cairo
