#pragma once

#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/character/character-state.h>
#include <dali-dynamics/internal/storage/roster.h>

namespace DaliDynamics::Internal {

/// What slots have been told of a stage that is about to be restored, so that they can be told what differs.
class Keeper::Told {
 public:
  /// Takes all contacts out of the stage. `coming` is the snapshot's roster.
  Told(Scene& scene, const Roster& present, const Roster& coming);

  /// Once the stage is restored.
  void EmitDifferences();

 private:
  using Events = std::vector<ContactProcessor::Event>;

  struct CharacterTouches {
    std::shared_ptr<CharacterState> character;
    std::vector<CharacterContact> contacts;
  };

  void TakePairs();
  /// Of the pairs whose start slots would have heard by now.
  Events ListStarts() const;
  void QueueCharacterEvents(const CharacterTouches& before, const std::shared_ptr<CharacterContactListener>& listener);
  void EmitPairs();

  Scene& mScene;
  const Roster& mComing;
  std::shared_ptr<WorldState> mWorld;  // as it was
  Events mEnds;                        // of all pairs that touched
  std::vector<CharacterTouches> mCharacters;
  std::vector<bool> mAsleep;  // for each of the coming bodies
  std::vector<std::pair<std::shared_ptr<ScrollerState>, float>> mScrolled;
};

}  // namespace DaliDynamics::Internal
