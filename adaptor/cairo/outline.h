#pragma once

#include "drawing.h"
#include "space.h"

// Shapes as seen along z. All contours wind the same way, so that together they fill as their union.
namespace DaliDynamics::Cairo {

Contour OutlineRectangle(const Vector2& size, float radius, const Space& space);
std::vector<Contour> OutlineShape(const DynamicsShape& shape, const Space& space);

}  // namespace DaliDynamics::Cairo
