#include <dali-dynamics/internal/behaviors/hit-test.h>
#include <dali-dynamics/internal/behaviors/spaces.h>
#include <dali-dynamics/internal/behaviors/wheel-router.h>

namespace DaliDynamics::Internal {

std::shared_ptr<Gesture> WheelRouter::FindHeld() const {
  const auto held = mTarget.lock();
  return held && held->holder != 0 && held->holder == mSerial ? held : nullptr;
}

bool WheelRouter::Continues(const WheelEvent& event) const {
  const bool isStep = event.state == WheelEvent::STEP;
  if (!mLast || isStep != (mLast->state == WheelEvent::STEP)) {
    return false;
  }
  if (FindHeld()) {
    return true;
  }
  const auto target = mTarget.lock();
  const double pause = event.seconds - mLast->seconds;
  // A whole notch along the other axis is deliberate, and so starts a new series.
  const bool turns = event.distance.Length() >= FINGER_WIDTH && !RunsAlong(event.distance, mTurn.way);
  return pause >= 0 && pause <= REPEAT_TIME && (event.position - mLast->position).Length() <= TOUCH_SLOP && !turns &&
         (!mDecided || (target && target->IsEnabled() && target->GetScene() == &mScene));
}

Gesture* WheelRouter::Choose(const WheelEvent& event) const {
  Gesture* best = nullptr;
  Gesture::WheelUse bestUse = Gesture::WheelUse::NONE;
  const Node* child = nullptr;
  for (Node* node = HitTest(mScene, event.position); node != nullptr; child = std::exchange(node, node->GetParent())) {
    for (Gesture* gesture : ListGestures(*node, child)) {
      if (const auto use = gesture->RateWheel(mTurn.way, event.state == WheelEvent::STEP); use > bestUse) {
        best = gesture;
        bestUse = use;
      }
    }
  }
  return best;
}

bool WheelRouter::Feed(const WheelEvent& event) {
  if (!Continues(event)) {
    EndGesture(std::nullopt);
  }
  const bool ends = event.state == WheelEvent::END;
  if (!FindHeld() && (ends || event.distance == Vector2())) {
    mLast = ends ? std::nullopt : mLast;
    return false;
  }
  mLast = event;
  mQuiet = 0;
  if (!mDecided && !ends) {
    mTurn.way += event.distance;
    Gesture* chosen = mTurn.way != Vector2() ? Choose(event) : mTarget.lock().get();
    if (const auto held = FindHeld(); held && held.get() != chosen) {
      held->Follow({});  // moves the simulated finger back to where it started
      LetGo(std::nullopt);
    }
    mTarget = chosen != nullptr ? Share(*chosen) : nullptr;
    mDecided = chosen != nullptr && mTurn.way.Length() > TOUCH_SLOP;
    mTurn.way = chosen == nullptr && mTurn.way.Length() > TOUCH_SLOP ? Vector2() : mTurn.way;
  }
  const auto target = mTarget.lock();
  if (target && event.state == WheelEvent::STEP && target->holder == 0) {
    target->TakeStep(event, mTurn);
  } else if (target && (target->holder == 0 || FindHeld())) {
    FollowTouchpad(*target, event);
  }
  return target != nullptr;
}

void WheelRouter::FollowTouchpad(Gesture& target, const WheelEvent& event) {
  if (target.holder == 0) {
    target.holder = mSerial = NextSerial();
    mTracker = {};
    target.Grab(mFinger = {});
  }
  if (mDecided) {
    target.Engage();
  }
  const bool ends = event.state == WheelEvent::END;
  mFinger = {0, ends ? PointerEvent::UP : PointerEvent::MOTION,
             WithinLimits(Vector3(mFinger.position - event.distance)).GetVectorXY(), event.seconds};
  mTracker.Add(mFinger);
  target.Follow(mFinger);
  if (ends) {
    EndGesture(mTracker.GetVelocity(event.seconds));
  }
  mScene.RequestFrame();
}

void WheelRouter::Drive(float seconds) {
  mQuiet += seconds;
  if (mLast && mQuiet > REPEAT_TIME) {
    EndGesture(std::nullopt);
  } else if (mQuiet > TOUCHPAD_PAUSE) {
    LetGo(std::nullopt);
  }
}

void WheelRouter::LetGo(const std::optional<Vector2>& velocity) {
  if (const auto held = FindHeld()) {
    held->holder = 0;
    held->Drop(velocity);
  }
}

void WheelRouter::EndGesture(const std::optional<Vector2>& velocity) {
  LetGo(velocity);
  mLast.reset();
  mTarget.reset();
  mDecided = false;
  mTurn = {};
}

}  // namespace DaliDynamics::Internal
