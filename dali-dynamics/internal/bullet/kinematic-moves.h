#pragma once

#include <dali-dynamics/internal/bullet/sleep.h>

namespace DaliDynamics::Internal {

/// Takes kinematic bodies to their targets at a steady speed, step by step. Bullet's own way moves them all at once in
/// the first step, which leaves their riders behind.
class KinematicMoves {
 public:
  KinematicMoves(BodyStore& bodies, const JointStore& joints, Sleep& sleep)
      : mBodies(bodies), mJoints(joints), mSleep(sleep) {}

  /// For the next tick.
  void Add(BodyIndex body, const Pose& target) { mMoves.push_back({body, target}); }
  bool Empty() const { return mMoves.empty(); }
  /// It has left, or is kinematic no more.
  void Forget(BodyIndex body);

  /// Gives each its velocity, and stops those that were not moved again.
  void BeginTick(float seconds);
  void Step();
  /// Sets each on its target exactly.
  void EndTick();

  /// Those that were loaded awake were moving.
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
  IndexSet<BodyIndex> mMoving;  // in the running tick, or else in the last
  std::vector<BodyIndex> mStopped;
};

}  // namespace DaliDynamics::Internal
