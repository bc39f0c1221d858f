#pragma once

#include <dali-dynamics/internal/bullet/body.h>

namespace DaliDynamics::Internal {

/// The orientation that a body has after a step's turn, which the solver found with the inertia that it had at the
/// start. Where that inertia turns with the body, it also sets the spin that keeps its angular momentum.
Quaternion Tumble(Body& body, const btVector3& turned);

}  // namespace DaliDynamics::Internal
