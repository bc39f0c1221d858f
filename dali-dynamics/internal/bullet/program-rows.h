#pragma once

#include <BulletDynamics/ConstraintSolver/btContactSolverInfo.h>
#include <dali-dynamics/internal/bullet/joint-store.h>
#include <dali-dynamics/internal/solver/joint-plan.h>

namespace DaliDynamics::Internal {

/// Lets our solver handle the program's own constraints. It fetches their rows as Bullet's solver does, and reports the
/// impulses back to them afterwards.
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
