#include <dali-dynamics/internal/dynamics/settings-state.h>

#include <limits>

namespace DaliDynamics {

using Internal::Call;
using Internal::WorldConfigState;

DynamicsWorldConfig DynamicsWorldConfig::New() {
  return Internal::MakeHandle<DynamicsWorldConfig>(std::make_shared<WorldConfigState>());
}

DynamicsWorldConfig DynamicsWorldConfig::NewInterface() {
  DynamicsWorldConfig config = New();
  config.SetPlanar(true);
  config.SetSettleTime(3);
  config.SetGravityTolerance(0.2F);
  return config;
}

void DynamicsWorldConfig::SetType(WorldType type) const {
  const Call call("DynamicsWorldConfig::SetType");
  call.Get<WorldConfigState>(*this).settings.type = static_cast<WorldType>(call.Integer("type", type, RIGID, SOFT));
}

DynamicsWorldConfig::WorldType DynamicsWorldConfig::GetType() const {
  return Call("DynamicsWorldConfig::GetType").Get<WorldConfigState>(*this).settings.type;
}

void DynamicsWorldConfig::SetTuning(Tuning tuning) const {
  const Call call("DynamicsWorldConfig::SetTuning");
  call.Get<WorldConfigState>(*this).settings.tuning = static_cast<Tuning>(call.Integer("tuning", tuning, TUNED, STOCK));
}

DynamicsWorldConfig::Tuning DynamicsWorldConfig::GetTuning() const {
  return Call("DynamicsWorldConfig::GetTuning").Get<WorldConfigState>(*this).settings.tuning;
}

void DynamicsWorldConfig::SetGravity(const Vector3& gravity) const {
  const Call call("DynamicsWorldConfig::SetGravity");
  call.Get<WorldConfigState>(*this).settings.gravity = call.Within("gravity", gravity, Limits::GRAVITY);
}

Vector3 DynamicsWorldConfig::GetGravity() const {
  return Call("DynamicsWorldConfig::GetGravity").Get<WorldConfigState>(*this).settings.gravity;
}

void DynamicsWorldConfig::SetUnit(float metresPerUnit) const {
  const Call call("DynamicsWorldConfig::SetUnit");
  call.Get<WorldConfigState>(*this).settings.unit =
      call.InRange("metresPerUnit", metresPerUnit, Limits::MIN_UNIT, Limits::UNIT);
}

float DynamicsWorldConfig::GetUnit() const {
  return Call("DynamicsWorldConfig::GetUnit").Get<WorldConfigState>(*this).settings.unit;
}

void DynamicsWorldConfig::SetTickRate(float hertz) const {
  const Call call("DynamicsWorldConfig::SetTickRate");
  call.Get<WorldConfigState>(*this).settings.tickRate =
      call.InRange("hertz", hertz, Limits::MIN_TICK_RATE, Limits::TICK_RATE);
}

float DynamicsWorldConfig::GetTickRate() const {
  return Call("DynamicsWorldConfig::GetTickRate").Get<WorldConfigState>(*this).settings.tickRate;
}

void DynamicsWorldConfig::SetSimulationSubSteps(int subSteps) const {
  const Call call("DynamicsWorldConfig::SetSimulationSubSteps");
  call.Get<WorldConfigState>(*this).settings.subSteps =
      static_cast<int>(call.Integer("subSteps", subSteps, 1, Limits::SUB_STEPS));
}

int DynamicsWorldConfig::GetSimulationSubSteps() const {
  return Call("DynamicsWorldConfig::GetSimulationSubSteps").Get<WorldConfigState>(*this).settings.subSteps;
}

void DynamicsWorldConfig::SetPlanar(bool planar) const {
  Call("DynamicsWorldConfig::SetPlanar").Get<WorldConfigState>(*this).settings.planar = planar;
}

bool DynamicsWorldConfig::IsPlanar() const {
  return Call("DynamicsWorldConfig::IsPlanar").Get<WorldConfigState>(*this).settings.planar;
}

void DynamicsWorldConfig::SetSleepEnabled(bool enabled) const {
  Call("DynamicsWorldConfig::SetSleepEnabled").Get<WorldConfigState>(*this).settings.sleepEnabled = enabled;
}

bool DynamicsWorldConfig::GetSleepEnabled() const {
  return Call("DynamicsWorldConfig::GetSleepEnabled").Get<WorldConfigState>(*this).settings.sleepEnabled;
}

void DynamicsWorldConfig::SetSettleTime(float seconds) const {
  const Call call("DynamicsWorldConfig::SetSettleTime");
  call.Get<WorldConfigState>(*this).settings.settleTime =
      call.InRange("seconds", seconds, 0, std::numeric_limits<float>::max());
}

float DynamicsWorldConfig::GetSettleTime() const {
  return Call("DynamicsWorldConfig::GetSettleTime").Get<WorldConfigState>(*this).settings.settleTime;
}

void DynamicsWorldConfig::SetGravityTolerance(float tolerance) const {
  const Call call("DynamicsWorldConfig::SetGravityTolerance");
  call.Get<WorldConfigState>(*this).settings.gravityTolerance =
      call.InRange("tolerance", tolerance, 0, Limits::GRAVITY);
}

float DynamicsWorldConfig::GetGravityTolerance() const {
  return Call("DynamicsWorldConfig::GetGravityTolerance").Get<WorldConfigState>(*this).settings.gravityTolerance;
}

void DynamicsWorldConfig::SetWideVectorsEnabled(bool enabled) const {
  Call("DynamicsWorldConfig::SetWideVectorsEnabled").Get<WorldConfigState>(*this).settings.wideVectors = enabled;
}

bool DynamicsWorldConfig::GetWideVectorsEnabled() const {
  return Call("DynamicsWorldConfig::GetWideVectorsEnabled").Get<WorldConfigState>(*this).settings.wideVectors;
}

void DynamicsWorldConfig::SetThreadCount(int count) const {
  const Call call("DynamicsWorldConfig::SetThreadCount");
  call.Get<WorldConfigState>(*this).settings.threads =
      static_cast<int>(call.Integer("count", count, 0, Limits::THREADS));
}

int DynamicsWorldConfig::GetThreadCount() const {
  return Call("DynamicsWorldConfig::GetThreadCount").Get<WorldConfigState>(*this).settings.threads;
}

}  // namespace DaliDynamics
