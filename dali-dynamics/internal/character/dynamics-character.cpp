#include <dali-dynamics/internal/character/character-service.h>
#include <dali-dynamics/public-api/dynamics-character-config.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::CharacterState;
using Internal::Node;

namespace {

CharacterState& ReadCharacter(const char* name, const BaseHandle& handle) {
  return Call(name).Get<CharacterState>(handle);
}

}  // namespace

DynamicsCharacter Actor::EnableCharacter(DynamicsCharacterConfig config) const {
  const Change call("Actor::EnableCharacter");
  Node& node = call.Edit<Node>(*this);
  const auto& source = call.Get<Internal::CharacterConfigState>(config, "config");
  if (auto* present = node.Find<CharacterState>()) {
    return present->CharacterHandle();
  }
  if (node.Find<Internal::BodyState>() != nullptr) {
    call.Refuse("the actor has a body, and a character brings its own; call DisableDynamics first");
  }
  const auto character = std::make_shared<CharacterState>(source);
  node.Attach(character);
  return Internal::MakeHandle<DynamicsCharacter>(character);
}

void Actor::DisableCharacter() const {
  const Change call("Actor::DisableCharacter");
  const auto node = Share(call.Edit<Node>(*this));  // the character's slots may hold the last handle
  if (auto* character = node->Find<CharacterState>()) {
    node->Detach(*character);
  }
}

DynamicsCharacter Actor::GetCharacter() const {
  return Internal::HandleTo<DynamicsCharacter>(Call("Actor::GetCharacter").Get<Node>(*this).Find<CharacterState>());
}

CharacterId DynamicsCharacter::GetId() const {
  return Internal::ToCharacterId(ReadCharacter("DynamicsCharacter::GetId", *this).id);
}

Actor DynamicsCharacter::GetActor() const {
  return Internal::HandleTo<Actor>(ReadCharacter("DynamicsCharacter::GetActor", *this).GetNode());
}

DynamicsBody DynamicsCharacter::GetBody() const { return ReadCharacter("DynamicsCharacter::GetBody", *this).Handle(); }

bool DynamicsCharacter::SetShape(DynamicsShape shape, const QueryFilter& filter) const {
  const Change call("DynamicsCharacter::SetShape");
  const auto character = Share(call.Edit<CharacterState>(*this));  // the filter may drop the last handle
  const Internal::ShapeChoice choice = Internal::ChooseConvexShape(call, shape);
  Internal::WorldState* world = character->GetWorld();
  if (world == nullptr || choice == character->GetShapeChoice()) {
    character->SettingsState::SetShapeChoice(call, choice);
    return true;
  }
  const Internal::StageContext::ReadOnly readOnly(world->GetScene());
  world->PrepareQueries();
  return character->TryShape(choice, filter);
}

void DynamicsCharacter::SetLinearVelocity(const Vector3& velocity) const {
  const Change call("DynamicsCharacter::SetLinearVelocity");
  call.Edit<CharacterState>(*this).SetWholeVelocity(call.Within("velocity", velocity, Limits::SPEED));
}

Vector3 DynamicsCharacter::GetLinearVelocity() const {
  return ReadCharacter("DynamicsCharacter::GetLinearVelocity", *this).GetWholeVelocity();
}

Vector3 DynamicsCharacter::GetCurrentLinearVelocity() const {
  return ReadCharacter("DynamicsCharacter::GetCurrentLinearVelocity", *this).actualVelocity;
}

void DynamicsCharacter::Walk(const Vector3& velocity) const {
  const Change call("DynamicsCharacter::Walk");
  auto& character = call.Edit<CharacterState>(*this);
  call.Within("velocity", velocity, Limits::SPEED);
  character.SetDriven(true);
  if (std::exchange(character.gait.walk, velocity) != velocity) {
    character.Rouse();
  }
}

Vector3 DynamicsCharacter::GetWalkVelocity() const {
  return ReadCharacter("DynamicsCharacter::GetWalkVelocity", *this).gait.walk;
}

void DynamicsCharacter::Jump(float speed) const {
  const Change call("DynamicsCharacter::Jump");
  auto& character = call.Edit<CharacterState>(*this);
  call.InRange("speed", speed, 0, Limits::SPEED);
  character.SetDriven(true);
  character.gait.Jump(speed);
  character.Rouse();
}

void DynamicsCharacter::CutJump(float share) const {
  const Change call("DynamicsCharacter::CutJump");
  auto& character = call.Edit<CharacterState>(*this);
  character.gait.CutJump(call.Share("share", share), character.GetUp());
}

void DynamicsCharacter::KnockBack(const Vector3& velocity) const {
  const Change call("DynamicsCharacter::KnockBack");
  auto& character = call.Edit<CharacterState>(*this);
  call.Within("velocity", velocity, Limits::SPEED);
  character.SetDriven(true);
  character.gait.KnockBack(velocity, character.GetUp());
  character.Rouse();
}

bool DynamicsCharacter::DropThrough() const {
  const Change call("DynamicsCharacter::DropThrough");
  return call.Edit<CharacterState>(*this).DropThrough();
}

bool DynamicsCharacter::IsDrivenByStage() const {
  return ReadCharacter("DynamicsCharacter::IsDrivenByStage", *this).IsDrivenByStage();
}

void DynamicsCharacter::StopDriving() const {
  Change("DynamicsCharacter::StopDriving").Edit<CharacterState>(*this).SetDriven(false);
}

bool DynamicsCharacter::IsSleeping() const {
  const auto& character = ReadCharacter("DynamicsCharacter::IsSleeping", *this);
  return character.IsDrivenByStage() && character.GetWorld() != nullptr && character.drivenSlot == Internal::NOT_LISTED;
}

void DynamicsCharacter::WakeUp() const { Change("DynamicsCharacter::WakeUp").Edit<CharacterState>(*this).Rouse(); }

DynamicsCharacter::GroundState DynamicsCharacter::GetGroundState() const {
  return ReadCharacter("DynamicsCharacter::GetGroundState", *this).GetGround().state;
}

Vector3 DynamicsCharacter::GetGroundNormal() const {
  return ReadCharacter("DynamicsCharacter::GetGroundNormal", *this).GetGround().normal;
}

Vector3 DynamicsCharacter::GetGroundVelocity() const {
  return ReadCharacter("DynamicsCharacter::GetGroundVelocity", *this).GetGround().velocity;
}

Actor DynamicsCharacter::GetGroundActor() const {
  const auto& character = ReadCharacter("DynamicsCharacter::GetGroundActor", *this);
  const Internal::WorldState* world = character.GetWorld();
  const Internal::BodyState* ground = world != nullptr ? world->FindBody(character.GetGround().body) : nullptr;
  return Internal::HandleTo<Actor>(ground != nullptr ? ground->GetActor() : nullptr);
}

std::vector<CharacterContact> DynamicsCharacter::GetContacts() const {
  const auto contacts = ReadCharacter("DynamicsCharacter::GetContacts", *this).GetContacts();
  return {contacts.begin(), contacts.end()};
}

Signal<void(DynamicsCharacter, CharacterContact)>& DynamicsCharacter::SignalContactAdded() const {
  return ReadCharacter("DynamicsCharacter::SignalContactAdded", *this).queue.signalAdded;
}

Signal<void(DynamicsCharacter, CharacterContact)>& DynamicsCharacter::SignalContactPersisted() const {
  return ReadCharacter("DynamicsCharacter::SignalContactPersisted", *this).queue.signalPersisted;
}

Signal<void(DynamicsCharacter, CharacterContactKey)>& DynamicsCharacter::SignalContactRemoved() const {
  return ReadCharacter("DynamicsCharacter::SignalContactRemoved", *this).queue.signalRemoved;
}

}  // namespace DaliDynamics
