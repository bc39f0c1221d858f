#pragma once

#include <dali-dynamics/internal/collision/collide.h>

#include <optional>

namespace DaliDynamics::Internal {

/// Sweep() for a B that is a point, to a separation of 0. It has direct routines for polygons, balls and boxes.
std::optional<float> CastRay(const PartPair& pair, const btVector3& motion, float tolerance, Manifold& manifold);

}  // namespace DaliDynamics::Internal
