#pragma once

#include <dali-dynamics/internal/geometry/geometry.h>
#include <dali-dynamics/internal/geometry/sketch.h>

namespace DaliDynamics::Internal {

void DrawPart(Sketch& sketch, const Convex& part, const btTransform& pose, const Vector4& color);
void DrawOutline(Sketch& sketch, const Geometry& geometry, const btTransform& pose, const Vector4& color);
void DrawNormals(Sketch& sketch, const Geometry& geometry, const btTransform& pose);
void DrawBounds(Sketch& sketch, const Geometry& geometry, const btTransform& pose);

}  // namespace DaliDynamics::Internal
