#pragma once

#include <dali-dynamics/internal/solver/kernels.h>
#include <dali-dynamics/internal/solver/solver.h>

namespace DaliDynamics::Internal {

/// Runs the kernels over the contacts of one tier, colour by colour.
template <typename Space>
class ContactSolver {
 public:
  ContactSolver(const WorldSettings& settings, const Workers& workers, SpaceMotions<Space>& motions,
                SpaceContactGraph<Space>& graph)
      : mKernels(ChooseKernels<Space>(settings.wideVectors)), mWorkers(workers), mMotions(motions), mGraph(graph) {}

  /// Lists the tier's batches.
  void Plan(std::size_t tier);

  /// Gives the bodies that touch something that trait.
  void NoteTouchedBodies();

  /// Makes the rows, and adds the impulses of the last step to the gains.
  void Prepare(const Solver::Job& job, float subStep, float leastPressure);

  /// For a pass that writes to bodies.
  void Run(ContactPass pass) const;

  /// For one that does not, and so needs no order.
  void RunAtOnce(ContactPass pass) const;

  void Finish(Solver::Outcome& outcome) const;

  bool MayHit() const { return mMayHit; }
  bool ResistsRolling() const { return mResistsRolling; }
  std::span<const PlannedBatch<Space>> GetPlan() const { return mPlan; }
  ContactRows<Space>* GetRows() const { return mWork.rows; }

 private:
  void AimFriction(std::size_t number, std::size_t lane, const Surfaces& surfaces);

  const Kernels<Space>& mKernels;
  const Workers& mWorkers;
  SpaceMotions<Space>& mMotions;
  SpaceContactGraph<Space>& mGraph;
  std::vector<PlannedBatch<Space>> mPlan;
  std::vector<typename SpaceContactGraph<Space>::Stage> mStages;
  std::unique_ptr<ContactRows<Space>[]> mRows;  // a vector would clear what is about to be written
  std::size_t mRoom = 0;
  ContactWork<Space> mWork{};
  bool mMayHit = false;
  bool mResistsRolling = false;
};

}  // namespace DaliDynamics::Internal
