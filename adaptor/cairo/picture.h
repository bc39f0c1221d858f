#pragma once

#include "drawing.h"
#include "view.h"

namespace DaliDynamics::Cairo {

/// In stage coordinates.
Contour OutlinePicture(const Picture& picture);
/// Paints an image at any size and slant. Leaves the context's clip and source changed.
void PaintPicture(const Picture& picture, const View& view, cairo_t* context);

}  // namespace DaliDynamics::Cairo
