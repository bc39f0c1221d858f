#pragma once

#include <dali-dynamics/public-api/vector3.h>

#include <vector>

namespace DaliDynamics::Cairo {

using Face = std::vector<Vector3>;

/// The outline around points in a plane.
std::vector<Vector2> WrapOutline(std::vector<Vector2> points);
/// The triangles around points in space. Points that lie in one plane give triangles in that plane.
std::vector<Face> WrapFaces(const std::vector<Vector3>& points);

}  // namespace DaliDynamics::Cairo
