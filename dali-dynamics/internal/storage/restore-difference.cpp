#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/character/character-service.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/storage/restore-difference.h>

namespace DaliDynamics::Internal {

RestoreDifference::RestoreDifference(Scene& scene, const Inventory& present, const Inventory& coming)
    : mScene(scene), mComing(coming), mWorld(present.world) {
  if (mWorld) {
    mEnds = mWorld->contacts.EndAllPairs(mWorld->engine);
  }
  std::unordered_set<const CharacterState*> seen;
  for (const Inventory* inventory : {&present, &coming}) {
    for (const BodyState::EventRef& body : inventory->bodies) {
      CharacterState* character = CharacterState::Of(*body);
      // A character that is on another stage keeps its contacts here. They end in the usual way when it leaves that
      // stage.
      if (character != nullptr && seen.insert(character).second) {
        mCharacters.push_back(
            {Share(*character), inventory == &present ? character->TakeContacts() : std::vector<CharacterContact>()});
      }
    }
  }
  mAsleep.reserve(coming.bodies.size());
  for (const BodyState::EventRef& body : coming.bodies) {
    mAsleep.push_back(body->reportedAsleep);
  }
  for (const Inventory::BehaviorEntry& entry : coming.behaviors) {
    if (entry.kind == Inventory::BehaviorKind::SCROLLER) {
      mScrolled.emplace_back(Share(entry.As<ScrollerState>()), entry.As<ScrollerState>().GetTickPosition());
    }
  }
}

void RestoreDifference::EmitPairs() {
  Events starts = mComing.world ? mComing.world->contacts.ListStarts(mComing.world->engine) : Events();
  if (mWorld == mComing.world) {
    ContactProcessor::DropMatches(mEnds, starts);
  }
  Sort(mEnds, {}, &ContactProcessor::Event::ids);
  Sort(starts, {}, &ContactProcessor::Event::ids);
  if (mWorld) {
    mWorld->contacts.EmitPhase(mScene, mWorld->Handle(), mWorld->contacts.signalEnd, mEnds);
  }
  if (const std::shared_ptr<WorldState>& world = mComing.world) {
    world->contacts.EmitPhase(mScene, world->Handle(), world->contacts.signalStart, starts);
  }
}

void RestoreDifference::EmitDifferences() {
  // All differences are computed before the first slot runs, since a slot may change anything.
  const auto listener = mComing.world ? mScene.Use<CharacterService>().GetListener(*mComing.world) : nullptr;
  for (const CharacterTouches& before : mCharacters) {
    before.character->QueueDifferences(before.contacts, mScene, listener);
  }
  for (const auto& [scroller, position] : mScrolled) {
    if (scroller->GetTickPosition() != position) {
      scroller->AnnounceScrolled(mScene);
    }
  }
  std::vector<std::pair<BodyState*, bool>> sleepChanges;
  for (std::size_t at = 0; at < mAsleep.size(); ++at) {
    if (BodyState& body = *mComing.bodies[at]; body.reportedAsleep != mAsleep[at] && body.FindExtras() != nullptr) {
      sleepChanges.emplace_back(&body, body.reportedAsleep);
    }
  }
  EmitPairs();
  for (const auto& change : sleepChanges) {
    mScene.Guard([&change] { change.first->FindExtras()->signalSleep.Emit(change.first->Handle(), change.second); });
  }
}

}  // namespace DaliDynamics::Internal
