#pragma once

#include <dali-dynamics/internal/common/slot-list.h>
#include <dali-dynamics/internal/scene/scene.h>

namespace DaliDynamics::Internal {

class BehaviorService;

/// The base of animations, gestures, snaps, fields and monitors. While a behaviour is enlisted with a stage, that stage
/// calls it in each tick and keeps it alive.
class Behavior : public Object {
 public:
  /// Called in each tick before any behaviour's Drive().
  virtual void Prepare(float /*seconds*/) {}
  /// Called before the world's step.
  virtual void Drive(float /*seconds*/) {}
  /// Called after the world's step.
  virtual void Observe(float /*seconds*/) {}
  /// A behaviour that only watches, or that waits for the world, returns false so that the stage can go idle.
  virtual bool NeedsFrames() const { return false; }
  // The next three methods are called only while NeedsFrames() is true. StageService explains them.
  virtual double GetQuietSeconds() const { return 0; }
  virtual void SkipTime(double /*seconds*/) {}
  virtual void ListAwakeActors(std::vector<Actor>& /*actors*/) const {}
  virtual void OnWorldRetired() {}
  /// Called when the stage is dying and has delisted the behaviour.
  virtual void OnShutdown() {}
  /// Called when `lastStage` is dying. Unless the behaviour moves to another stage, it must disconnect its slots,
  /// because a slot that holds the behaviour's handle would keep it alive for ever.
  virtual void OnLastStageDying(const Scene& /*scene*/) {}

  virtual void Serialize(StageArchive& /*archive*/) {}
  /// Called before a snapshot is restored, since the snapshot may not include this behaviour.
  virtual void StopForRestore() {}
  /// Called once all the stage's behaviours have been loaded.
  virtual void FinishLoading() {}

  void Enlist(Scene& scene);
  /// The stage still keeps the behaviour alive until the end of the current frame, or of the next if none is running.
  void Delist();
  /// The stage that the behaviour is enlisted with, or null.
  Scene* GetEnlistedScene() const;

  ListSlot slot = NOT_LISTED;
  std::uint32_t enlistedInFrame = 0;  // a Scene::GetFrameMark()
  bool remembered = false;            // set by BehaviorService::Remember()
  const Scene* lastStage = nullptr;   // set by BehaviorService::Introduce()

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
  /// Enlists the behaviour and requests a frame, if its actor is on a stage.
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
