#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/character/character-service.h>
#include <dali-dynamics/internal/dynamics/collision-access.h>
#include <dali-dynamics/internal/dynamics/tuning.h>
#include <dali-dynamics/internal/storage/told.h>

#include <set>

namespace DaliDynamics::Internal {

Keeper::Told::Told(Scene& scene, const Roster& present, const Roster& coming)
    : mScene(scene), mComing(coming), mWorld(present.world) {
  if (mWorld) {
    TakePairs();
  }
  std::unordered_set<const CharacterState*> seen;
  for (const Roster* roster : {&present, &coming}) {
    for (const Roster::BodyEntry& entry : roster->bodies) {
      CharacterState* character = CharacterState::Of(*entry.body);
      // One that is on another stage now leaves that as it always would.
      if (character != nullptr && seen.insert(character).second) {
        mCharacters.push_back({Share(*character), roster == &present ? std::exchange(character->mContacts, {})
                                                                     : std::vector<CharacterContact>()});
      }
    }
  }
  mAsleep.reserve(coming.bodies.size());
  for (const Roster::BodyEntry& entry : coming.bodies) {
    mAsleep.push_back(entry.body->reportedAsleep);
  }
  for (const Roster::BehaviorEntry& entry : coming.behaviors) {
    if (entry.kind == Roster::BehaviorKind::SCROLLER) {
      mScrolled.emplace_back(Share(entry.As<ScrollerState>()), entry.As<ScrollerState>().mShown.Get().x);
    }
  }
}

void Keeper::Told::TakePairs() {
  mWorld->engine.RemovePairs();
  mEnds = std::exchange(mWorld->contacts.mInterruptions, {});
}

Told::Events Keeper::Told::ListStarts() const {
  const ContactProcessor& contacts = mComing.world->contacts;
  std::vector<PairReport> reports;
  mComing.world->engine.ListContacts(reports);
  Events starts;
  for (const PairReport& pair : reports) {
    if (contacts.IsHeard(pair)) {
      starts.push_back(contacts.MakeEvent(pair));
    }
  }
  for (const ContactProcessor::Event& end : contacts.mInterruptions) {
    starts.push_back({end.ids,
                      CollisionAccess::WithPush(end.collision, FAINTEST_IMPULSE, FAINTEST_IMPULSE * contacts.mTickRate),
                      BodyState::Ticket(*end.a), BodyState::Ticket(*end.b)});
  }
  return starts;
}

void Keeper::Told::EmitPairs() {
  Events starts = mComing.world ? ListStarts() : Events();
  if (mWorld == mComing.world) {
    // By the bodies, since one id may stand for two of them, before and after.
    const auto keyOf = [](const ContactProcessor::Event& event) {
      return std::pair(std::min(&*event.a, &*event.b, std::less()), std::max(&*event.a, &*event.b, std::less()));
    };
    std::set<std::pair<BodyState*, BodyState*>> unmatched;
    for (const ContactProcessor::Event& end : mEnds) {
      unmatched.insert(keyOf(end));
    }
    std::erase_if(starts, [&](const auto& start) { return unmatched.erase(keyOf(start)) > 0; });
    std::erase_if(mEnds, [&](const auto& end) { return !unmatched.contains(keyOf(end)); });
  }
  std::ranges::sort(mEnds, {}, &ContactProcessor::Event::ids);
  std::ranges::sort(starts, {}, &ContactProcessor::Event::ids);
  if (mWorld) {
    mWorld->contacts.EmitPhase(mScene, mWorld->Handle(), mWorld->contacts.signalEnd, mEnds);
  }
  if (const std::shared_ptr<WorldState>& world = mComing.world) {
    world->contacts.EmitPhase(mScene, world->Handle(), world->contacts.signalStart, starts);
  }
}

void Keeper::Told::QueueCharacterEvents(const CharacterTouches& before,
                                        const std::shared_ptr<CharacterContactListener>& listener) {
  CharacterState& character = *before.character;
  std::vector<ContactReport> added;
  for (const CharacterContact& contact : character.mContacts) {
    if (!std::ranges::binary_search(before.contacts, contact.key, {}, &CharacterContact::key)) {
      added.push_back({contact, {}, true});
    }
  }
  for (ContactReport& report : std::span(added).first(listener ? added.size() : 0)) {
    const StageContext::ReadOnly readOnly(mScene);
    mScene.Guard([&] { listener->ContactAdded(ToCharacterId(character.id), report.contact, report.settings); });
  }
  character.queue.Add(added, before.contacts, character.mContacts, listener);
  mScene.Use<CharacterService>().DeliverLater(character);
}

void Keeper::Told::EmitDifferences() {
  // All is worked out before the first slot runs, since that may change anything.
  const auto listener = mComing.world ? mScene.Use<CharacterService>().GetListener(*mComing.world) : nullptr;
  for (const CharacterTouches& before : mCharacters) {
    QueueCharacterEvents(before, listener);
  }
  for (const auto& [scroller, position] : mScrolled) {
    if (scroller->mShown.Get().x != position) {
      scroller->AnnounceScrolled(mScene);
    }
  }
  std::vector<std::pair<BodyState*, bool>> sleepChanges;
  for (std::size_t at = 0; at < mAsleep.size(); ++at) {
    if (BodyState& body = *mComing.bodies[at].body;
        body.reportedAsleep != mAsleep[at] && body.FindExtras() != nullptr) {
      sleepChanges.emplace_back(&body, body.reportedAsleep);
    }
  }
  EmitPairs();
  for (const auto& change : sleepChanges) {
    mScene.Guard([&change] { change.first->FindExtras()->signalSleep.Emit(change.first->Handle(), change.second); });
  }
}

}  // namespace DaliDynamics::Internal
