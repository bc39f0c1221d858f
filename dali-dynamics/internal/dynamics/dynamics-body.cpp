#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics {

using Internal::BodyState;
using Internal::Call;
using Internal::Change;
using Internal::Node;
using Internal::Push;

namespace {

Push AtCentre(const Vector3& linear) { return {linear, {}, {}, {}, {}}; }
Push AtPoint(const Vector3& linear, const Vector3& point) { return {linear, {}, linear, {}, point}; }
Push Twisting(const Vector3& angular) { return {{}, angular, {}, {}, {}}; }

}  // namespace

DynamicsBody Actor::EnableDynamics(DynamicsBodyConfig config) const {
  const Change call("Actor::EnableDynamics");
  Node& node = call.Edit<Node>(*this);
  const auto& source = call.Get<Internal::BodyConfigState>(config, "config");
  if (auto* present = node.Find<BodyState>()) {
    return present->Handle();
  }
  if (node.FindAttachment(Internal::Attachment::Kind::CHARACTER) != nullptr) {
    call.Refuse("the actor is a character, which has a body already; call DisableCharacter first");
  }
  if (node.GetScene() != nullptr) {
    node.GetScene()->RequireBodyCapacity(call, 1);
  }
  source.GetShapeChoice().RequireFitFor(call, source.GetSettings());
  const auto body = std::make_shared<BodyState>(source);
  body->SettingsState::SetShapeChoice(call, source.GetShapeChoice().ResolveFor(call, &node));
  if (source.type == DynamicsBodyConfig::SOFT) {
    body->BecomeSoft(call, source.soft, node);
  }
  node.Attach(body);
  return Internal::MakeHandle<DynamicsBody>(body);
}

void Actor::DisableDynamics() const {
  const Change call("Actor::DisableDynamics");
  const auto node = Share(call.Edit<Node>(*this));  // the body's slots may hold the last handle
  if (auto* body = node->Find<BodyState>()) {
    node->Detach(*body);
  }
}

DynamicsBody Actor::GetDynamicsBody() const {
  return Internal::MakeHandle<DynamicsBody>(
      Call("Actor::GetDynamicsBody").Get<Node>(*this).ShareAttachment<BodyState>());
}

BodyId DynamicsBody::GetId() const { return Call("DynamicsBody::GetId").Get<BodyState>(*this).id; }

DynamicsBodyConfig::BodyType DynamicsBody::GetType() const {
  const bool soft = Call("DynamicsBody::GetType").Get<BodyState>(*this).IsSoftBody();
  return soft ? DynamicsBodyConfig::SOFT : DynamicsBodyConfig::RIGID;
}

Actor DynamicsBody::GetActor() const {
  return Internal::HandleTo<Actor>(Call("DynamicsBody::GetActor").Get<BodyState>(*this).GetActor());
}

bool DynamicsBody::IsInWorld() const {
  return Call("DynamicsBody::IsInWorld").Get<BodyState>(*this).GetWorld() != nullptr;
}

void DynamicsBody::SetLinearVelocity(const Vector3& velocity) const {
  const Change call("DynamicsBody::SetLinearVelocity");
  call.Edit<BodyState>(*this).SetMotion(call.Within("velocity", velocity, Limits::SPEED), std::nullopt);
}

Vector3 DynamicsBody::GetCurrentLinearVelocity() const {
  auto& body = Call("DynamicsBody::GetCurrentLinearVelocity").Get<BodyState>(*this);
  return body.Flushed().GetLinearVelocity();
}

void DynamicsBody::SetAngularVelocity(const Vector3& velocity) const {
  const Change call("DynamicsBody::SetAngularVelocity");
  call.Edit<BodyState>(*this).SetMotion(std::nullopt, call.Within("velocity", velocity, Limits::ANGULAR_SPEED));
}

Vector3 DynamicsBody::GetCurrentAngularVelocity() const {
  auto& body = Call("DynamicsBody::GetCurrentAngularVelocity").Get<BodyState>(*this);
  return body.Flushed().GetAngularVelocity();
}

void DynamicsBody::ApplyImpulse(const Vector3& impulse) const {
  const Change call("DynamicsBody::ApplyImpulse");
  call.Edit<BodyState>(*this).GiveImpulse(AtCentre(call.Within("impulse", impulse, Limits::FORCE)));
}

void DynamicsBody::ApplyImpulse(const Vector3& impulse, const Vector3& point) const {
  const Change call("DynamicsBody::ApplyImpulse");
  call.Edit<BodyState>(*this).GiveImpulse(
      AtPoint(call.Within("impulse", impulse, Limits::FORCE), call.Point("point", point)));
}

void DynamicsBody::ApplyAngularImpulse(const Vector3& impulse) const {
  const Change call("DynamicsBody::ApplyAngularImpulse");
  call.Edit<BodyState>(*this).GiveImpulse(Twisting(call.Within("impulse", impulse, Limits::FORCE)));
}

void DynamicsBody::ApplyForce(const Vector3& force) const {
  const Change call("DynamicsBody::ApplyForce");
  call.Edit<BodyState>(*this).GiveForce(AtCentre(call.Within("force", force, Limits::FORCE)));
}

void DynamicsBody::ApplyForce(const Vector3& force, const Vector3& point) const {
  const Change call("DynamicsBody::ApplyForce");
  call.Edit<BodyState>(*this).GiveForce(
      AtPoint(call.Within("force", force, Limits::FORCE), call.Point("point", point)));
}

void DynamicsBody::ApplyTorque(const Vector3& torque) const {
  const Change call("DynamicsBody::ApplyTorque");
  call.Edit<BodyState>(*this).GiveForce(Twisting(call.Within("torque", torque, Limits::FORCE)));
}

bool DynamicsBody::IsSleeping() const {
  return Call("DynamicsBody::IsSleeping").Get<BodyState>(*this).Flushed().IsSleeping();
}

void DynamicsBody::WakeUp() const { Change("DynamicsBody::WakeUp").Edit<BodyState>(*this).WakeUp(); }

std::vector<DynamicsCollision> DynamicsBody::GetContacts() const {
  auto& body = Call("DynamicsBody::GetContacts").Get<BodyState>(*this);
  Internal::WorldState* world = body.GetWorld();
  if (world == nullptr) {
    return {};
  }
  world->Flush();
  world->engine.ApplyChanges();
  if (!body.IsInWorld()) {
    return {};
  }
  return world->contacts.DescribeContacts(world->engine, body.GetIndex());
}

void DynamicsBody::SetContactModifier(Internal::ContactModifier modifier) const {
  const Change call("DynamicsBody::SetContactModifier");
  call.Edit<BodyState>(*this).SetContactModifier(call, std::move(modifier));
}

Internal::ContactModifier DynamicsBody::GetContactModifier() const {
  const BodyState::Extras* extras = Call("DynamicsBody::GetContactModifier").Get<BodyState>(*this).FindExtras();
  return extras != nullptr ? extras->contactModifier : nullptr;
}

Signal<void(DynamicsBody, DynamicsCollision)>& DynamicsBody::SignalCollision() const {
  return Call("DynamicsBody::SignalCollision").Get<BodyState>(*this).EditExtras().signalCollision;
}

Signal<void(DynamicsBody, bool)>& DynamicsBody::SignalSleep() const {
  return Call("DynamicsBody::SignalSleep").Get<BodyState>(*this).EditExtras().signalSleep;
}

}  // namespace DaliDynamics
