#include <dali-dynamics/internal/behaviors/drag-state.h>
#include <dali-dynamics/internal/behaviors/home-state.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {

HomeState* HomeState::FindActive(const Node* node) {
  const auto* body = node != nullptr ? node->Find<BodyState>() : nullptr;
  return body != nullptr && body->settings.guided ? node->Find<HomeState>() : nullptr;
}

void HomeState::SetPlace(BodyState& body, const Place& place) {
  mBody = Share(body);
  mOffset += mPlace.position - place.position;
  mPlace = place;
  ReturnIfAway();
}

const HomeState::Place* HomeState::FindPlace(const BodyState& body) const {
  return mBody.lock().get() == &body ? &mPlace : nullptr;
}

void HomeState::Start(BodyState& body, const Spring& spring, const Vector3& velocity) {
  mSpring = spring;
  if (FindPlace(body) == nullptr) {
    SetPlace(body, GetPresentPlace());
  }
  if (!body.settings.guided) {
    const bool free = body.Flushed().IsDynamic();
    TakeVelocity(velocity, free ? body.GetAngularVelocity() : Vector3::ZERO);
    body.SetGuided(true);
    mArrived = false;
    Activate();
  }
}

void HomeState::Leave() {
  BodyState& body = *GetNode()->Find<BodyState>();
  const Transform space = GetParentSpace(*GetNode());
  body.SetGuided(false);
  // The body gets the spring's velocity. The kinematic body's velocity includes the parent's motion, which would count
  // twice, since a dynamic body is also moved with its parent.
  body.SetMotion(ClampedFinite(ToOuterVector(space, mVelocity), Limits::SPEED), space.orientation.Rotate(mSpin));
  mArrived = false;
  Delist();
}

void HomeState::TakeVelocity(const Vector3& velocity, const Vector3& spin) {
  const Transform space = GetParentSpace(*GetNode());
  mVelocity = ClampedFinite(ToInnerVector(space, velocity), Limits::SPEED);
  mSpin = space.orientation.Inverse().Rotate(spin);
}

void HomeState::Resume(const Vector3& velocity, const Vector3& spin) {
  TakeVelocity(velocity, spin);
  mArrived = false;
  Activate();
}

bool HomeState::IsHeld() const {
  const auto* drag = GetNode()->Find<DragState>();
  return drag != nullptr && drag->holder != 0;
}

void HomeState::ReturnIfAway() {
  if (FindActive(GetNode()) != nullptr && !IsHeld()) {
    mArrived = mArrived && GetPresentPlace() == mPlace;
    if (!mArrived) {
      Activate();
    }
  }
}

void HomeState::OnNodeChanged(NodeChange change) {
  if (change == NodeChange::PLACED) {
    ReturnIfAway();
  }
}

void HomeState::OnMembershipChanged() {
  Delist();
  ReturnIfAway();
}

void HomeState::Drive(float seconds) {
  Node& node = *GetNode();
  if (FindActive(&node) == nullptr || IsHeld()) {
    mVelocity = mSpin = {};
    Delist();
    return;
  }
  if (node.Position().Get() != mPlace.position + mOffset) {
    mOffset = node.Position().Get() - mPlace.position;
  }
  if (mOffset.Length() > FARTHEST_FROM_HOME) {
    mOffset = mOffset.Normalized() * FARTHEST_FROM_HOME;
    mVelocity = {};
    node.Teleport(WithinLimits(mPlace.position + mOffset));
    FindSimulatedBody(node);  // flushes the teleport, so that this tick's move does not become part of it
  }
  Vector3 turn = GetTurn(mPlace.orientation, node.Orientation().Get());
  const SpringStep step(mSpring, seconds);
  step.Advance(mOffset, mVelocity);
  step.Advance(turn, mSpin);
  const bool atOnce = GetScene()->reducedMotion;
  if (!atOnce && (GetAmplitude(mSpring, mOffset.Length(), mVelocity.Length()) > UNSEEN_DISTANCE ||
                  GetAmplitude(mSpring, turn.Length(), mSpin.Length()) > RESTING_ANGLE)) {
    node.SetPosition(WithinLimits(mPlace.position + mOffset), Timing::OVER_THE_TICK);
    node.SetOrientation((Quaternion::FromRotationVector(turn) * mPlace.orientation).Normalized(),
                        Timing::OVER_THE_TICK);
    return;
  }
  mOffset = mVelocity = mSpin = {};
  node.SetOrientation(mPlace.orientation, atOnce ? Timing::AT_ONCE : Timing::OVER_THE_TICK);
  if (atOnce) {
    node.Teleport(mPlace.position);  // sweeping the whole way in one tick would shoot other bodies away
  } else {
    node.SetPosition(mPlace.position, Timing::OVER_THE_TICK);
  }
  mArrived = true;
  Delist();
  AnnounceSnapped(node);
}

void HomeState::Serialize(StageArchive& archive) {
  archive.Link("body", mBody);
  archive.Number("position", mPlace.position, Ranges::PLACE);
  archive.Turn("orientation", mPlace.orientation);
  std::optional<Spring> spring = mSpring != Spring() ? std::optional(mSpring) : std::nullopt;
  Internal::Serialize(archive, "spring", spring);
  mSpring = spring.value_or(Spring());
  archive.Require(spring || FindActive(GetNode()) == nullptr, "spring", "is missing");
  archive.Number("offset", mOffset);
  archive.Number("velocity", mVelocity);
  archive.Number("spin", mSpin);
  archive.Flag("arrived", mArrived);
}

}  // namespace DaliDynamics::Internal
