#pragma once

#include <dali-dynamics/internal/geometry/convex.h>
#include <dali-dynamics/public-api/dynamics-shape.h>

#include <array>
#include <functional>

// NOLINTBEGIN(readability-identifier-naming): Bullet's names
class btCollisionShape;
class btConcaveShape;
// NOLINTEND(readability-identifier-naming)

// Shapes that a program made with Bullet. Queries, characters and sweeps see them as convex parts, like any other.
namespace DaliDynamics::Internal {

using TriangleCorners = std::array<btVector3, 3>;

/// Refuses a shape that a rigid body cannot have. `name` is the public call that the error names.
DynamicsShape WrapBulletShape(const char* name, std::shared_ptr<btCollisionShape> shape);

/// The shape's box in its own frame, clamped to Limits::COORDINATE.
Box GetBounds(const btCollisionShape& shape);

/// The shape's surface as triangles, up to as many as a mesh may have. Empty if the shape has no surface.
Mesh TraceSurface(const btCollisionShape& shape);

/// Visits the triangles that overlap a region, and possibly others.
void ForEachTriangle(const btConcaveShape& shape, const Box& region,
                     const std::function<void(const TriangleCorners&)>& visit);

}  // namespace DaliDynamics::Internal
