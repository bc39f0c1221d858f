#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

namespace {

void Accumulate(Push& sum, const Push& push) {
  sum.linear += push.linear;
  sum.angular += push.angular;
  sum.atPoints += push.atPoints;
  sum.moment += push.moment + (push.pivot - sum.pivot).Cross(push.atPoints);
}

}  // namespace

std::pair<Vector3, Vector3> BodyState::ToEngine(const Push& push) const {
  const float unit = mWorld->engine.GetSettings().unit;
  const Vector3 moment = push.moment + (push.pivot - GetBody().GetCentreOfMass()).Cross(push.atPoints);
  return {push.linear / unit, (push.angular / unit + moment) / unit};
}

void BodyState::SetVelocity(const Vector3& linear, const Vector3& angular) {
  if (IsInWorld()) {
    mWorld->engine.SetVelocity(mIndex, linear, angular);
    return;
  }
  mVelocity = IsDynamic() ? linear : Vector3::ZERO;
  mSpin = IsDynamic() && !settings.rotationLocked ? angular : Vector3::ZERO;
}

void BodyState::SetWeightless(bool weightless) {
  mWeightless = weightless;
  if (IsInWorld()) {
    mWorld->engine.SetWeightless(mIndex, weightless);
  }
}

void BodyState::SetMotion(const std::optional<Vector3>& linear, const std::optional<Vector3>& angular) {
  if (!IsDynamic()) {
    return;
  }
  if (mExtras) {
    // The new velocity replaces what earlier impulses gave.
    Push& early = mExtras->earlyImpulse;
    early = {linear ? Vector3::ZERO : early.linear,
             angular ? Vector3::ZERO : early.angular,
             angular ? Vector3::ZERO : early.atPoints,
             angular ? Vector3::ZERO : early.moment,
             {}};
  }
  WakeUp();
  SetVelocity(linear.value_or(GetLinearVelocity()), angular.value_or(GetAngularVelocity()));
}

void BodyState::GiveImpulse(const Push& impulse) {
  if (!IsDynamic()) {
    return;
  }
  if (mWorld == nullptr) {
    Accumulate(EditExtras().earlyImpulse, impulse);
    return;
  }
  Flushed().WakeUp();
  const auto [linear, angular] = ToEngine(impulse);
  mWorld->engine.AddImpulse(mIndex, linear, angular);
}

void BodyState::GiveForce(const Push& force) {
  if (!IsDynamic() || (force.linear == Vector3::ZERO && force.angular == Vector3::ZERO)) {
    return;
  }
  if (mWorld == nullptr) {
    Accumulate(EditExtras().earlyForce, force);
    return;
  }
  Flushed().WakeUp();
  const auto [linear, torque] = ToEngine(force);
  mWorld->engine.AddForce(mIndex, linear, torque);
}

void BodyState::WakeUp() {
  if (!IsInWorld() || mCollapsed) {
    return;
  }
  mWorld->engine.ReadProgramChanges(mIndex);
  if (GetBody().IsLost()) {
    mWorld->engine.Place(mIndex, GetBody().GetPose());
  } else if (IsDynamic()) {
    mWorld->engine.Wake(mIndex);
  } else {
    mWorld->engine.WakeNeighbours(mIndex);
  }
  mWorld->RequestFrame();
}

}  // namespace DaliDynamics::Internal
