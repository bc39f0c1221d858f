#include <dali-dynamics/internal/behaviors/field-state.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::FieldState;

namespace {

DynamicsField MakeField(const Change& call, const DynamicsWorld& world, FieldState::Law law,
                        const Vector3& position = {}) {
  call.Edit<Internal::WorldState>(world, "world");
  const auto state = std::make_shared<FieldState>(std::move(law));
  state->position = call.Point("position", position);
  state->Join(call, world);
  return Internal::MakeHandle<DynamicsField>(state);
}

FieldState::Pattern ValidPattern(const Call& call, float size, float changeRate) {
  return {call.Extent("size", size), call.InRange("changeRate", changeRate, 0, Limits::TICK_RATE)};
}

// Assigning the value that a setting already has wakes no bodies.
template <typename T>
void AssignToField(FieldState& field, T& setting, const T& value) {
  if (std::exchange(setting, value) != value) {
    field.NoteChange();
  }
}

}  // namespace

DynamicsField DynamicsField::NewDrag(DynamicsWorld world, float rate) {
  const Change call("DynamicsField::NewDrag");
  return MakeField(call, world, FieldState::Drag{call.InRange("rate", rate, 0, Limits::SCALE)});
}

DynamicsField DynamicsField::NewSpring(DynamicsWorld world, const Vector3& position, Spring spring) {
  const Change call("DynamicsField::NewSpring");
  return MakeField(call, world, call.ValidSpring(spring), position);
}

DynamicsField DynamicsField::NewRadial(DynamicsWorld world, const Vector3& position, float acceleration) {
  const Change call("DynamicsField::NewRadial");
  return MakeField(call, world, FieldState::Radial{call.Within("acceleration", acceleration, Limits::ACCELERATION)},
                   position);
}

DynamicsField DynamicsField::NewManyBody(DynamicsWorld world, float acceleration) {
  const Change call("DynamicsField::NewManyBody");
  DynamicsField field =
      MakeField(call, world, FieldState::ManyBody{call.Within("acceleration", acceleration, Limits::ACCELERATION), {}});
  field.SetFalloff(1);
  return field;
}

DynamicsField DynamicsField::NewLinear(DynamicsWorld world, const Vector3& acceleration) {
  const Change call("DynamicsField::NewLinear");
  return MakeField(call, world, FieldState::Linear{call.Within("acceleration", acceleration, Limits::ACCELERATION)});
}

DynamicsField DynamicsField::NewNoise(DynamicsWorld world, float acceleration, float size, float changeRate) {
  const Change call("DynamicsField::NewNoise");
  const FieldState::Noise noise{call.Within("acceleration", acceleration, Limits::ACCELERATION),
                                ValidPattern(call, size, changeRate)};
  DynamicsField field = MakeField(call, world, noise);
  field.SetSteady(changeRate == 0);
  return field;
}

DynamicsField DynamicsField::NewTurbulence(DynamicsWorld world, float turnRate, float size, float changeRate) {
  const Change call("DynamicsField::NewTurbulence");
  return MakeField(call, world,
                   FieldState::Turbulence{call.Within("turnRate", turnRate, Limits::ANGULAR_SPEED),
                                          ValidPattern(call, size, changeRate)});
}

DynamicsField DynamicsField::NewCustom(DynamicsWorld world, std::function<Vector3(const FieldSample&)> acceleration) {
  const Change call("DynamicsField::NewCustom");
  if (!acceleration) {
    call.Refuse("acceleration is empty; it must be a function");
  }
  return MakeField(call, world, std::move(acceleration));
}

void DynamicsField::Remove() const { Change("DynamicsField::Remove").Edit<FieldState>(*this).Remove(); }

void DynamicsField::SetEnabled(bool enabled) const {
  const Change call("DynamicsField::SetEnabled");
  auto& field = call.Edit<FieldState>(*this);
  AssignToField(field, field.enabled, enabled);
}

bool DynamicsField::IsEnabled() const { return Call("DynamicsField::IsEnabled").Get<FieldState>(*this).enabled; }

void DynamicsField::SetStrength(float strength) const {
  const Change call("DynamicsField::SetStrength");
  auto& field = call.Edit<FieldState>(*this);
  AssignToField(field, field.strength, call.Within("strength", strength, Limits::SCALE));
}

float DynamicsField::GetStrength() const { return Call("DynamicsField::GetStrength").Get<FieldState>(*this).strength; }

void DynamicsField::SetPosition(const Vector3& position) const {
  const Change call("DynamicsField::SetPosition");
  auto& field = call.Edit<FieldState>(*this);
  AssignToField(field, field.position, call.Point("position", position));
}

Vector3 DynamicsField::GetPosition() const {
  return Call("DynamicsField::GetPosition").Get<FieldState>(*this).position;
}

void DynamicsField::SetRegion(const Region& region) const {
  const Change call("DynamicsField::SetRegion");
  call.Edit<FieldState>(*this).SetRegion(call, region);
}

Region DynamicsField::GetRegion() const { return Call("DynamicsField::GetRegion").Get<FieldState>(*this).GetRegion(); }

void DynamicsField::SetFalloff(float exponent) const {
  const Change call("DynamicsField::SetFalloff");
  auto& field = call.Edit<FieldState>(*this);
  AssignToField(field, field.falloff, call.InRange("exponent", exponent, 0, Limits::FALLOFF));
}

float DynamicsField::GetFalloff() const { return Call("DynamicsField::GetFalloff").Get<FieldState>(*this).falloff; }

void DynamicsField::SetCoreRadius(float radius) const {
  const Change call("DynamicsField::SetCoreRadius");
  auto& field = call.Edit<FieldState>(*this);
  AssignToField(field, field.coreRadius, call.Extent("radius", radius));
}

float DynamicsField::GetCoreRadius() const {
  return Call("DynamicsField::GetCoreRadius").Get<FieldState>(*this).coreRadius;
}

void DynamicsField::SetGroupMask(std::uint32_t groups) const {
  const Change call("DynamicsField::SetGroupMask");
  auto& field = call.Edit<FieldState>(*this);
  AssignToField(field, field.groups, groups);
}

std::uint32_t DynamicsField::GetGroupMask() const {
  return Call("DynamicsField::GetGroupMask").Get<FieldState>(*this).groups;
}

void DynamicsField::SetSteady(bool steady) const {
  const Change call("DynamicsField::SetSteady");
  auto& field = call.Edit<FieldState>(*this);
  AssignToField(field, field.steady, steady);
}

bool DynamicsField::IsSteady() const { return Call("DynamicsField::IsSteady").Get<FieldState>(*this).steady; }

}  // namespace DaliDynamics
