#include <dali-dynamics/internal/character/character-service.h>
#include <dali-dynamics/internal/character/tuning.h>
#include <dali-dynamics/internal/common/dispose.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {

const std::shared_ptr<CharacterContactListener>& CharacterService::GetListener(const WorldState& world) const {
  static const std::shared_ptr<CharacterContactListener> NOBODY;
  return mListener && mListenersWorld.lock().get() == &world ? mListener : NOBODY;
}

void CharacterService::SetListener(WorldState& world, std::shared_ptr<CharacterContactListener> listener) {
  mListenersWorld = Share(world);
  if (listener != mListener) {
    std::swap(mListener, listener);
    if (!std::exchange(mAwaitsListener, false)) {
      members.ForEach([](CharacterState& character) { character.Rouse(); });
    }
  }
}

UpdateTime CharacterService::GetUpdateTime(const WorldState& world) const {
  if (!world.IsTicking()) {
    return UpdateTime::BETWEEN_FRAMES;
  }
  return mSimulatedTick == mScene.GetTime().tick ? UpdateTime::AFTER_BODIES : UpdateTime::BEFORE_BODIES;
}

void CharacterService::RemoveMember(CharacterState& character) {
  members.Remove(character);
  driven.Remove(character);
  outdated.Remove(character);
  DeliverLater(character);
}

void CharacterService::NoteLost(CharacterState& character) {
  driven.Remove(character);
  mLost.push_back(Share(character));
  mScene.RequestFrame();
}

void CharacterService::DeliverLater(CharacterState& character) {
  if (!mShutDown && !character.queue.Empty() && !std::exchange(character.owesEvents, true)) {
    mOwing.push_back(Share(character));
    mScene.RequestFrame();
  }
}

void CharacterService::Simulate(float seconds) {
  mSimulatedTick = mScene.GetTime().tick;
  WorldState* world = FindWorld(mScene);
  // A world that a signal's slot has just created is not simulated until the next tick.
  if (world == nullptr || driven.Empty() || !world->IsTicking()) {
    return;
  }
  mInOrder.clear();
  driven.ForEach([this](CharacterState& character) { mInOrder.push_back(&character); });
  Sort(mInOrder, {}, &CharacterState::id);
  const StageContext::ReadOnly readOnly(mScene);
  for (CharacterState* character : mInOrder) {
    world->Flush();
    if (const std::exception_ptr error = character->UpdateByStage(seconds)) {
      mScene.Guard([&error] { std::rethrow_exception(error); });
    }
    DeliverLater(*character);
    if (character->stillSeconds >= TIME_TO_SLEEP && world->config.sleepEnabled) {
      driven.Remove(*character);
    }
  }
}

void CharacterService::Emit() {
  while (!mOwing.empty()) {
    std::swap(mOwing, mDelivering);
    Sort(mDelivering, {}, [](const auto& character) { return character->id; });
    for (const auto& character : mDelivering) {
      mScene.Guard([&] { character->queue.DeliverRemovals(ToCharacterId(character->id)); });
      mScene.Guard([&] { character->queue.EmitSignals(MakeHandle<DynamicsCharacter>(character)); });
      character->owesEvents = false;
      if (character->GetNode() == nullptr && character->queue.Empty()) {
        character->RetireSlots();
      }
    }
    mDelivering.clear();
  }
  for (const auto& character : std::exchange(mLost, {})) {
    if (WorldState* world = character->GetWorld()) {
      mScene.Guard([&] { world->notices.signalBodyLost.Emit(world->Handle(), character->Handle()); });
    }
  }
}

// The touches that an outdated character reported are dropped once it has gone a whole frame without an update.
void CharacterService::EndFrame() {
  outdated.Sweep([](CharacterState& character) {
    if (character.outdatedFrames++ == 0) {
      return true;
    }
    character.outdatedFrames = 0;
    character.GetWorld()->engine.SetCharacterTouches(character.GetIndex(), {});
    return false;
  });
}

void CharacterService::ListAwakeActors(std::vector<Actor>& actors) const {
  driven.ForEach([&actors](const CharacterState& character) { actors.push_back(character.GetNode()->Handle()); });
}

void CharacterService::HashState(StateHash& hash) const {
  std::uint64_t sum = 0;
  members.ForEach([&sum](const CharacterState& character) {
    StateHash own;
    character.HashState(own);
    sum += own.Value();
  });
  if (sum != 0) {
    hash.Add(sum);
  }
}

void CharacterService::OnWorldRetired() {
  const std::shared_ptr<WorldState> world = mListenersWorld.lock();
  if (!world || !world->IsOpen()) {
    const auto dropped = std::exchange(mListener, nullptr);  // its destructor may call back into the library
  }
}

void CharacterService::Shutdown() {
  mShutDown = true;
  Dispose(std::move(mListener));
  mLost.clear();
  for (const auto& character : std::exchange(mOwing, {})) {
    character->owesEvents = false;
    character->queue.DisconnectSlots();
  }
}

void CharacterService::Serialize(StageArchive& archive) {
  const WorldState* world = FindWorld(mScene);
  const auto serializeList = [&](Key key, auto& list) {
    std::vector<std::weak_ptr<CharacterState>> characters;
    list.ForEach([&characters](CharacterState& character) { characters.emplace_back(Share(character)); });
    archive.Links(key, characters);
    if (archive.IsLoading()) {
      list.Drain([](const CharacterState&) {});
      for (const auto& link : characters) {
        archive.Require(!link.expired() && link.lock()->GetWorld() != nullptr, key,
                        "name one that is not in the world");
        list.Add(*link.lock());
      }
    }
  };
  archive.Group("characters", [&] {
    serializeList("awake", driven);
    serializeList("outdated", outdated);
    archive.Count("simulatedTick", mSimulatedTick);
    bool listened = mAwaitsListener || (archive.IsFile() && world != nullptr && GetListener(*world));
    archive.Flag("hadListener", listened);
    mAwaitsListener = archive.IsLoading() ? listened : mAwaitsListener;
  });
  if (archive.Copies(mListener)) {
    archive.Copies(mListenersWorld);
  } else if (world != nullptr && GetListener(*world)) {
    archive.Omit("the character contact listener");
  }
}

}  // namespace DaliDynamics::Internal
