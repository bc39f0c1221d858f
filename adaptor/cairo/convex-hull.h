#pragma once

#include <dali-dynamics/public-api/vector2.h>

#include <vector>

namespace DaliDynamics::Cairo {

/// The convex hull of points in a plane.
std::vector<Vector2> WrapOutline(std::vector<Vector2> points);

}  // namespace DaliDynamics::Cairo
