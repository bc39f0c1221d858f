#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

#include <bit>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::JointSettings;
using Internal::JointState;
using JointAxis = JointSettings::Axis;

namespace {

constexpr unsigned LINEAR_AXES = DynamicsJoint::LINEAR_X | DynamicsJoint::LINEAR_Y | DynamicsJoint::LINEAR_Z;
constexpr unsigned ANGULAR_AXES = DynamicsJoint::ANGULAR_X | DynamicsJoint::ANGULAR_Y | DynamicsJoint::ANGULAR_Z;
constexpr unsigned ALL_AXES = LINEAR_AXES | ANGULAR_AXES;

template <typename Editor>
void EditAxes(const Change& call, const DynamicsJoint& joint, int axes, unsigned among, const Editor& edit) {
  auto& state = call.Edit<JointState>(joint);
  const unsigned chosen = static_cast<unsigned>(call.Integer("axes", axes, 0, ALL_AXES)) & among;
  state.Edit([&](JointSettings& settings) {
    for (unsigned left = chosen; left != 0; left &= left - 1) {
      edit(settings.axes[std::countr_zero(left)]);
    }
  });
}

template <typename Field>
void WriteAxes(const Change& call, const DynamicsJoint& joint, int axes, Field JointAxis::* field, Field value) {
  EditAxes(call, joint, axes, ALL_AXES, [=](JointAxis& axis) { axis.*field = value; });
}

void WriteLimits(const Change& call, const DynamicsJoint& joint, int axes, unsigned among, float lower, float upper) {
  EditAxes(call, joint, axes, among, [=](JointAxis& axis) {
    axis.lower = lower;
    axis.upper = upper;
  });
}

std::size_t PlaceOfAxis(const Call& call, DynamicsJoint::AxisIndex axis) {
  const auto bits = static_cast<unsigned>(axis);
  if (!std::has_single_bit(bits) || bits > ALL_AXES) {
    call.Refuse("axis is " + std::to_string(bits) + "; it must be exactly one of the six axes");
  }
  return static_cast<std::size_t>(std::countr_zero(bits));
}

const JointAxis& ReadAxis(const char* name, const DynamicsJoint& joint, DynamicsJoint::AxisIndex axis) {
  const Call call(name);
  return call.Get<JointState>(joint).GetSettings().axes[PlaceOfAxis(call, axis)];
}

}  // namespace

void DynamicsJoint::SetLinearLimit(int axes, float lower, float upper) const {
  const Change call("DynamicsJoint::SetLinearLimit");
  WriteLimits(call, *this, axes, LINEAR_AXES, call.Within("lower", lower, Limits::COORDINATE),
              call.Within("upper", upper, Limits::COORDINATE));
}

void DynamicsJoint::SetAngularLimit(int axes, Degree lower, Degree upper) const {
  const Change call("DynamicsJoint::SetAngularLimit");
  call.Within("lower", lower.degree, 360);
  call.Within("upper", upper.degree, 360);
  WriteLimits(call, *this, axes, ANGULAR_AXES, Radian(lower).radian, Radian(upper).radian);
}

void DynamicsJoint::SetAngularLimit(int axes, Radian lower, Radian upper) const {
  const Change call("DynamicsJoint::SetAngularLimit");
  call.Within("lower", lower.radian, Radian(Degree(360)).radian);
  call.Within("upper", upper.radian, Radian(Degree(360)).radian);
  WriteLimits(call, *this, axes, ANGULAR_AXES, lower.radian, upper.radian);
}

DynamicsJoint::Limit DynamicsJoint::GetLimit(AxisIndex axis) const {
  const JointAxis& settings = ReadAxis("DynamicsJoint::GetLimit", *this, axis);
  return {settings.lower, settings.upper};
}

float DynamicsJoint::GetCurrentPosition(AxisIndex axis) const {
  const Call call("DynamicsJoint::GetCurrentPosition");
  auto& joint = call.Get<JointState>(*this);
  return joint.ReadPosition(PlaceOfAxis(call, axis));
}

void DynamicsJoint::EnableSpring(int axes, bool enabled) const {
  WriteAxes(Change("DynamicsJoint::EnableSpring"), *this, axes, &JointAxis::spring, enabled);
}

bool DynamicsJoint::IsSpringEnabled(AxisIndex axis) const {
  return ReadAxis("DynamicsJoint::IsSpringEnabled", *this, axis).spring;
}

void DynamicsJoint::SetSpringStiffness(int axes, float stiffness) const {
  const Change call("DynamicsJoint::SetSpringStiffness");
  WriteAxes(call, *this, axes, &JointAxis::stiffness, call.InRange("stiffness", stiffness, 0, Limits::FORCE));
}

float DynamicsJoint::GetSpringStiffness(AxisIndex axis) const {
  return ReadAxis("DynamicsJoint::GetSpringStiffness", *this, axis).stiffness;
}

void DynamicsJoint::SetSpringDamping(int axes, float damping) const {
  const Change call("DynamicsJoint::SetSpringDamping");
  WriteAxes(call, *this, axes, &JointAxis::damping, call.Share("damping", damping));
}

float DynamicsJoint::GetSpringDamping(AxisIndex axis) const {
  return ReadAxis("DynamicsJoint::GetSpringDamping", *this, axis).damping;
}

void DynamicsJoint::SetSpringCenterPoint(int axes, float ratio) const {
  const Change call("DynamicsJoint::SetSpringCenterPoint");
  WriteAxes(call, *this, axes, &JointAxis::centre, call.Share("ratio", ratio));
}

float DynamicsJoint::GetSpringCenterPoint(AxisIndex axis) const {
  return ReadAxis("DynamicsJoint::GetSpringCenterPoint", *this, axis).centre;
}

void DynamicsJoint::EnableMotor(int axes, bool enabled) const {
  WriteAxes(Change("DynamicsJoint::EnableMotor"), *this, axes, &JointAxis::motor, enabled);
}

bool DynamicsJoint::IsMotorEnabled(AxisIndex axis) const {
  return ReadAxis("DynamicsJoint::IsMotorEnabled", *this, axis).motor;
}

void DynamicsJoint::SetMotorVelocity(int axes, float velocity) const {
  const Change call("DynamicsJoint::SetMotorVelocity");
  WriteAxes(call, *this, axes, &JointAxis::motorVelocity, call.Within("velocity", velocity, Limits::SPEED));
}

float DynamicsJoint::GetMotorVelocity(AxisIndex axis) const {
  return ReadAxis("DynamicsJoint::GetMotorVelocity", *this, axis).motorVelocity;
}

void DynamicsJoint::SetMotorForce(int axes, float force) const {
  const Change call("DynamicsJoint::SetMotorForce");
  WriteAxes(call, *this, axes, &JointAxis::motorForce, call.InRange("force", force, 0, Limits::FORCE));
}

float DynamicsJoint::GetMotorForce(AxisIndex axis) const {
  return ReadAxis("DynamicsJoint::GetMotorForce", *this, axis).motorForce;
}

void DynamicsJoint::SetPivot(bool first, const Vector3& pivot) const {
  const Change call("DynamicsJoint::SetPivot");
  call.Edit<JointState>(*this).SetPivot(first, call.Point("pivot", pivot));
}

Vector3 DynamicsJoint::GetPivot(bool first) const {
  return Call("DynamicsJoint::GetPivot").Get<JointState>(*this).Flushed().GetPivot(first);
}

void DynamicsJoint::SetLength(float length) const {
  const Change call("DynamicsJoint::SetLength");
  auto& state = call.Edit<JointState>(*this);
  call.Length("length", length);
  const bool isRope = !state.GetSettings().axes[JointSettings::DISTANCE].IsFree();
  if (!isRope && (!state.GetSettings().tether || state.GetSettings().suspension)) {
    call.Refuse("this joint has no length; it must be a rope or a spring joint");
  }
  state.Edit([=](JointSettings& settings) {
    settings.length = length;
    if (isRope) {
      settings.axes[JointSettings::DISTANCE].upper = length;
    }
  });
}

float DynamicsJoint::GetLength() const {
  return Call("DynamicsJoint::GetLength").Get<JointState>(*this).GetSettings().length;
}

void DynamicsJoint::SetCollisionEnabled(bool enabled) const {
  const Change call("DynamicsJoint::SetCollisionEnabled");
  call.Edit<JointState>(*this).Edit([enabled](JointSettings& settings) { settings.collide = enabled; });
}

bool DynamicsJoint::IsCollisionEnabled() const {
  return Call("DynamicsJoint::IsCollisionEnabled").Get<JointState>(*this).GetSettings().collide;
}

void DynamicsJoint::SetBreakingForce(float force) const {
  const Change call("DynamicsJoint::SetBreakingForce");
  call.InRange("force", force, 0, Limits::FORCE);
  call.Edit<JointState>(*this).Edit([force](JointSettings& settings) { settings.breakingForce = force; });
}

float DynamicsJoint::GetBreakingForce() const {
  return Call("DynamicsJoint::GetBreakingForce").Get<JointState>(*this).GetSettings().breakingForce;
}

Vector3 DynamicsJoint::GetCurrentForce() const {
  return Call("DynamicsJoint::GetCurrentForce").Get<JointState>(*this).GetLoad().first;
}

Vector3 DynamicsJoint::GetCurrentTorque() const {
  return Call("DynamicsJoint::GetCurrentTorque").Get<JointState>(*this).GetLoad().second;
}

bool DynamicsJoint::IsActive() const {
  return Call("DynamicsJoint::IsActive").Get<JointState>(*this).Flushed().IsActive();
}

bool DynamicsJoint::IsBroken() const { return Call("DynamicsJoint::IsBroken").Get<JointState>(*this).broken; }

Actor DynamicsJoint::GetActor(bool first) const {
  return Call("DynamicsJoint::GetActor").Get<JointState>(*this).GetActor(first);
}

Signal<void(DynamicsJoint)>& DynamicsJoint::SignalBroken() const {
  return Call("DynamicsJoint::SignalBroken").Get<JointState>(*this).signalBroken;
}

}  // namespace DaliDynamics
