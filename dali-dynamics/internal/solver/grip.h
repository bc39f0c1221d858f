#pragma once

#include <dali-dynamics/internal/solver/solver-bodies.h>

namespace DaliDynamics::Internal {

/// The velocity of B over A at which their surfaces do not slip.
inline Vector3 GetCarryingVelocity(const Body& a, const Body& b) {
  return a.settings.surfaceVelocity - b.settings.surfaceVelocity;
}

/// Adds to the grips of the contacts what they slipped in the step that was just solved.
void UpdateGrips(std::span<const Contact> contacts, const SolverBodies& bodies, float step);

}  // namespace DaliDynamics::Internal
