#pragma once

#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/character/character-state.h>
#include <dali-dynamics/internal/storage/inventory.h>

namespace DaliDynamics::Internal {

/// Records what signals have reported about a stage that is about to be restored, so that the differences can be
/// signalled afterwards.
class RestoreDifference {
 public:
  /// Takes all contacts out of the stage. `coming` is the snapshot's inventory.
  RestoreDifference(Scene& scene, const Inventory& present, const Inventory& coming);

  /// Call once the stage is restored.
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
  std::shared_ptr<WorldState> mWorld;  // the world before the restore
  Events mEnds;                        // end events for all the pairs that touched
  std::vector<CharacterTouches> mCharacters;
  std::vector<bool> mAsleep;  // the last reported sleep state of each body in `mComing`
  std::vector<std::pair<std::shared_ptr<ScrollerState>, float>> mScrolled;
};

}  // namespace DaliDynamics::Internal
