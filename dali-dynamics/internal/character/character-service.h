#pragma once

#include <dali-dynamics/internal/character/character-state.h>

namespace DaliDynamics::Internal {

/// Holds a stage's characters. It updates the stage-driven ones, and delivers the events that their updates have
/// queued.
class CharacterService final : public StageService {
 public:
  static constexpr Kind KIND = CHARACTERS;

  explicit CharacterService(Scene& scene) : mScene(scene) {}

  Scene& GetScene() const { return mScene; }
  /// Null for any world but the one on which the listener was set.
  const std::shared_ptr<CharacterContactListener>& GetListener(const WorldState& world) const;
  void SetListener(WorldState& world, std::shared_ptr<CharacterContactListener> listener);
  UpdateTime GetUpdateTime(const WorldState& world) const;

  void RemoveMember(CharacterState& character);
  void NoteLost(CharacterState& character);
  /// Schedules the character's queued events for delivery with the tick's signals.
  void DeliverLater(CharacterState& character);

  void Simulate(float seconds) override;
  void Emit() override;
  void EndFrame() override;
  void DeliverLastEvents() override { Emit(); }
  bool NeedsFrames() const override {
    return !driven.Empty() || !outdated.Empty() || !mOwing.empty() || !mLost.empty();
  }
  void ListAwakeActors(std::vector<Actor>& actors) const override;
  void HashState(StateHash& hash) const override;
  void OnWorldRetired() override;
  void Shutdown() override;
  void Serialize(StageArchive& archive);

  SlotList<CharacterState, &CharacterState::memberSlot> members;
  SlotList<CharacterState, &CharacterState::drivenSlot> driven;  // stage-driven and awake
  /// Characters that user code updates, and that it has not updated since something near them moved.
  SlotList<CharacterState, &CharacterState::outdatedSlot> outdated;
  // Buffers that all updates share. No update can start within another, because the stage is read-only meanwhile.
  Surroundings::Scratch scratch;
  std::vector<ContactReport> reports;

 private:
  Scene& mScene;
  std::shared_ptr<CharacterContactListener> mListener;
  std::weak_ptr<WorldState> mListenersWorld;
  std::vector<CharacterState*> mInOrder;
  std::vector<std::shared_ptr<CharacterState>> mOwing;
  std::vector<std::shared_ptr<CharacterState>> mDelivering;
  std::vector<std::shared_ptr<CharacterState>> mLost;
  std::uint32_t mSimulatedTick = 0;
  bool mAwaitsListener = false;  // saved with a listener, so setting one after loading must wake no character
  bool mShutDown = false;
};

}  // namespace DaliDynamics::Internal
