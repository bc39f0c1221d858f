#pragma once

#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/dynamics-world.h>

namespace DaliDynamics::Internal {

using JointOwners = OwnerTable<JointState, JointIndex>;

/// Queues and emits the events that come after a tick's collision events: sleep changes, broken joints, and lost bodies
/// (those that blew up or left all bounds).
class Notices {
 public:
  void Gather(Engine& engine, const BodyOwners& bodies, const JointOwners& joints);
  void Emit(StageContext& stage, const DynamicsWorld& world);
  void ReleaseScratch() { Release(mBodies); }

  Signal<void(DynamicsWorld, DynamicsBody)> signalBodyLost;

 private:
  struct SleepChange {
    BodyState::EventRef body;
    bool asleep;
  };

  std::vector<JointIndex> mJoints;
  std::vector<BodyIndex> mBodies;
  std::vector<SleepChange> mSleepChanges;
  std::vector<std::shared_ptr<JointState>> mBroken;
  std::vector<BodyState::EventRef> mLost;
};

}  // namespace DaliDynamics::Internal
