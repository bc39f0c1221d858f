#include <dali-dynamics/internal/bullet/program-rows.h>

#include <algorithm>
#include <numeric>

namespace DaliDynamics::Internal {
namespace {

// Fetches a constraint's rows in the same way as btSequentialImpulseConstraintSolver.
void FillRows(btTypedConstraint& constraint, std::span<ConstraintRow> rows, const btContactSolverInfo& info) {
  std::ranges::fill(rows, ConstraintRow{Zero(), Zero(), Zero(), Zero(), 0, 0, 1, -SIMD_INFINITY, SIMD_INFINITY, 0});
  ConstraintRow& first = rows[0];
  first.forceMixing = info.m_globalCfm;
  btTypedConstraint::btConstraintInfo2 asked{};
  asked.fps = 1 / info.m_timeStep;
  asked.erp = info.m_erp;
  asked.m_damping = info.m_damping;
  asked.m_numIterations = info.m_numIterations;
  asked.rowskip = sizeof(ConstraintRow) / sizeof(btScalar);  // NOLINT(bugprone-sizeof-expression): Bullet's stride
  asked.m_J1linearAxis = first.linearA;
  asked.m_J1angularAxis = first.angularA;
  asked.m_J2linearAxis = first.linearB;
  asked.m_J2angularAxis = first.angularB;
  asked.m_constraintError = &first.targetSpeed;
  asked.cfm = &first.forceMixing;
  asked.m_lowerLimit = &first.lowestImpulse;
  asked.m_upperLimit = &first.highestImpulse;
  constraint.getInfo2(&asked);
  for (ConstraintRow& row : rows) {
    row.damping = asked.m_damping;
    row.lowestImpulse = std::max(row.lowestImpulse, -constraint.getBreakingImpulseThreshold());
    row.highestImpulse = std::min(row.highestImpulse, constraint.getBreakingImpulseThreshold());
  }
}

void ReportRows(btTypedConstraint& constraint, std::span<const ConstraintRow> rows, float step) {
  btJointFeedback sum{Zero(), Zero(), Zero(), Zero()};
  constraint.internalSetAppliedImpulse(rows.empty() ? 0 : rows.back().impulse);
  for (const ConstraintRow& row : rows) {
    const float force = row.impulse / step;
    sum.m_appliedForceBodyA += row.linearA * force;
    sum.m_appliedTorqueBodyA += row.angularA * force;
    sum.m_appliedForceBodyB += row.linearB * force;
    sum.m_appliedTorqueBodyB += row.angularB * force;
    // The impulse limit was divided among the sub-steps, so rounding may leave the sum just short of it.
    if (std::abs(row.impulse) >= 0.999F * constraint.getBreakingImpulseThreshold()) {
      constraint.setEnabled(false);
    }
  }
  if (btJointFeedback* feedback = constraint.getJointFeedback()) {
    *feedback = sum;
  }
}

bool IsProgramJoint(const PlannedJoint& planned) { return planned.joint == nullptr; }

}  // namespace

void ProgramRows::Fetch(const btContactSolverInfo& info) {
  mCounts.clear();
  for (const PlannedJoint& planned : mPlan.joints | std::views::filter(IsProgramJoint)) {
    btTypedConstraint::btConstraintInfo1 size{};
    mJoints[planned.index].constraint->buildJacobian();
    mJoints[planned.index].constraint->getInfo1(&size);
    mCounts.push_back(static_cast<std::size_t>(size.m_numConstraintRows));
  }
  mRows.resize(std::reduce(mCounts.begin(), mCounts.end()));
  std::span<ConstraintRow> rest = mRows;
  auto count = mCounts.begin();
  for (PlannedJoint& planned : mPlan.joints | std::views::filter(IsProgramJoint)) {
    planned.programRows = rest.first(*count++);
    rest = rest.subspan(planned.programRows.size());
    if (!planned.programRows.empty()) {
      FillRows(*mJoints[planned.index].constraint, planned.programRows, info);
    }
  }
}

void ProgramRows::Report(float step) const {
  for (const PlannedJoint& planned : mPlan.joints | std::views::filter(IsProgramJoint)) {
    ReportRows(*mJoints[planned.index].constraint, planned.programRows, step);
  }
}

}  // namespace DaliDynamics::Internal
