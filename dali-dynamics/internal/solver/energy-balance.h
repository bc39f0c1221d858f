#pragma once

#include <dali-dynamics/internal/solver/integration.h>
#include <dali-dynamics/internal/solver/islands.h>

namespace DaliDynamics::Internal {

/// A contact sees only the mass of the link that it touches, so under a hard hit it and the joints of a stiff linkage
/// overshoot each other. This holds a jointed island that nothing drives to the energy that it brought into the step.
class EnergyBalance {
 public:
  /// After the solve, and before the bodies move.
  void Enforce(std::span<Body> awake, const Islands& islands, std::span<const Displacement> displacements);

 private:
  struct Account {
    float allowed = 0;
    float kinetic = 0;
  };

  std::vector<Account> mAccounts;  // by the place that stands for an island
};

}  // namespace DaliDynamics::Internal
