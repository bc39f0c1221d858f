#include <dali-dynamics/internal/behaviors/hit-test.h>
#include <dali-dynamics/internal/behaviors/spaces.h>
#include <dali-dynamics/internal/behaviors/wheel-router.h>

namespace DaliDynamics::Internal {
namespace {

// Most wheels turn only one way, so one that lies across the wheel takes a step as if it lay along it.
float MeasureStep(const ScrollerState& scroller, const Vector2& distance) {
  return scroller.Suits(distance) ? scroller.ToScrolled(-distance) : distance.y;
}

}  // namespace

std::shared_ptr<ScrollerState> WheelRouter::FindHeld() const {
  const auto held = mHeld.lock();
  return held && held->holder == mSerial ? held : nullptr;
}

ScrollerState* WheelRouter::Choose(const WheelEvent& event) const {
  ScrollerState* spent = nullptr;
  ScrollerState* across = nullptr;
  const Node* child = nullptr;
  for (Node* node = HitTest(mScene, event.position); node != nullptr; child = std::exchange(node, node->GetParent())) {
    ScrollerState* scroller = FindScroller(*node, child);
    if (scroller == nullptr) {
      continue;
    }
    if (!scroller->Suits(event.distance)) {
      across = across != nullptr ? across : scroller;
    } else if (scroller->CanTake(scroller->ToScrolled(-event.distance))) {
      return scroller;
    } else {
      spent = spent != nullptr ? spent : scroller;
    }
  }
  return spent == nullptr && event.state == WheelEvent::STEP && event.distance.y != 0 ? across : spent;
}

bool WheelRouter::Feed(const WheelEvent& event) {
  if (event.state == WheelEvent::STEP) {
    LetGo(std::nullopt);
  }
  if (!FindHeld()) {
    ScrollerState* scroller = event.state != WheelEvent::END && event.distance != Vector2() ? Choose(event) : nullptr;
    if (scroller == nullptr || scroller->holder != 0) {
      return scroller != nullptr;
    }
    if (event.state == WheelEvent::STEP) {
      scroller->Step(MeasureStep(*scroller, event.distance));
      return true;
    }
    mHeld = Share(*scroller);
    scroller->holder = mSerial = NextSerial();
    mTracker = {};
    scroller->Grab(mFinger = {});
  }
  const bool ends = event.state == WheelEvent::END;
  mFinger = {0, ends ? PointerEvent::UP : PointerEvent::MOTION,
             WithinLimits(Vector3(mFinger.position - event.distance)).GetVectorXY(), event.seconds};
  mTracker.Add(mFinger);
  FindHeld()->Follow(mFinger);
  mQuiet = 0;
  if (ends) {
    LetGo(mTracker.GetVelocity(event.seconds));
  }
  mScene.RequestFrame();
  return true;
}

void WheelRouter::Drive(float seconds) {
  mQuiet += seconds;
  if (mQuiet > TOUCHPAD_PAUSE) {
    LetGo(std::nullopt);
  }
}

void WheelRouter::LetGo(const std::optional<Vector2>& velocity) {
  if (const auto held = FindHeld()) {
    held->holder = 0;
    held->Drop(velocity);
  }
  mHeld.reset();
}

}  // namespace DaliDynamics::Internal
