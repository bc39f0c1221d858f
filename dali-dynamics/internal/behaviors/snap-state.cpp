#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/rubber-band.h>
#include <dali-dynamics/internal/behaviors/snap-state.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {
namespace {

// How far rounding and the solver may leave a body from where it was sent.
float GetSlack(const Vector3& centre) { return 0.01F + 4e-7F * centre.Length(); }

template <Signal<void(DynamicsBody)> BodyState::Extras::* SIGNAL>
void AnnounceOfBody(const Node& node) {
  if (auto* body = node.Find<BodyState>(); body != nullptr && body->FindExtras() != nullptr) {
    Post(*node.GetScene(), {body->shared_from_this(), [](const Message& message) {
                              auto& sender = message.Sender<BodyState>();
                              (sender.FindExtras()->*SIGNAL).Emit(sender.Handle());
                            }});
  }
}

}  // namespace

void AnnounceSnapped(const Node& node) { AnnounceOfBody<&BodyState::Extras::signalSnapped>(node); }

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
  return target != nullptr && target->holds ? std::optional(snap->FindSpace().Apply(target->centre)) : std::nullopt;
}

void SnapState::Start(const Target& target, const std::optional<Vector3>& velocity) {
  mTarget = target;
  mWidestSwing = 0;
  mArrived = mStepping = false;
  mBlockedAt.reset();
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
  const Vector3 centre = WithinLimits(mSpace.Apply(mTarget->centre));
  return {centre.x, centre.y, body != nullptr && body->IsPlanar() ? pose.centre.z : centre.z};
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
  const bool atOnce = ArrivesAtOnce();
  if (!mTarget->orientation || !CanTurn(body)) {
    // There is no orientation to spring to, so the spin that the actor came with dies away.
    mSpin *= atOnce ? 0 : Elementary::Exp(-std::sqrt(spring.stiffness) * seconds);
    mSpin = mSpin.Length() > RESTING_ANGLE ? mSpin : Vector3::ZERO;
    mGoal.orientation = mSpin == Vector3::ZERO ? pose.orientation : Turned(pose.orientation, mSpin * seconds);
    mLastStep = mLastStep && (body != nullptr || mSpin == Vector3::ZERO);
    return;
  }
  const Quaternion whole = mSpace.orientation * *mTarget->orientation;
  const Quaternion wanted = body != nullptr && body->IsPlanar() ? TurnAboutZ(whole) : whole;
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

void SnapState::KeepWithinBounds() {
  const Vector3 free = mTarget->centre + ToInnerVector(mSpace, mOffset);
  // An axis whose target lies beyond the stretch limit is not confined, or the actor could never arrive.
  const Axes beyond =
      GetDifferingAxes(AlongBands(*mTarget->bounds, &RubberBand::Confine, mTarget->centre), mTarget->centre);
  const Vector3 kept = Select(beyond, free, AlongBands(*mTarget->bounds, &RubberBand::Confine, free));
  if (kept != free) {
    const Vector3 freedoms(kept.x == free.x ? 1 : 0, kept.y == free.y ? 1 : 0, 1);
    mOffset = ToOuterVector(mSpace, kept - mTarget->centre);
    mVelocity = ToOuterVector(mSpace, ToInnerVector(mSpace, mVelocity) * freedoms);
  }
}

void SnapState::AdvanceSpring(float seconds) {
  const auto advance = [seconds](const Spring& spring, bool glides, Vector3& offset, Vector3& velocity) {
    const float before = GetAmplitude(spring, offset.Length(), velocity.Length());
    SpringStep(spring, seconds).Advance(offset, velocity);
    const float share =
        glides ? GetFinalShare(before, GetAmplitude(spring, offset.Length(), velocity.Length()), seconds) : 1;
    offset *= share;
    velocity *= share;
  };
  const auto along = [this](Axes axes, const Vector3& vector) {
    return axes != 0 ? mSpace.orientation.Rotate(Select(axes, mSpace.orientation.Inverse().Rotate(vector)))
                     : Vector3::ZERO;
  };
  mVelocity -= along(mTarget->freeAxes, mVelocity);
  Vector3 offset = along(mTarget->coastingAxes, mOffset);
  Vector3 velocity = along(mTarget->coastingAxes, mVelocity);
  advance(mTarget->spring, !mTarget->holds, mOffset -= offset, mVelocity -= velocity);
  if (mTarget->coastingAxes != 0) {
    advance(CoastingSpring(mTarget->deceleration), true, offset, velocity);
    mOffset += offset;
    mVelocity += velocity;
  }
}

void SnapState::Drive(float seconds) {
  const BodyState* body = FindDynamicBody(*GetNode());
  if (FindTarget() == nullptr || (!mTarget->holds && body != nullptr)) {
    Release();
    return;
  }
  mFrom = Mover::GetPose(*GetNode());
  mSpace = FindSpace();
  if (mTarget->freeAxes != 0) {
    const Vector3 own = mTarget->inParent ? GetNode()->Position().Get() : mFrom.centre;
    mTarget->centre = Select(mTarget->freeAxes, own, mTarget->centre);
  }
  Adopt(mFrom, body);
  const Spring& spring = mTarget->spring;
  mWidestSwing = std::max(mWidestSwing, GetAmplitude(spring, mOffset.Length(), mVelocity.Length()));
  AdvanceSpring(seconds);
  if (mTarget->bounds) {
    KeepWithinBounds();
  }
  // A short move uses a tighter tolerance, so that its final jump is at most 1% of the move.
  float nearEnough = mArrived ? PARTING_SEPARATION : std::min(UNSEEN_DISTANCE, mWidestSwing / 100);
  if (body != nullptr && body->GetBody().GetAwake().slowSteps >= STALLED_STEPS) {
    nearEnough = STALLED_DISTANCE;
  }
  mLastStep = ArrivesAtOnce() || GetAmplitude(spring, mOffset.Length(), mVelocity.Length()) <= nearEnough;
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
  // The parent may have moved since Drive(), and carried the body and the target along.
  const Vector3 aim = GetCentre(mFrom, body);
  mSpace = FindSpace();
  const Vector3 shift = GetCentre(mFrom, body) - aim;
  mFrom.centre += shift;
  mGoal.centre += shift;
  const Pose pose = body->GetBody().GetPose();
  const float way = (mGoal.centre - mFrom.centre).Length();
  const float turn = GetTurn(mFrom.orientation, mGoal.orientation).Length();
  const float miss = (pose.centre - mGoal.centre).Length();
  const bool onCourse = miss <= GetSlack(pose.centre) + (mLastStep ? 0 : way / 50);
  const bool onBearing =
      GetTurn(pose.orientation, mGoal.orientation).Length() <= RESTING_ANGLE + (mLastStep ? 0 : turn / 50);
  if (body->IsAwake()) {
    // The step ran at the spring's mean velocity over the tick. Unless something interfered, the body now gets the
    // spring's velocity at the end of the tick.
    body->SetVelocity(onCourse ? mVelocity : body->GetLinearVelocity(), onBearing ? mSpin : body->GetAngularVelocity());
  }
  // Friction may hold the body very slightly off its target. Aligning it in every tick would fight the solver, and keep
  // the body awake.
  const bool isThere = onCourse || (miss <= 2 * UNSEEN_DISTANCE && (!mArrived || !body->IsAwake()));
  if (mLastStep && isThere && (onBearing || !mTarget->orientation)) {
    Arrive(body);
  } else if (!mLastStep && onCourse && onBearing && miss <= way / 2 + GetSlack(pose.centre) - 0.01F) {
    body->WakeUp();  // a slow spring must not fall asleep on its way
  }
  mArrived = mArrived && (pose.centre - GetCentre(pose, body)).Length() <= PARTING_SEPARATION;
  NoteRest(*body);
}

void SnapState::NoteRest(const BodyState& body) {
  const double step = GetScene()->GetTickSeconds() / body.GetWorld()->config.subSteps;
  const bool rests = !body.IsAwake() || body.GetBody().GetAwake().slowSteps * step >= TIME_TO_STAY;
  const Vector3 left = body.GetBody().GetPose().centre - GetCentre(mFrom, &body);
  // A blocked body that is woken, but gets no farther, is not reported as blocked again.
  if (mArrived || (mBlockedAt && (*mBlockedAt - left).Length() > STALLED_DISTANCE)) {
    mBlockedAt.reset();
  }
  if (rests && !mArrived && !mBlockedAt) {
    mBlockedAt = left;
    AnnounceOfBody<&BodyState::Extras::signalSnapBlocked>(*GetNode());
  }
  if (!body.IsAwake()) {
    Delist();
  }
}

void SnapState::Arrive(BodyState* body) {
  if (body != nullptr) {
    body->GetWorld()->engine.Align(
        body->GetIndex(), {mGoal.centre, mTarget->orientation ? mGoal.orientation : body->GetBody().GetOrientation()});
    body->WritePose();
  } else if (mTarget->inParent) {
    // Sets the exact target, without the rounding error of converting to the working space and back.
    GetNode()->SetPosition(Select(mTarget->freeAxes, GetNode()->Position().Get(), mTarget->centre),
                           Timing::OVER_THE_TICK);
  }
  if (!std::exchange(mArrived, true)) {
    AnnounceSnapped(*GetNode());
  }
}

void SnapState::Target::Serialize(Archive& archive) {
  archive.Number("center", centre, Ranges::PLACE);
  Internal::Serialize(archive, "orientation", orientation);
  Internal::Serialize(archive, "spring", spring);
  archive.Flag("holds", holds);
  archive.Flag("inParent", inParent);
  Internal::Serialize(archive, "bounds", bounds);
  archive.Flag("fromSnapTo", fromSnapTo);
  archive.Count("freeAxes", freeAxes, ALL_AXES);
  archive.Count("coastingAxes", coastingAxes, ALL_AXES);
  archive.Number("deceleration", deceleration, Ranges::UpTo(Limits::DECELERATION));
  archive.Require(coastingAxes == 0 || deceleration >= Limits::MIN_DECELERATION, "deceleration", "is missing");
  archive.Flag("thrown", thrown);
}

void SnapState::Serialize(StageArchive& archive) {
  archive.Optional("target", mTarget, [&](Target& target) { target.Serialize(archive); });
  archive.Optional("startedWith", mStartedWith, [&](std::weak_ptr<BodyState>& body) { archive.Link("body", body); });
  mMover.Serialize(archive);
  archive.Number("offset", mOffset, Ranges::PLACE);
  archive.Number("velocity", mVelocity);
  archive.Number("spin", mSpin);
  archive.OptionalNumber("blockedAt", mBlockedAt, Ranges::PLACE);
  archive.Number("widestSwing", mWidestSwing, Ranges::NOT_NEGATIVE);
  archive.Count("starts", mSerial);
  archive.Flag("arrived", mArrived);
  mStepping = mStepping && !archive.IsLoading();
}

}  // namespace DaliDynamics::Internal
