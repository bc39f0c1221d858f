#pragma once

#include <dali-dynamics/internal/character/character-state.h>

namespace DaliDynamics::Internal {

/// A stage's characters: it updates those that the stage drives, and delivers what their updates owe.
class CharacterService final : public StageService {
 public:
  static constexpr Kind KIND = CHARACTERS;

  explicit CharacterService(Scene& scene) : mScene(scene) {}

  Scene& GetScene() const { return mScene; }
  /// Null for any world but the one that it was set on.
  const std::shared_ptr<CharacterContactListener>& GetListener(const WorldState& world) const;
  void SetListener(WorldState& world, std::shared_ptr<CharacterContactListener> listener);
  UpdateTime GetUpdateTime(const WorldState& world) const;

  void Discharge(CharacterState& character);
  void NoteLost(CharacterState& character);
  /// Has the tick's signals include those of the character.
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
  SlotList<CharacterState, &CharacterState::drivenSlot> driven;  // and awake
  SlotList<CharacterState, &CharacterState::outdatedSlot>
      outdated;  // by hand, and not updated since something near moved
  // One update's work. None can start within another, since the stage is read-only then.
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
  bool mAwaitsListener = false;  // it was saved with one, so getting that back must wake nobody
  bool mShutDown = false;
};

}  // namespace DaliDynamics::Internal
