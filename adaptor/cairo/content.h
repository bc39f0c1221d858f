#pragma once

#include "drawing.h"
#include "space.h"

namespace DaliDynamics::Cairo {

/// Adds a look's image and custom drawing. They fill a box centred on the origin of `space`, whose x and y are screen
/// coordinates. The image is clipped to `edge`.
void AddContent(const Actor& actor, const Look& look, const Space& space, const Vector2& size,
                const std::vector<Contour>& edge, const Bounds& area, Drawing& drawing);

}  // namespace DaliDynamics::Cairo
