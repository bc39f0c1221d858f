#pragma once

#include <dali-dynamics/internal/bullet/body.h>

namespace DaliDynamics::Internal {

/// For a body whose inertia turns with it: its orientation after a step's turn, which the solver found with the inertia
/// of the start. It also sets the spin that keeps its angular momentum.
Quaternion TurnGyroscopically(Body& body, const btVector3& turned);

}  // namespace DaliDynamics::Internal
