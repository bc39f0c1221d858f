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

/// Refuses in that call's name what cannot be a rigid body's shape.
DynamicsShape WrapBulletShape(const char* name, std::shared_ptr<btCollisionShape> shape);

/// In its own frame, and cut to the limit of coordinates.
Box GetBounds(const btCollisionShape& shape);

/// Its surface in triangles, as many as a mesh may have. Empty if it has none.
Mesh TraceSurface(const btCollisionShape& shape);

/// Visits at least those that reach a region.
void ForEachTriangle(const btConcaveShape& shape, const Box& region,
                     const std::function<void(const TriangleCorners&)>& visit);

}  // namespace DaliDynamics::Internal
