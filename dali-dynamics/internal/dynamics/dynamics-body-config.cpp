#include <dali-dynamics/internal/dynamics/settings-state.h>

namespace DaliDynamics {

using Internal::BodyConfigState;
using Internal::Call;

DynamicsBodyConfig DynamicsBodyConfig::New() {
  return Internal::MakeHandle<DynamicsBodyConfig>(std::make_shared<BodyConfigState>());
}

void DynamicsBodyConfig::SetType(BodyType type) const {
  const Call call("DynamicsBodyConfig::SetType");
  call.Get<BodyConfigState>(*this).type = static_cast<BodyType>(call.Integer("type", type, RIGID, SOFT));
}

DynamicsBodyConfig::BodyType DynamicsBodyConfig::GetType() const {
  return Call("DynamicsBodyConfig::GetType").Get<BodyConfigState>(*this).type;
}

void DynamicsBodyConfig::SetStiffness(float stiffness) const {
  const Call call("DynamicsBodyConfig::SetStiffness");
  call.Get<BodyConfigState>(*this).soft.stiffness = call.Share("stiffness", stiffness);
}

float DynamicsBodyConfig::GetStiffness() const {
  return Call("DynamicsBodyConfig::GetStiffness").Get<BodyConfigState>(*this).soft.stiffness;
}

void DynamicsBodyConfig::SetAnchorHardness(float hardness) const {
  const Call call("DynamicsBodyConfig::SetAnchorHardness");
  call.Get<BodyConfigState>(*this).soft.anchorHardness = call.Share("hardness", hardness);
}

float DynamicsBodyConfig::GetAnchorHardness() const {
  return Call("DynamicsBodyConfig::GetAnchorHardness").Get<BodyConfigState>(*this).soft.anchorHardness;
}

void DynamicsBodyConfig::SetVolumeConservation(float conservation) const {
  const Call call("DynamicsBodyConfig::SetVolumeConservation");
  call.Get<BodyConfigState>(*this).soft.volumeConservation =
      call.InRange("conservation", conservation, 0, Limits::FORCE);
}

float DynamicsBodyConfig::GetVolumeConservation() const {
  return Call("DynamicsBodyConfig::GetVolumeConservation").Get<BodyConfigState>(*this).soft.volumeConservation;
}

void DynamicsBodyConfig::SetShapeConservation(float conservation) const {
  const Call call("DynamicsBodyConfig::SetShapeConservation");
  call.Get<BodyConfigState>(*this).soft.shapeConservation = call.Share("conservation", conservation);
}

float DynamicsBodyConfig::GetShapeConservation() const {
  return Call("DynamicsBodyConfig::GetShapeConservation").Get<BodyConfigState>(*this).soft.shapeConservation;
}

}  // namespace DaliDynamics
