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

  /// Before a solve. It makes a new plan if anything has changed.
  void Prepare();

  /// Joins a body's island to those of the bodies that it is jointed to.
  void Link(const Body& body);

  /// Once the bodies have moved: follows motors, and breaks the joints that were pulled too hard.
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
