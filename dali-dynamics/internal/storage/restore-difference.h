#pragma once

#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/character/character-state.h>
#include <dali-dynamics/internal/storage/inventory.h>

namespace DaliDynamics::Internal {

/// What slots have been told of a stage that is about to be restored, so that they can be told what differs.
class RestoreDifference {
 public:
  /// Takes all contacts out of the stage. `coming` is the snapshot's inventory.
  RestoreDifference(Scene& scene, const Inventory& present, const Inventory& coming);

  /// Once the stage is restored.
  void EmitDifferences();

 private:
  using Events = std::vector<ContactProcessor::Event>;

  struct CharacterTouches {
    std::shared_ptr<CharacterState> character;
    std::vector<CharacterContact> contacts;
  };

  void EmitPairs();

  Scene& mScene;
  const Inventory& mComing;
  std::shared_ptr<WorldState> mWorld;  // as it was
  Events mEnds;                        // of all pairs that touched
  std::vector<CharacterTouches> mCharacters;
  std::vector<bool> mAsleep;  // for each of the coming bodies
  std::vector<std::pair<std::shared_ptr<ScrollerState>, float>> mScrolled;
};

}  // namespace DaliDynamics::Internal
