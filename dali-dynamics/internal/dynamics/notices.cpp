#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/dynamics/notices.h>

namespace DaliDynamics::Internal {

void Notices::Gather(Engine& engine, const BodyOwners& bodies, const JointOwners& joints) {
  engine.TakeBrokenJoints(mJoints);
  for (const JointIndex joint : mJoints) {
    mBroken.push_back(Share(joints[joint]));
  }
  for (const auto& joint : mBroken) {
    joint->broken = true;
    joint->breakingLoad = joint->GetLoad();
    joint->Cut();
  }

  engine.TakeSleepChanges(mBodies);
  for (const BodyIndex index : mBodies) {
    BodyState* body = bodies.Find(index);
    const bool asleep = engine.GetBody(index).IsSleeping();
    if (body != nullptr && !body->IsSetAside() && std::exchange(body->reportedAsleep, asleep) != asleep &&
        body->FindExtras() != nullptr) {
      mSleepChanges.push_back({BodyState::EventRef(*body), asleep});
    }
  }
  Sort(mSleepChanges, {}, [](const SleepChange& change) { return change.body->id; });

  for (const BodyIndex body : engine.GetLostBodies()) {
    mLost.emplace_back(bodies[body]);
  }
  Sort(mLost, {}, [](const BodyState::EventRef& body) { return body->id; });
}

void Notices::Emit(StageContext& stage, const DynamicsWorld& world) {
  for (const SleepChange& change : mSleepChanges) {
    stage.Guard([&] { change.body->FindExtras()->signalSleep.Emit(change.body->Handle(), change.asleep); });
  }
  mSleepChanges.clear();
  for (const auto& joint : mBroken) {
    stage.Guard([&] { joint->signalBroken.Emit(MakeHandle<DynamicsJoint>(joint)); });
    joint->RetireSlots();
    joint->breakingLoad = {Vector3(), Vector3()};
  }
  mBroken.clear();
  for (const BodyState::EventRef& body : mLost) {
    stage.Guard([&] { signalBodyLost.Emit(world, body->Handle()); });
  }
  mLost.clear();
}

}  // namespace DaliDynamics::Internal
