#pragma once

#include <dali-dynamics/internal/solver/load.h>
#include <dali-dynamics/internal/solver/space-motions.h>

#include <boost/container/static_vector.hpp>

namespace DaliDynamics::Internal {

/// Ties each load's mass to its body within the sub-steps, so that even a light ball moves as if it had that mass too.
template <typename Space>
class LoadSolver {
 public:
  explicit LoadSolver(SpaceMotions<Space>& motions) : mMotions(motions) {}

  /// Selects the loads on bodies of that tier, and adds the last step's impulses to the warm-start deltas.
  void Prepare(std::span<const PlacedLoad> loads, std::size_t tier, float subStep);

  /// Lets gravity and the last impulses act on the loads.
  void BeginSubStep();
  void Solve();
  void Finish();

 private:
  struct Axis {
    ScalarRow<Space> row;
    Vector3 direction;
    float mass;   // of the row
    float speed;  // of the load
    float impulse;
  };

  struct Entry {
    Load* load;
    boost::container::static_vector<Axis, Space::LINEAR> axes;  // the first is down
    float propped;                                              // the speed that its prop has given it in this sub-step
  };

  static void SolveProp(Entry& entry);

  SpaceMotions<Space>& mMotions;
  std::vector<Entry> mEntries;
  float mSubStep = 0;
};

}  // namespace DaliDynamics::Internal
