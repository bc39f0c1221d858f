#pragma once

#include <dali-dynamics/public-api/dynamics-body.h>

#include <array>

namespace DaliDynamics::Web {

/// The two radii of each corner, clockwise from the top left.
using CornerRadii = std::array<Vector2, 4>;

/// Gives a body the shape of its actor's rectangle, with corners as CSS's border-radius draws them.
void FitBox(const DynamicsBody& body, CornerRadii radii);

}  // namespace DaliDynamics::Web
