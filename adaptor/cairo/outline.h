#pragma once

#include "drawing.h"
#include "space.h"

// Shapes as seen along z. All contours wind the same way, so that together they fill as their union. Round
// ones are within `tolerance` of their true edge, in px of the stage.
namespace DaliDynamics::Cairo {

Contour OutlineRectangle(const Vector2& size, float radius, const Space& space, double tolerance);
std::vector<Contour> OutlineShape(const DynamicsShape& shape, const Space& space, double tolerance);

}  // namespace DaliDynamics::Cairo
