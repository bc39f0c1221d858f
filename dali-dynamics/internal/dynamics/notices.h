#pragma once

#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/dynamics-world.h>

namespace DaliDynamics::Internal {

/// Queues and emits what follows a tick's collisions: sleep changes, broken joints and lost bodies.
class Notices {
 public:
  void Gather(World& engine);
  void Emit(StageContext& stage, const DynamicsWorld& world);

  Signal<void(DynamicsWorld, DynamicsBody)> signalBodyLost;

 private:
  struct SleepChange {
    BodyState::Ticket body;
    bool asleep;
  };

  std::vector<SleepChange> mSleepChanges;
  std::vector<std::shared_ptr<JointState>> mBroken;
  std::vector<BodyState::Ticket> mLost;
};

}  // namespace DaliDynamics::Internal
