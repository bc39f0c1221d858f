#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/snap-state.h>

namespace DaliDynamics::Internal {

void BehaviorService::Remember(Behavior& behavior) {
  if (!std::exchange(behavior.remembered, true)) {
    AppendWeakly(mRemembered, Share(behavior));
  }
  Introduce(behavior);
}

void BehaviorService::Introduce(Behavior& behavior) {
  if (std::exchange(behavior.lastStage, &mScene) != &mScene) {
    AppendWeakly(mIntroduced, Share(behavior));
  }
}

void BehaviorService::Drive(float seconds) {
  pointers.Drive(seconds);
  wheel.Drive(seconds);
  SnapState::ResumeWoken(mScene);
  monitorCount = 0;
  ForEachEnlisted([seconds](Behavior& behavior) { behavior.Drive(seconds); });
  fields.Apply(mScene, seconds);
}

void BehaviorService::Simulate(float seconds) {
  ForEachEnlisted([seconds](Behavior& behavior) { behavior.Observe(seconds); });
}

void BehaviorService::Emit() {
  if (std::exchange(mEmitting, true)) {
    return;
  }
  // Slots may post more.
  for (std::size_t next = 0; next < mMessages.size();) {
    const Message message = std::move(mMessages[next++]);
    mScene.Guard([&message] { message.emit(message); });
  }
  mMessages.clear();
  mEmitting = false;
}

void BehaviorService::EndFrame() {
  Emit();
  while (!delisted.empty()) {
    const std::shared_ptr<Object> last = std::move(delisted.back());
    delisted.pop_back();
  }
}

bool BehaviorService::NeedsFrames() const {
  bool needed = !mMessages.empty() || pointers.NeedsFrames() || wheel.NeedsFrames();
  enlisted.ForEach([&needed](const Behavior& behavior) { needed = needed || behavior.NeedsFrames(); });
  return needed;
}

void BehaviorService::ListAwakeActors(std::vector<Actor>& actors) const {
  enlisted.ForEach([&actors](const Behavior& behavior) {
    if (behavior.NeedsFrames()) {
      behavior.ListAwakeActors(actors);
    }
  });
}

void BehaviorService::OnWorldRetired() {
  ForEachEnlisted([](Behavior& behavior) { behavior.OnWorldRetired(); });
}

void BehaviorService::Shutdown() {
  ForEachEnlisted([](Behavior& behavior) {
    behavior.Delist();
    behavior.OnShutdown();
  });
  for (const auto& known : std::exchange(mIntroduced, {})) {
    if (const auto behavior = known.lock(); behavior && behavior->lastStage == &mScene) {
      behavior->lastStage = nullptr;
      behavior->OnLastStageDying(mScene);
    }
  }
}

void Post(Scene& scene, Message message) {
  scene.Use<BehaviorService>().Post(std::move(message));
  scene.RequestFrame();
}

}  // namespace DaliDynamics::Internal
