#pragma once

#include <dali-dynamics/internal/solver/axis-joints.h>
#include <dali-dynamics/internal/solver/islands.h>
#include <dali-dynamics/internal/solver/kernels.h>

namespace DaliDynamics::Internal {

/// Takes the joints of one tier through its sub-steps. All their rows lie in SIMD lanes, where Gauss-Seidel sweeps
/// solve them. The LinkageSolver solves the locks and loaded limits of a heavy linkage exactly instead.
///
/// Where joints are solved exactly, a sub-step is that of RATTLE (Andersen, 1983). A pivot moves along an arc, so the
/// biased pass aims at the end of that arc and not along its tangent. And the impulse keeps the direction that it had
/// when the sub-step began. Together these keep a pendulum's energy.
template <typename Space>
class JointSolver {
 public:
  JointSolver(const WorldSettings& settings, SpaceMotions<Space>& motions, JointPlan& plan)
      : mKernels(ChooseKernels<Space>(settings.wideVectors)), mUnit(settings.unit), mMotions(motions), mPlan(plan) {}

  /// Tells the islands what their joints are doing, so that they can choose their tiers.
  void Survey(Islands& islands);

  /// Builds the tier's rows, and adds the last step's impulses to the warm-start deltas.
  void Prepare(std::size_t tier, int subSteps, float subStep);

  bool HasWork() const { return !mLanes.batches.empty(); }
  std::span<const Slot> GetSwingingSlots() const { return mLinkages.GetSwingingSlots(); }

  /// Call before forces change the velocities.
  void BeginSubStep();
  void SolveBiased();

  /// Rebuilds the rows at the bodies' new poses, and removes the speed that the bias added.
  void SolveRelaxed();
  void Finish();

  /// Appends the joint rows whose speed an impact on the body in `slot` must not change.
  void ListRigidRows(Slot slot, std::vector<ScalarRow<Space>>& rows) const;

 private:
  using Twist = typename Space::Twist;

  void Run(JointPass pass) const;
  void Solve(bool biased);
  float GetPace(const PlannedJoint& planned) const;
  void TakeLane(PlannedJoint& planned);
  void LoadPin(const PlannedJoint& planned, const Linkage::Approach& approach);
  void GiveColumnsToPin(const PlannedJoint& planned);
  void StorePin(const PlannedJoint& planned);
  bool SteadyPins();
  void LoadProgramRows(const PlannedJoint& planned);

  const Kernels<Space>& mKernels;
  float mUnit;
  SpaceMotions<Space>& mMotions;
  JointPlan& mPlan;
  JointLanes<Space> mLanes;
  std::vector<PinBatch> mPins;
  LinkageSolver<Space> mLinkages{mMotions, mPlan, mLanes};
  AxisJoints<Space> mAxes{mMotions, mLanes, mLinkages};
  ExtraInertia<Space> mExtraInertia{mMotions};
  JointWork<Space> mWork{};
  int mSubSteps = 0;

  // Those of the tier.
  std::vector<const PlannedJoint*> mPinJoints;
  std::vector<const PlannedJoint*> mExactPins;
  std::vector<const PlannedJoint*> mProgramJoints;
};

}  // namespace DaliDynamics::Internal
