#include <dali-dynamics/internal/character/character-settings.h>
#include <dali-dynamics/public-api/dynamics-character-config.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::CharacterConfigState;
using Internal::CharacterSettings;
using Internal::CharacterSettingsOwner;
using Internal::CollisionFilter;
using Internal::SettingsState;

namespace {

const CharacterSettings& ReadTraits(const char* name, const BaseHandle& handle) {
  return dynamic_cast<CharacterSettingsOwner&>(Call(name).Get<SettingsState>(handle)).traits;
}

template <typename Field, typename Value>
void WriteTrait(const Change& call, const BaseHandle& handle, Field CharacterSettings::* field, const Value& value) {
  auto& owner = dynamic_cast<CharacterSettingsOwner&>(call.Edit<SettingsState>(handle));
  if (std::exchange(owner.traits.*field, value) != value) {
    owner.OnTraitsChanged();
  }
}

const CollisionFilter& ReadCharacterFilter(const char* name, const BaseHandle& handle) {
  return Call(name).Get<SettingsState>(handle).GetSettings().filter;
}

template <typename Field>
void WriteCharacterFilter(const char* name, const BaseHandle& handle, Field CollisionFilter::* field, Field value) {
  const Change call(name);
  auto& state = call.Edit<SettingsState>(handle);
  CollisionFilter filter = state.GetSettings().filter;
  if (std::exchange(filter.*field, value) != value) {
    dynamic_cast<CharacterSettingsOwner&>(state).SetFilter(filter);
  }
}

bool IsOneConvexPart(const Internal::ShapeData& shape) {
  switch (shape.primitive.type) {
    case DynamicsShape::MESH:
      return false;
    case DynamicsShape::BULLET:
      return shape.convex;
    case DynamicsShape::POLYGON:
      return shape.convexParts.size() == 1;
    case DynamicsShape::COMPOUND:
      return shape.parts.size() == 1 && IsOneConvexPart(*Internal::Peek<Internal::ShapeData>(shape.parts[0].shape));
    default:
      return true;
  }
}

}  // namespace

CharacterConfigState::CharacterConfigState() {
  mSettings.kinematic = true;
  mSettings.elasticity = 0;
  SettingsState::SetShapeChoice(Call(""), {.shape = {}, .type = DynamicsShape::CAPSULE});
}

Internal::ShapeChoice Internal::ChooseConvexShape(const Call& call, const DynamicsShape& shape) {
  const auto& data = call.Get<ShapeData>(shape, "shape");
  if (!IsOneConvexPart(data)) {
    call.Refuse("shape is a mesh, a concave polygon or a compound of several parts; it must be convex");
  }
  return {.shape = shape, .type = data.primitive.type, .byType = false};
}

DynamicsCharacterConfig DynamicsCharacterConfig::New() {
  return Internal::MakeHandle<DynamicsCharacterConfig>(std::make_shared<CharacterConfigState>());
}

void DynamicsCharacterConfig::SetShape(DynamicsShape shape) const {
  const Call call("DynamicsCharacterConfig::SetShape");
  call.Get<SettingsState>(*this).SetShapeChoice(call, Internal::ChooseConvexShape(call, shape));
}

DynamicsShape DynamicsCharacterSettings::GetShape() const {
  const auto& state = Call("DynamicsCharacterSettings::GetShape").Get<SettingsState>(*this);
  const Internal::ShapeChoice& choice = state.GetShapeChoice();
  return choice.shape ? choice.shape : MakeShape(Internal::Primitive::Fit(choice.type, state.GetFitSize(), 0));
}

void DynamicsCharacterSettings::SetUp(const Vector3& up) const {
  const Change call("DynamicsCharacterSettings::SetUp");
  WriteTrait(call, *this, &CharacterSettings::up, call.Direction("up", up));
}

Vector3 DynamicsCharacterSettings::GetUp() const { return ReadTraits("DynamicsCharacterSettings::GetUp", *this).up; }

void DynamicsCharacterSettings::SetMaxSlope(Degree slope) const {
  const Change call("DynamicsCharacterSettings::SetMaxSlope");
  WriteTrait(call, *this, &CharacterSettings::maxSlopeDegrees, call.InRange("slope", slope.degree, 0, 90));
}

Degree DynamicsCharacterSettings::GetMaxSlope() const {
  return Degree(ReadTraits("DynamicsCharacterSettings::GetMaxSlope", *this).maxSlopeDegrees);
}

void DynamicsCharacterSettings::SetStepHeight(float height) const {
  const Change call("DynamicsCharacterSettings::SetStepHeight");
  WriteTrait(call, *this, &CharacterSettings::stepHeight, call.Length("height", height));
}

std::optional<float> DynamicsCharacterSettings::GetStepHeight() const {
  return ReadTraits("DynamicsCharacterSettings::GetStepHeight", *this).stepHeight;
}

void DynamicsCharacterSettings::SetStickDistance(float distance) const {
  const Change call("DynamicsCharacterSettings::SetStickDistance");
  WriteTrait(call, *this, &CharacterSettings::stickDistance, call.Length("distance", distance));
}

std::optional<float> DynamicsCharacterSettings::GetStickDistance() const {
  return ReadTraits("DynamicsCharacterSettings::GetStickDistance", *this).stickDistance;
}

void DynamicsCharacterSettings::SetMass(float mass) const {
  const Change call("DynamicsCharacterSettings::SetMass");
  WriteTrait(call, *this, &CharacterSettings::mass, call.InRange("mass", mass, 0, Limits::MASS));
}

float DynamicsCharacterSettings::GetMass() const {
  return ReadTraits("DynamicsCharacterSettings::GetMass", *this).mass;
}

void DynamicsCharacterSettings::SetStrength(float strength) const {
  const Change call("DynamicsCharacterSettings::SetStrength");
  WriteTrait(call, *this, &CharacterSettings::strength, call.InRange("strength", strength, 0, Limits::FORCE));
}

float DynamicsCharacterSettings::GetStrength() const {
  return ReadTraits("DynamicsCharacterSettings::GetStrength", *this).strength;
}

void DynamicsCharacterSettings::SetGravityScale(float scale) const {
  const Change call("DynamicsCharacterSettings::SetGravityScale");
  WriteTrait(call, *this, &CharacterSettings::gravityScale, call.Within("scale", scale, Limits::SCALE));
}

float DynamicsCharacterSettings::GetGravityScale() const {
  return ReadTraits("DynamicsCharacterSettings::GetGravityScale", *this).gravityScale;
}

void DynamicsCharacterSettings::SetCoyoteTime(float seconds) const {
  const Change call("DynamicsCharacterSettings::SetCoyoteTime");
  WriteTrait(call, *this, &CharacterSettings::coyoteTime, call.InRange("seconds", seconds, 0, Limits::GRACE_TIME));
}

float DynamicsCharacterSettings::GetCoyoteTime() const {
  return ReadTraits("DynamicsCharacterSettings::GetCoyoteTime", *this).coyoteTime;
}

void DynamicsCharacterSettings::SetJumpBufferTime(float seconds) const {
  const Change call("DynamicsCharacterSettings::SetJumpBufferTime");
  WriteTrait(call, *this, &CharacterSettings::jumpBufferTime, call.InRange("seconds", seconds, 0, Limits::GRACE_TIME));
}

float DynamicsCharacterSettings::GetJumpBufferTime() const {
  return ReadTraits("DynamicsCharacterSettings::GetJumpBufferTime", *this).jumpBufferTime;
}

void DynamicsCharacterSettings::SetKnockBackTime(float seconds) const {
  const Change call("DynamicsCharacterSettings::SetKnockBackTime");
  WriteTrait(call, *this, &CharacterSettings::knockBackTime, call.InRange("seconds", seconds, 0, Limits::GRACE_TIME));
}

float DynamicsCharacterSettings::GetKnockBackTime() const {
  return ReadTraits("DynamicsCharacterSettings::GetKnockBackTime", *this).knockBackTime;
}

void DynamicsCharacterSettings::SetCollisionGroup(std::uint32_t bits) const {
  WriteCharacterFilter("DynamicsCharacterSettings::SetCollisionGroup", *this, &CollisionFilter::group, bits);
}

std::uint32_t DynamicsCharacterSettings::GetCollisionGroup() const {
  return ReadCharacterFilter("DynamicsCharacterSettings::GetCollisionGroup", *this).group;
}

void DynamicsCharacterSettings::SetCollisionMask(std::uint32_t bits) const {
  WriteCharacterFilter("DynamicsCharacterSettings::SetCollisionMask", *this, &CollisionFilter::mask, bits);
}

std::uint32_t DynamicsCharacterSettings::GetCollisionMask() const {
  return ReadCharacterFilter("DynamicsCharacterSettings::GetCollisionMask", *this).mask;
}

void DynamicsCharacterSettings::SetCollisionGroupIndex(std::int32_t index) const {
  WriteCharacterFilter("DynamicsCharacterSettings::SetCollisionGroupIndex", *this, &CollisionFilter::index, index);
}

std::int32_t DynamicsCharacterSettings::GetCollisionGroupIndex() const {
  return ReadCharacterFilter("DynamicsCharacterSettings::GetCollisionGroupIndex", *this).index;
}

void DynamicsCharacterSettings::SetUserData(std::uint64_t data) const {
  Change("DynamicsCharacterSettings::SetUserData").Edit<SettingsState>(*this).userData = data;
}

std::uint64_t DynamicsCharacterSettings::GetUserData() const {
  return Call("DynamicsCharacterSettings::GetUserData").Get<SettingsState>(*this).userData;
}

}  // namespace DaliDynamics
