#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/behaviors/snap-state.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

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
  ForEachEnlisted([seconds](Behavior& behavior) { behavior.Prepare(seconds); });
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
  // Slots may post more messages, so the vector can grow during the loop.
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

double BehaviorService::GetQuietSeconds() const {
  double quiet = mMessages.empty() && !wheel.NeedsFrames() ? pointers.GetQuietSeconds() : 0;
  enlisted.ForEach([&quiet](const Behavior& behavior) {
    if (quiet > 0 && behavior.NeedsFrames()) {
      quiet = std::min(quiet, behavior.GetQuietSeconds());
    }
  });
  return quiet;
}

void BehaviorService::SkipTime(double seconds) {
  pointers.SkipTime(seconds);
  ForEachEnlisted([&](Behavior& behavior) {
    if (behavior.enlistedInFrame != mScene.GetFrameMark() && behavior.NeedsFrames()) {
      behavior.SkipTime(std::min(seconds, behavior.GetQuietSeconds()));
    }
  });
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

void BehaviorService::Serialize(StageArchive& archive, std::span<Behavior* const> behaviors) {
  if (archive.IsLoading()) {
    for (Behavior* behavior : behaviors) {
      if (auto* scroller = dynamic_cast<ScrollerState*>(behavior)) {
        scroller->outer.reset();  // otherwise the loaded links could form a cycle with the old links
      }
    }
  }
  archive.ForEach("behaviors", behaviors, [&archive](Behavior* behavior) { behavior->Serialize(archive); });
  fields.Serialize(archive);
  std::vector<std::weak_ptr<Behavior>> running;
  enlisted.ForEach([&running](Behavior& behavior) { running.emplace_back(Share(behavior)); });
  archive.Links("running", running);
  // If a slot takes the snapshot, Emit() has already moved some messages out, which leaves them without a sender.
  std::vector<Message> messages;
  std::ranges::copy_if(mMessages, std::back_inserter(messages),
                       [](const Message& message) { return message.sender != nullptr && !message.ofFinger; });
  archive.Copies(messages);
  if (!archive.IsLoading()) {
    return;
  }
  ForEachEnlisted([](Behavior& behavior) { behavior.Delist(); });
  for (const auto& link : running) {
    if (const auto behavior = link.lock()) {
      behavior->Enlist(mScene);
    }
  }
  std::ranges::for_each(behaviors, &Behavior::FinishLoading);
  std::swap(mMessages, messages);
  archive.Discard(messages);
}

void Post(Scene& scene, Message message) {
  scene.Use<BehaviorService>().Post(std::move(message));
  scene.RequestFrame();
}

}  // namespace DaliDynamics::Internal
