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

  /// Sets the TOUCHED trait on the bodies that touch something.
  void NoteTouchedBodies();

  /// Makes the rows, and adds the last step's impulses to the warm-start deltas.
  void Prepare(const Solver::Job& job, float subStep, float leastPressure);

  /// Runs a pass that writes to bodies, one colour after another.
  void Run(ContactPass pass) const;

  /// Runs a pass that does not write to bodies, and so needs no order.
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
  std::unique_ptr<ContactRows<Space>[]> mRows;  // not a vector, which would needlessly zero the rows
  std::size_t mRoom = 0;
  ContactWork<Space> mWork{};
  bool mMayHit = false;
  bool mResistsRolling = false;
};

}  // namespace DaliDynamics::Internal
