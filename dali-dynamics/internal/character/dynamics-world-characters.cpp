#include <dali-dynamics/internal/character/character-service.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::CharacterService;
using Internal::CharacterState;
using Internal::WorldState;

namespace {

constexpr float LONGEST_UPDATE = 1000;  // s

template <typename Update>
void RunCharacterUpdate(const Change& call, const DynamicsWorld& handle, const DynamicsCharacter& character,
                        const Update& update) {
  // The user's code may drop every other handle.
  const auto world = Share(call.Edit<WorldState>(handle));
  auto& state = call.Get<CharacterState>(character, "character");
  if (!world->IsOpen() || state.GetWorld() == nullptr) {
    return;
  }
  if (state.GetWorld() != world.get()) {
    call.Refuse("character is in another world; it must be in this one");
  }
  const auto scene = Share(world->GetScene());
  const CharacterId id = Internal::ToCharacterId(state.id);
  // Removals that are still queued, from the stage's update or from an enclosing one, must reach the listener before
  // this update's contacts.
  state.queue.DeliverRemovals(id);
  if (state.GetWorld() != world.get()) {
    return;
  }

  CharacterService& service = *state.GetService();
  std::exception_ptr error;
  {
    const Internal::StageContext::ReadOnly readOnly(*scene);
    world->PrepareQueries();
    error = update(state);
  }
  try {
    state.queue.DeliverRemovals(id);
  } catch (...) {
    service.DeliverLater(state);
    throw;
  }
  try {
    state.queue.EmitSignals(character);
  } catch (...) {
    error = error ? error : std::current_exception();
  }
  if (error) {
    std::rethrow_exception(error);
  }
}

}  // namespace

void DynamicsWorld::SetCharacterContactListener(std::shared_ptr<CharacterContactListener> listener) const {
  const Change call("DynamicsWorld::SetCharacterContactListener");
  auto& world = call.Edit<WorldState>(*this);
  if (world.IsOpen()) {
    world.GetScene().Use<CharacterService>().SetListener(world, std::move(listener));
  }
}

std::shared_ptr<CharacterContactListener> DynamicsWorld::GetCharacterContactListener() const {
  const auto& world = Call("DynamicsWorld::GetCharacterContactListener").Get<WorldState>(*this);
  const auto* service = world.IsOpen() ? world.GetScene().Find<CharacterService>() : nullptr;
  return service != nullptr ? service->GetListener(world) : nullptr;
}

void DynamicsWorld::UpdateCharacter(DynamicsCharacter character, float seconds, const QueryFilter& filter) const {
  const Change call("DynamicsWorld::UpdateCharacter");
  call.InRange("seconds", seconds, 0, LONGEST_UPDATE);
  RunCharacterUpdate(call, *this, character,
                     [&](CharacterState& state) { return state.UpdateByHand(seconds, filter); });
}

void DynamicsWorld::RefreshCharacterContacts(DynamicsCharacter character, const QueryFilter& filter) const {
  const Change call("DynamicsWorld::RefreshCharacterContacts");
  RunCharacterUpdate(call, *this, character, [&](CharacterState& state) { return state.RefreshContacts(filter); });
}

DynamicsCharacter DynamicsWorld::FindCharacter(CharacterId id) const {
  auto* body = Call("DynamicsWorld::FindCharacter").Get<WorldState>(*this).FindBody(static_cast<BodyId>(id));
  return Internal::HandleTo<DynamicsCharacter>(body != nullptr ? CharacterState::Of(*body) : nullptr);
}

}  // namespace DaliDynamics
