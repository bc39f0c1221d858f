#pragma once

#include <dali-dynamics/internal/solver/solver-bodies.h>

namespace DaliDynamics::Internal {

/// Ties each load's mass to its body within the sub-steps, so that even a light ball moves as if it had that mass too.
class LoadSolver {
 public:
  explicit LoadSolver(SolverBodies& bodies) : mBodies(bodies) {}

  void Prepare(std::span<const PlacedLoad> loads, float subStep, float step);
  void WarmStart();
  /// Lets gravity and the last impulses act on the loads.
  void BeginSubStep();
  void Solve();
  void Finish();

 private:
  struct Axis {
    ScalarRow row;
    Vector3 direction;
    float speed;  // of the load
    float impulse;
  };
  struct Entry {
    Load* load;
    boost::container::static_vector<Axis, 3> axes;  // the first is down
    float propped;                                  // the speed that its prop has given it in this sub-step
  };

  static void SolveProp(Entry& entry);

  SolverBodies& mBodies;
  std::vector<Entry> mEntries;
  float mSubStep = 0;
};

}  // namespace DaliDynamics::Internal
