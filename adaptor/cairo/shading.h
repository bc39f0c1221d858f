#pragma once

#include "drawing.h"
#include "solid.h"

namespace DaliDynamics::Cairo {

/// A polygon or a line in view space as the eye sees it, without the part that is too near.
std::vector<Vector2> ProjectFace(const Face& face, const Projection& projection);
/// A solid in view space as the eye sees it.
std::vector<Vector2> Silhouette(const Solid& solid, const Projection& projection);
/// The outline of a solid and of its holes.
std::vector<Contour> OutlineSolid(const Solid& solid, const std::vector<Vector2>& silhouette,
                                  const Projection& projection);

/// Adds a solid, lit from the upper left. A face that looks at the viewer has exactly the given colour.
void Shade(const Solid& solid, const std::vector<Vector2>& silhouette, const Vector4& color,
           const Projection& projection, Drawing& drawing);

}  // namespace DaliDynamics::Cairo
