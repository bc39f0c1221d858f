#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/snap-state.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>

namespace DaliDynamics::Internal {
namespace {

// How far rounding and the solver may leave a body from where it was sent.
float GetSlack(const Vector3& centre) { return 0.01F + 4e-7F * centre.Length(); }

void EmitSnapped(const Message& message) {
  auto& body = message.Sender<BodyState>();
  body.FindExtras()->signalSnapped.Emit(body.Handle());
}

}  // namespace

void SnapState::ResumeWoken(Scene& scene) {
  if (WorldState* world = FindWorld(scene)) {
    world->Flush();
    for (const Body& body : world->engine.GetAwakeBodies()) {
      const Node* node = body.weightless ? world->owners[body.index].GetNode() : nullptr;
      auto* snap = node != nullptr && body.IsDynamic() ? node->Find<SnapState>() : nullptr;
      if (snap != nullptr && snap->mTarget) {
        snap->Activate();
      }
    }
  }
}

std::optional<Vector3> SnapState::GetTargetOf(const Node* node) {
  const auto* snap = node != nullptr ? node->Find<SnapState>() : nullptr;
  const Target* target = snap != nullptr ? snap->FindTarget() : nullptr;
  return target != nullptr && target->holds ? std::optional(target->centre) : std::nullopt;
}

void SnapState::Start(const Target& target, const std::optional<Vector3>& velocity) {
  mTarget = target;
  mWidestSwing = 0;
  mArrived = mStepping = false;
  ++mSerial;
  mMover.Hold(*GetNode());
  mStartedWith.reset();
  mVelocity = velocity.value_or(mVelocity);
  if (auto* body = GetNode()->Find<BodyState>()) {
    mStartedWith = Share(*body);
    body->SetMotion(velocity, std::nullopt);
  }
  Activate();
}

void SnapState::Relocate(const Vector3& centre) {
  mTarget->centre = centre;
  if (IsAtRest()) {
    Mover::Place(*GetNode(), {centre, Mover::GetPose(*GetNode()).orientation}, Timing::AT_ONCE);
    GetNode()->Teleport(GetNode()->Position().Get());
  }
}

void SnapState::Release() {
  mTarget.reset();
  mVelocity = mSpin = {};
  mMover.LetGo();
  Delist();
}

const SnapState::Target* SnapState::FindTarget() const {
  const bool orphaned = mStartedWith && (mStartedWith->expired() || mStartedWith->lock()->GetNode() == nullptr);
  return mTarget && !orphaned ? &*mTarget : nullptr;
}

void SnapState::OnMembershipChanged() {
  mMover.EndStep();
  mStepping = false;
  Delist();
  if (mTarget && !mArrived) {
    Activate();
  }
}

Vector3 SnapState::GetCentre(const Pose& pose, const BodyState* body) const {
  return {mTarget->centre.x, mTarget->centre.y,
          body != nullptr && body->IsPlanar() ? pose.centre.z : mTarget->centre.z};
}

void SnapState::Adopt(const Pose& pose, const BodyState* body) {
  const Vector3 offset = pose.centre - GetCentre(pose, body);
  if (mWidestSwing == 0 || (offset - mOffset).Length() > GetSlack(pose.centre)) {
    mOffset = offset;
  }
  if (body != nullptr) {
    mVelocity = body->GetLinearVelocity();
    mSpin = body->GetAngularVelocity();
  }
}

void SnapState::PlanTurn(const Pose& pose, const BodyState* body, float seconds) {
  const Spring& spring = mTarget->spring;
  const bool atOnce = GetScene()->reducedMotion;
  if (!mTarget->orientation || !CanTurn(body)) {
    // Nothing turns it, and the spin that it came with dies away.
    mSpin *= atOnce ? 0 : std::exp(-std::sqrt(spring.stiffness) * seconds);
    mSpin = mSpin.Length() > RESTING_ANGLE ? mSpin : Vector3::ZERO;
    mGoal.orientation = mSpin == Vector3::ZERO ? pose.orientation : Turned(pose.orientation, mSpin * seconds);
    return;
  }
  const Quaternion wanted =
      body != nullptr && body->IsPlanar() ? TurnAboutZ(*mTarget->orientation) : *mTarget->orientation;
  Vector3 turn = GetTurn(wanted, pose.orientation);
  SpringStep(spring, seconds).Advance(turn, mSpin);
  if (atOnce || GetAmplitude(spring, turn.Length(), mSpin.Length()) < RESTING_ANGLE) {
    mSpin = {};
    mGoal.orientation = wanted;
  } else {
    mGoal.orientation = Quaternion::FromRotationVector(turn) * wanted;
    mLastStep = false;
  }
}

void SnapState::Drive(float seconds) {
  const BodyState* body = FindDynamicBody(*GetNode());
  if (FindTarget() == nullptr || (!mTarget->holds && body != nullptr)) {
    Release();
    return;
  }
  mFrom = Mover::GetPose(*GetNode());
  Adopt(mFrom, body);
  const Spring& spring = mTarget->spring;
  mWidestSwing = std::max(mWidestSwing, GetAmplitude(spring, mOffset.Length(), mVelocity.Length()));
  SpringStep(spring, seconds).Advance(mOffset, mVelocity);
  // A short spring ends later, so that its last step is as small a share of the way as a long one's.
  float nearEnough = mArrived ? PARTING_SEPARATION : std::min(RESTING_DISTANCE, mWidestSwing / 100);
  if (body != nullptr && body->GetBody().stillness.slowSteps >= STALLED_STEPS) {
    nearEnough = STALLED_DISTANCE;
  }
  mLastStep = GetScene()->reducedMotion || GetAmplitude(spring, mOffset.Length(), mVelocity.Length()) <= nearEnough;
  if (mLastStep) {
    mOffset = mVelocity = {};
  }
  mGoal.centre = WithinLimits(GetCentre(mFrom, body) + mOffset);
  PlanTurn(mFrom, body, seconds);
  mMover.Steer(*GetNode(), {mGoal}, seconds);
  mStepping = true;
}

void SnapState::Observe(float /*seconds*/) {
  mMover.EndStep();
  if (!std::exchange(mStepping, false)) {
    return;
  }
  BodyState* body = FindDynamicBody(*GetNode());
  if (body == nullptr) {
    if (mLastStep && mTarget->holds) {
      Arrive(nullptr);
      Delist();
    } else if (mLastStep) {
      Release();
    }
    return;
  }
  const Pose pose = body->GetBody().GetPose();
  const float way = (mGoal.centre - mFrom.centre).Length();
  const float turn = GetTurn(mFrom.orientation, mGoal.orientation).Length();
  const float miss = (pose.centre - mGoal.centre).Length();
  const bool onCourse = miss <= GetSlack(pose.centre) + (mLastStep ? 0 : way / 50);
  const bool onBearing =
      GetTurn(pose.orientation, mGoal.orientation).Length() <= RESTING_ANGLE + (mLastStep ? 0 : turn / 50);
  if (body->IsAwake()) {
    // The step ran at the spring's mean velocity. Unless something interfered, it ends at the spring's last one.
    body->SetVelocity(onCourse ? mVelocity : body->GetLinearVelocity(), onBearing ? mSpin : body->GetAngularVelocity());
  }
  // Friction may hold it a hair away. Putting it there every tick would fight the solver, and keep it awake.
  const bool isThere = onCourse || (miss <= 2 * RESTING_DISTANCE && (!mArrived || !body->IsAwake()));
  if (mLastStep && isThere && (onBearing || !mTarget->orientation)) {
    Arrive(body);
  } else if (!mLastStep && onCourse && onBearing && miss <= way / 2 + GetSlack(pose.centre) - 0.01F) {
    body->WakeUp();  // a slow spring must not fall asleep on its way
  }
  mArrived = mArrived && (pose.centre - GetCentre(pose, body)).Length() <= PARTING_SEPARATION;
  if (!body->IsAwake()) {
    Delist();
  }
}

void SnapState::Arrive(BodyState* body) {
  if (body != nullptr) {
    body->GetWorld()->engine.Align(
        body->GetIndex(), {mGoal.centre, mTarget->orientation ? mGoal.orientation : body->GetBody().orientation});
    body->WritePose();
  }
  auto* own = GetNode()->Find<BodyState>();
  if (!std::exchange(mArrived, true) && own != nullptr && own->FindExtras() != nullptr) {
    Post(*GetScene(), {own->shared_from_this(), EmitSnapped});
  }
}

}  // namespace DaliDynamics::Internal
