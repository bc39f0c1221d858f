#pragma once

#include <dali-dynamics/internal/bullet/sleep.h>

namespace DaliDynamics::Internal {

/// Moves kinematic bodies to their targets at a steady speed over all the steps of a tick. Bullet would make the whole
/// move in the first step, which leaves behind the bodies that ride on them.
class KinematicMoves {
 public:
  KinematicMoves(BodyStore& bodies, const JointStore& joints, Sleep& sleep)
      : mBodies(bodies), mJoints(joints), mSleep(sleep) {}

  /// Sets a body's target for the next tick.
  void Add(BodyIndex body, const Pose& target) { mMoves.push_back({body, target}); }
  bool Empty() const { return mMoves.empty(); }
  /// Call when a body is removed, or stops being kinematic.
  void Forget(BodyIndex body);

  /// Gives each body the velocity that takes it to its target. Stops the bodies that moved in the last tick but have no
  /// new target.
  void BeginTick(float seconds);
  void Step();
  /// Sets each body exactly on its target.
  void EndTick();

  /// Marks the kinematic bodies that were loaded awake as moving.
  void FinishLoading();

 private:
  struct Move {
    BodyIndex body;
    Pose target;
  };

  BodyStore& mBodies;
  const JointStore& mJoints;
  Sleep& mSleep;
  std::vector<Move> mMoves;
  IndexSet<BodyIndex> mMoving;  // the bodies moved in the running tick or, between ticks, in the last
  std::vector<BodyIndex> mStopped;
};

}  // namespace DaliDynamics::Internal
