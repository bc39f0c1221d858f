#include <dali-dynamics/internal/behaviors/drag-state.h>
#include <dali-dynamics/internal/behaviors/drivers.h>
#include <dali-dynamics/internal/behaviors/home-state.h>
#include <dali-dynamics/internal/behaviors/rubber-band.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>

namespace DaliDynamics::Internal {

template <Signal<void(DragBehavior)> DragState::* SIGNAL>
void DragState::Announce() {
  if (!(this->*SIGNAL).Empty()) {
    Post(*GetScene(), {.sender = shared_from_this(),
                       .emit = EmitHandle<DragBehavior, DragState, SIGNAL>,
                       .ofFinger = SIGNAL == &DragState::signalStarted});
  }
}

void DragState::AnnounceRelease(Scene& scene, const Vector3& velocity) {
  const auto emit = [](const Message& message) {
    message.Sender<DragState>().signalReleased.Emit(MakeHandle<DragBehavior>(message.sender), message.vector);
  };
  Post(scene, {.sender = shared_from_this(), .emit = emit, .vector = velocity, .ofFinger = true});
}

Vector3 DragState::GetPosition() const {
  return space == DragBehavior::PARENT ? GetNode()->Position().Get() : Mover::GetPose(*GetNode()).centre;
}

Axes DragState::GetAxes() const {
  return Without(ALL_AXES, axis == DragBehavior::BOTH ? 0 : (axis == DragBehavior::VERTICAL ? X_AXIS : Y_AXIS));
}

bool DragState::IsAlignedWithParent() const {
  return space == DragBehavior::PARENT || GetParentSpace(*GetNode()).orientation == Quaternion::IDENTITY;
}

Axes DragState::GetAxesInParent() const {
  return axis != DragBehavior::BOTH && IsAlignedWithParent() && FindDynamicBody(*GetNode()) == nullptr ? GetAxes()
                                                                                                       : ALL_AXES;
}

Vector3 DragState::AlongAxis(const Vector3& vector) const {
  const Quaternion turn = GetSpace().orientation;
  return turn.Rotate(KeepAxis(turn.Inverse().Rotate(vector)));
}

bool DragState::Suits(const Vector2& way) {
  const Quaternion toStage = GetWorkingToStage(*GetNode()).orientation * GetSpace().orientation;
  return axis == DragBehavior::BOTH || RunsAlong(way, toStage.Rotate(KeepAxis({1, 1, 0})).GetVectorXY());
}

Vector3 DragState::GetArm() const {
  const Transform place = GetPlaceFor(*GetNode(), *GetNode());
  // A pinch turns and moves the actor in the same step, so the arm uses the orientation that the step will reach.
  return WithinLimits((mPinch || mPinchMotion ? mUpright : place.orientation).Rotate(mHeldPoint * place.scale));
}

Vector3 DragState::GetWayTo(const Vector2& finger) const {
  const Vector3 centre = Mover::GetPose(*GetNode()).centre;
  const Vector3 arm = GetArm();
  const Transform own = GetSpace();
  const Vector3 grabbed = WithinLimits(own.Apply(mGrabbedAt));
  const Vector3 goal = GetPointUnder(finger, GetWorkingToStage(*GetNode()), grabbed.z + arm.z) - arm;
  Vector3 pull = WithinLimits(ToInnerVector(own, goal - grabbed));
  if (bounds) {
    pull = AlongBands(*bounds, &RubberBand::Stretch, mGrabbedAt + mBandSlack + pull) - mGrabbedAt;
  }
  return grabbed - centre + WithinLimits(ToOuterVector(own, KeepAxis(pull)));
}

void DragState::Rebase(const Vector3& position) {
  mGrabbedAt = position;
  mBandSlack = bounds ? AlongBands(*bounds, &RubberBand::Unstretch, mGrabbedAt) - mGrabbedAt : Vector3::ZERO;
}

// A reparented actor keeps its local position, which would take it out from under the finger. This puts it back.
void DragState::FollowNewParent() {
  Node& node = *GetNode();
  if (holder == 0 || node.GetScene() != GetEnlistedScene() ||
      std::exchange(mParent, node.GetParent()) == node.GetParent()) {
    return;
  }
  if (node.Position().Get() == mLastPosition) {
    Mover::Place(node, mLastPose, Timing::AT_ONCE);
    mLastPosition = node.Position().Get();
  }
  if (space == DragBehavior::PARENT) {
    Rebase(node.Position().Get());
  }
}

void DragState::TrackOtherAxis() {
  if (axis != DragBehavior::BOTH && FindDynamicBody(*GetNode()) == nullptr) {
    const Vector3 before = std::exchange(mGrabbedAt, Select(GetAxes(), mGrabbedAt, GetPosition()));
    mOtherAxisMoved = mOtherAxisMoved || (mGrabbedAt - before).Length() > UNSEEN_DISTANCE;
  }
}

void DragState::ScrollAtEdges(float seconds) {
  for (const Node* above = GetNode()->GetParent(); above != nullptr; above = above->GetParent()) {
    auto* scroller = above->Find<ScrollerState>();
    if (scroller == nullptr) {
      continue;
    }
    const float half = above->Size().Get().Dot(scroller->GetDirection()) / 2;
    const float along = GetPointUnder(mFinger.position, above->GetWorldTransform({}), 0).Dot(scroller->GetDirection());
    const float zone = std::min(2 * FINGER_WIDTH, half / 2);
    const float depth = zone > 0 ? std::min((std::abs(along) - half) / zone + 1, 1.0F) : 0;
    // A row that is picked up near an edge and dragged away from that edge must not scroll the list.
    const bool approached = scroller->ToScrolled(mPressedAt - mFinger.position) * along > 0 || depth == 1;
    if (depth > 0 && (approached || mHasScrolled) &&
        scroller->Nudge(std::copysign(EDGE_SCROLL_SPEED * depth * seconds, along))) {
      mHasScrolled = true;
      GetScene()->RequestTick();
    }
  }
}

void DragState::Grab(const PointerEvent& event) {
  Node& node = *GetNode();
  mInterruptedSnap.reset();
  if (auto* snap = node.Find<SnapState>()) {
    if (const SnapState::Target* target = snap->FindTarget(); target != nullptr && target->fromSnapTo) {
      mInterruptedSnap = *target;
    }
    snap->Release();
  }
  mPressedAt = event.position;
  mStrayed = mHasScrolled = false;
  dropPoint.reset();
  if (HomeState* home = HomeState::FindActive(&node)) {
    home->Lift();
  }
  // The held point is found from where the actor is drawn, which may be part of a tick behind its simulated pose.
  mHeldPoint = GetPointUnder(event.position, node.GetWorldTransform(node.GetTime()), 0);
  mLastPose = Mover::GetPose(node);
  mLastScale = node.Scale().Get();
  mLastPosition = node.Position().Get();
  mOtherAxisMoved = false;
  mWayLeft = {};
  mParent = node.GetParent();
  Rebase(GetPosition());
  mPinch.reset();
  mPinchMotion.reset();
  mWantedScale.reset();
  mUpright = mLastPose.orientation;
  mFinger = event;
  mSampledFinger = event.position;
  mTicksToFinger = 1;
  mInFlight = false;
  mMover.Hold(node);
  if (BodyState* body = FindDynamicBody(node)) {
    body->SetMotion(Vector3::ZERO, Vector3::ZERO);
  }
  Activate();
  Announce<&DragState::signalStarted>();
}

void DragState::Follow(const PointerEvent& event) {
  if (mPinch || (event.position - mPressedAt).Length() > TOUCH_SLOP) {
    mStrayed = true;
    mInterruptedSnap.reset();
  }
  if (mPinch) {
    FollowPinch(event);
  } else {
    Aim(event, event.position != mFinger.position);
  }
}

void DragState::Aim(const PointerEvent& finger, bool moved) {
  if (moved) {
    // If ticks come more often than pointer events, the move is spread over as many ticks as the finger took. The actor
    // then pushes other bodies at the finger's speed.
    const double interval = finger.seconds - mFinger.seconds;
    const double ticks = interval > 0 && interval <= FINGER_PAUSE ? interval / GetScene()->GetTickSeconds() + 0.25 : 1;
    mTicksToFinger = std::max(1, static_cast<int>(ticks));
    Activate();
  }
  mFinger = finger;
}

void DragState::Drop(const std::optional<Vector2>& velocity) {
  const Transform working = GetWorkingToStage(*GetNode());
  if (std::exchange(mParent, nullptr) != nullptr) {
    TrackOtherAxis();
  }
  // Two fingers never lift at the same instant, and the last finger's own velocity comes mostly from the twist. So a
  // release just after a pinch uses the pinch's velocity.
  const bool together = velocity && mPinchMotion && mFinger.seconds - mPinchMotion->seconds <= FIT_HORIZON;
  Vector3 launch = GetWayUnder(together ? mPinchMotion->velocity : velocity.value_or(Vector2()), working);
  if (bounds) {
    const Transform own = GetSpace();
    launch = ToOuterVector(own, AlongBands(*bounds, &RubberBand::Slow, GetPosition(), ToInnerVector(own, launch)));
  }
  if (mWantedScale) {
    TakeWantedScale(Timing::AT_ONCE);
  }
  mPinch.reset();
  if (std::exchange(mStrayed, false) && velocity) {
    dropPoint = mFinger.position;
    TakePositionFromAnimations(*GetNode(), GetAxesInParent());
  }
  AnnounceRelease(*GetScene(), Throw(launch, GetWayUnder(mFinger.position - mSampledFinger, working),
                                     together ? std::optional(mPinchMotion->spin) : std::nullopt));
}

void DragState::Drive(float seconds) {
  if (holder == 0) {
    return;
  }
  Node& node = *GetNode();
  FollowNewParent();
  if (autoScroll && mStrayed) {
    ScrollAtEdges(seconds);
  }
  if (mWantedScale) {
    node.Measure(PropertyGroup::SCALE, [&] { TakeWantedScale(Timing::OVER_THE_TICK); });
  }
  TrackOtherAxis();
  BodyState* body = FindDynamicBody(node);
  const float share = 1 / static_cast<float>(std::max(mTicksToFinger, 1));
  const Vector3 way = GetWayTo(mFinger.position) * share;
  const bool fingerMoved = mTicksToFinger > 0;
  mTicksToFinger -= fingerMoved ? 1 : 0;
  const Vector2 came = (mFinger.position - mSampledFinger) * share;
  const float step = ToInnerVector(GetWorkingToStage(node), Vector3(came)).Length();
  mSampledFinger += came;
  if (body != nullptr && (fingerMoved || (!body->IsAwake() && (way - mWayLeft).Length() > TOUCH_SEPARATION))) {
    body->WakeUp();
  }
  if (body == nullptr && way.Length() < 1e-3F && !fingerMoved) {
    return;
  }
  Pose goal = Mover::GetPose(node);
  goal.centre += way;
  mUpright = goal.orientation == mLastPose.orientation ? mUpright : goal.orientation;  // user code may have turned it
  const bool jointed = body != nullptr && body->GetBody().IsJointed();
  if ((turning || jointed) && CanTurn(body) && !mPinch) {
    // The actor turns like a flat object that is pulled across a table by the held point.
    const Vector3 arm = GetArm();
    const Vector3 half = GetHalfBounds(node, {{}, {}, GetPlaceFor(node, node).scale});
    const float resistance = arm.LengthSquared() + (half.x * half.x + half.y * half.y) / 3;
    const float angle = resistance > 0 ? std::clamp(arm.Cross(way).z / resistance, -1.0F, 1.0F) : 0;
    const Quaternion turn = Quaternion::FromRotationVector({0, 0, angle});
    goal = {goal.centre + AlongAxis(arm - turn.Rotate(arm)), (turn * goal.orientation).Normalized()};
    mUpright = goal.orientation;
  }
  const auto steer = [&] { mMover.Steer(node, {{WithinLimits(goal.centre), mUpright}, step}, seconds); };
  node.Measure(PropertyGroup::POSITION, [&] { node.Measure(PropertyGroup::ORIENTATION, steer); });
}

void DragState::Observe(float /*seconds*/) {
  mMover.EndStep();
  const bool scaled = std::exchange(mLastScale, GetNode()->Scale().Get()) != GetNode()->Scale().Get() && mPinch;
  // Under a still finger, the actor's position in its parent still changes if that parent is a list that scrolls.
  const bool shifted = std::exchange(mLastPosition, GetNode()->Position().Get()) != GetNode()->Position().Get();
  if (const Pose pose = Mover::GetPose(*GetNode()); std::exchange(mLastPose, pose) != pose || scaled || shifted) {
    Announce<&DragState::signalMoved>();
  }
  if (holder != 0) {
    TrackOtherAxis();
    const Vector3 before = std::exchange(mWayLeft, GetWayTo(mFinger.position));
    // The parent has moved after Drive() and carried the actor away from the finger, so another tick is needed.
    if (FindDynamicBody(*GetNode()) == nullptr && mWayLeft.Length() > UNSEEN_DISTANCE && mWayLeft != before) {
      mTicksToFinger = std::max(mTicksToFinger, 1);
    }
  } else if (HasSettled()) {
    mInFlight = false;
    Delist();
    Announce<&DragState::signalSettled>();
  } else {
    SpringBackIfLeaving();
  }
}

void DragState::OnMembershipChanged() {
  Scene* scene = GetEnlistedScene();
  if (scene == GetScene()) {
    return;
  }
  mMover.LetGo();
  mInFlight = false;
  mInterruptedSnap.reset();
  Delist();
  if (std::exchange(holder, 0) != 0 && scene != nullptr) {
    if (auto* body = GetNode() != nullptr ? GetNode()->Find<BodyState>() : nullptr) {
      body->SetVelocity({}, {});
    }
    AnnounceRelease(*scene, {});
  }
}

void DragState::OnStageDestroyed() {
  holder = 0;
  mInFlight = false;
  mMover.LetGo();
  Dispose(std::exchange(snapChooser, nullptr));
  signalStarted.DisconnectAll();
  signalMoved.DisconnectAll();
  signalReleased.DisconnectAll();
  signalSettled.DisconnectAll();
}

}  // namespace DaliDynamics::Internal
