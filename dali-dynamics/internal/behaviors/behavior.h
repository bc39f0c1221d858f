#pragma once

#include <dali-dynamics/internal/common/slot-list.h>
#include <dali-dynamics/internal/scene/scene.h>

namespace DaliDynamics::Internal {

class BehaviorService;

/// Something that a stage samples each tick, and keeps alive, for as long as it is enlisted there.
class Behavior : public Object {
 public:
  /// Before any of them is driven.
  virtual void Prepare(float /*seconds*/) {}
  /// Before the world's step.
  virtual void Drive(float /*seconds*/) {}
  /// After it.
  virtual void Observe(float /*seconds*/) {}
  /// One that only watches, or that waits for the world, lets the stage go idle.
  virtual bool NeedsFrames() const { return false; }
  // These are asked only while it needs frames. StageService says what they mean.
  virtual double GetQuietSeconds() const { return 0; }
  virtual void SkipTime(double /*seconds*/) {}
  virtual void ListAwakeActors(std::vector<Actor>& /*actors*/) const {}
  virtual void OnWorldRetired() {}
  /// The stage is dying, and has delisted it.
  virtual void OnShutdown() {}
  /// The stage that it was last introduced to is dying. A slot that holds its handle must not keep it alive any longer.
  virtual void OnLastStageDying(const Scene& /*scene*/) {}

  virtual void Serialize(StageArchive& /*archive*/) {}
  /// A snapshot is about to be restored, which may not have it.
  virtual void StopForRestore() {}
  /// All the stage's behaviours have been loaded.
  virtual void FinishLoading() {}

  void Enlist(Scene& scene);
  /// It lives at least to the end of the stage's next frame.
  void Delist();
  /// Null unless it is enlisted.
  Scene* GetListingScene() const;

  ListSlot slot = NOT_LISTED;
  std::uint32_t enlistedInFrame = 0;  // a Scene::GetFrameMark()
  bool remembered = false;            // by BehaviorService::Remember()
  const Scene* lastStage = nullptr;   // by BehaviorService::Introduce()

 private:
  BehaviorService* mService = nullptr;
  std::shared_ptr<Object> mSelf;
};

/// A behaviour that an actor owns.
class ActorBehavior : public Behavior, public Attachment {
 public:
  using Attachment::Attachment;

  StageContext* GetContext() override { return GetScene(); }
  /// Null unless its actor is on a stage.
  Scene* GetScene() const { return GetNode() != nullptr ? GetNode()->GetScene() : nullptr; }
  void ListAwakeActors(std::vector<Actor>& actors) const override { actors.push_back(GetNode()->Handle()); }

 protected:
  /// Enlists it and asks for a frame, if its actor is on a stage.
  void Activate();
};

/// The actor's attachment of that type, made on first use.
template <typename T>
T& UseAttachment(Node& node) {
  if (node.Find<T>() == nullptr) {
    node.Attach(std::make_shared<T>());
  }
  return *node.Find<T>();
}

}  // namespace DaliDynamics::Internal
