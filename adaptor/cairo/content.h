#pragma once

#include "drawing.h"
#include "space.h"

namespace DaliDynamics::Cairo {

/// Adds what a look's image and function show in a box about the origin of a space, whose x and y are on the screen.
/// The image stays within the edge.
void AddContent(const Actor& actor, const Look& look, const Space& space, const Vector2& size,
                const std::vector<Contour>& edge, const Bounds& area, Drawing& drawing);

}  // namespace DaliDynamics::Cairo
