#pragma once

#include <BulletDynamics/ConstraintSolver/btContactSolverInfo.h>
#include <dali-dynamics/internal/bullet/joint-store.h>
#include <dali-dynamics/internal/solver/joint-plan.h>

namespace DaliDynamics::Internal {

/// Asks the program's own constraints for their rows, as Bullet's solver does, and tells them the impulses afterwards.
class ProgramRows {
 public:
  ProgramRows(const JointStore& joints, JointPlan& plan) : mJoints(joints), mPlan(plan) {}

  void Fetch(const btContactSolverInfo& info);
  void Report(float step) const;

 private:
  const JointStore& mJoints;
  JointPlan& mPlan;
  std::vector<ConstraintRow> mRows;
  std::vector<std::size_t> mCounts;
};

}  // namespace DaliDynamics::Internal
