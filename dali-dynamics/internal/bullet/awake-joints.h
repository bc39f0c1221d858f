#pragma once

#include <dali-dynamics/internal/bullet/joint-store.h>
#include <dali-dynamics/internal/bullet/pair-store.h>
#include <dali-dynamics/internal/solver/joint-plan.h>

namespace DaliDynamics::Internal {

/// The joints that act on awake bodies.
class AwakeJoints {
 public:
  AwakeJoints(const WorldSettings& settings, BodyStore& bodies, JointStore& joints, Islands& islands)
      : plan(bodies.motions), mUnit(settings.unit), mBodies(bodies), mJoints(joints), mIslands(islands) {}

  /// Call before each solve. Rebuilds `plan` if a joint or a jointed body has changed, or if the program has added
  /// constraints of its own.
  void Prepare();

  /// Joins a body's island to those of the bodies that it is jointed to.
  void Link(const Body& body);

  /// Call once the bodies have moved. Updates the motors, damps the bodies of torn joints, and breaks the joints whose
  /// force exceeds their breaking force.
  void Review();

  JointPlan plan;
  std::vector<JointIndex> broken;  // switched off, and waiting to be removed

 private:
  float mUnit;
  BodyStore& mBodies;
  JointStore& mJoints;
  Islands& mIslands;
  std::vector<PlannedJoint> mAwake;
};

}  // namespace DaliDynamics::Internal
