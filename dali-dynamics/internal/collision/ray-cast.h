#pragma once

#include <dali-dynamics/internal/collision/collide.h>

#include <optional>

namespace DaliDynamics::Internal {

/// Like Sweep() to a separation of 0, where B is a point. Polygons, balls and boxes have closed-form routines.
std::optional<float> CastRay(const PartPair& pair, const btVector3& motion, float tolerance, Manifold& manifold);

}  // namespace DaliDynamics::Internal
