#pragma once

#include <dali-dynamics/internal/solver/solver-bodies.h>

namespace DaliDynamics::Internal {

/// Solves the rows of a program's own constraints, to the meaning that Bullet's solver gives them. Their Jacobians and
/// target speeds hold for the whole step, and each sub-step gets its share of their impulse limits.
class RowSolver {
 public:
  explicit RowSolver(SolverBodies& bodies) : mBodies(bodies) {}

  void Prepare(std::span<const Constraint> constraints, int subSteps);
  void Solve();
  /// Adds this sub-step's impulses to the rows' results.
  void Tally();

 private:
  struct Entry {
    ScalarRow row;
    ConstraintRow* source;
    float targetSpeed;
    float impulse;
  };

  SolverBodies& mBodies;
  std::vector<Entry> mEntries;
  float mSubSteps = 1;
};

}  // namespace DaliDynamics::Internal
