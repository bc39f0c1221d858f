#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/hit-test.h>
#include <dali-dynamics/internal/behaviors/pan-zoom-state.h>
#include <dali-dynamics/internal/behaviors/touch-state.h>
#include <dali-dynamics/internal/behaviors/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

void EmitTouched(const Message& message) {
  message.Sender<TouchState>().signalTouched.Emit(message.actor, message.event);
}

void EmitTapped(const Message& message) {
  message.Sender<TouchState>().signalTapped.Emit(message.actor, message.event.position);
}

void EmitLongPressed(const Message& message) {
  message.Sender<TouchState>().signalLongPressed.Emit(message.actor, message.event.position);
}

void EmitDoubleTapped(const Message& message) {
  message.Sender<TouchState>().signalDoubleTapped.Emit(message.actor, message.event.position);
}

// Unlike Post(), this requests no frame, since a touch need not change anything.
void PostTouch(Scene& scene, const Actor& actor, void (*emit)(const Message&), const PointerEvent& event) {
  scene.Use<BehaviorService>().Post({.sender = Peek<Node>(actor)->Find<TouchState>()->shared_from_this(),
                                     .emit = emit,
                                     .actor = actor,
                                     .event = event,
                                     .ofFinger = emit == EmitTouched});
}

}  // namespace

bool PointerRouter::Feed(const PointerEvent& event) {
  const auto found = std::ranges::find(mTouches, event.id, [](const Touch& touch) { return touch.down.id; });
  const bool known = found != mTouches.end();
  if (known && event.state == PointerEvent::MOTION) {
    Continue(*found, event);
  } else if (known) {
    Touch ended = std::move(*found);
    mTouches.erase(found);
    PointerEvent last = event;
    last.state = event.state == PointerEvent::UP ? event.state : PointerEvent::INTERRUPTED;
    Continue(ended, last);
  }
  return event.state == PointerEvent::DOWN ? Begin(event) : known;
}

void PointerRouter::CancelGestures() {
  for (Touch& touch : mTouches) {
    if (touch.Holds()) {
      touch.gesture->Cancel();
    }
    touch.gesture.reset();
    touch.candidates.clear();
    touch.ForgetPresses();
  }
  mLastTap = {};
}

bool PointerRouter::Touch::IsWaiting() const { return longPressed || std::ranges::any_of(candidates, IsDelayed); }

bool PointerRouter::NeedsFrames() const { return std::ranges::any_of(mTouches, &Touch::IsWaiting); }

double PointerRouter::GetQuietSeconds() const {
  double quiet = INFINITY;
  for (const Touch& touch : mTouches) {
    quiet = touch.longPressed ? std::min(quiet, LONG_PRESS - touch.age) : quiet;
    for (const auto& gesture : touch.candidates) {
      quiet = IsDelayed(gesture) ? std::min(quiet, gesture->GetHoldDelay() - touch.age) : quiet;
    }
  }
  return quiet;
}

void PointerRouter::SkipTime(double seconds) {
  for (Touch& touch : mTouches) {
    touch.age += touch.frameMark != mScene.GetFrameMark() ? seconds : 0;
  }
}

void PointerRouter::Drive(float seconds) {
  for (Touch& touch : mTouches) {
    Age(touch, touch.age += seconds);
  }
}

Gesture* PointerRouter::FindReceivers(Touch& touch, Node& hit) {
  Gesture* held = nullptr;
  const Node* child = nullptr;
  for (Node* node = &hit; node != nullptr; child = std::exchange(node, node->GetParent())) {
    const auto offer = [node](Actor& receiver, bool wants) {
      receiver = receiver || !wants ? receiver : node->Handle();
    };
    if (const auto* state = node->Find<TouchState>()) {
      offer(touch.listener, !state->signalTouched.Empty());
      offer(touch.tapped, !state->signalTapped.Empty());
      offer(touch.doubleTapped, !state->signalDoubleTapped.Empty());
      offer(touch.longPressed, !state->signalLongPressed.Empty());
    }
    for (Gesture* gesture : ListGestures(*node, child)) {
      offer(touch.doubleTapped, gesture->GetKind() == PanZoomState::KIND);
      if (held == nullptr && gesture->holder != 0) {
        held = gesture;
      } else if (held == nullptr) {
        touch.candidates.push_back(Share(*gesture));
      }
    }
  }
  return held;
}

bool PointerRouter::Begin(const PointerEvent& event) {
  Node* hit = HitTest(mScene, event.position);
  if (hit == nullptr) {
    return false;
  }
  Touch& touch = mTouches.emplace_back(Touch{NextSerial(), mScene.GetFrameMark(), event, event, event});
  touch.tracker.Add(event);
  Gesture* held = FindReceivers(touch, *hit);
  TellListener(touch, event);
  ChooseAtPress(touch, held);
  if (touch.IsWaiting()) {
    mScene.RequestFrame();
  }
  return true;
}

// Fires the long press or hold delay that is due at this age. It is called with the age by the stage's clock and by the
// device's clock, so whichever clock is ahead decides.
void PointerRouter::Age(Touch& touch, double age) {
  if (!touch.IsWaiting()) {
    return;
  }
  if (touch.longPressed && age + ROUNDING_TIME >= LONG_PRESS) {
    if (Peek<Node>(touch.longPressed)->GetScene() == &mScene) {
      PostTouch(mScene, touch.longPressed, EmitLongPressed, touch.last);
    }
    touch.ForgetPresses();
  }
  DropUnavailable(touch);
  const auto due = std::ranges::find_if(touch.candidates, [age](const std::shared_ptr<Gesture>& gesture) {
    return IsDelayed(gesture) && age + ROUNDING_TIME >= gesture->GetHoldDelay();
  });
  if (due != touch.candidates.end()) {
    touch.tapped = touch.doubleTapped = {};
    HandOver(touch, *due, touch.last);
    Decide(touch);
  }
}

void PointerRouter::Continue(Touch& touch, const PointerEvent& event) {
  const bool interrupted = event.state == PointerEvent::INTERRUPTED;
  if (!interrupted) {
    Age(touch, event.seconds - touch.down.seconds);
    touch.last = event;
    touch.tracker.Add(event);
    if ((event.position - touch.origin.position).Length() > TOUCH_SLOP) {
      touch.ForgetPresses();
      ChooseByDirection(touch);
    }
  }
  TellListener(touch, event);
  if (touch.Assists()) {
    touch.gesture->FollowOther(event);
  } else if (touch.Holds() && !interrupted) {
    const bool follows = touch.decided || touch.gesture->GetLeftovers() != Gesture::Leftovers::IGNORES ||
                         touch.gesture->Suits(event.position - touch.origin.position);
    touch.gesture->Follow(follows ? event : touch.origin);
  }
  if (touch.Holds() && event.state != PointerEvent::MOTION) {
    Lift(touch, event);
  }
  if (touch.IsTap(event)) {
    TellOfTap(touch, event);
  }
}

void PointerRouter::TellOfTap(const Touch& touch, const PointerEvent& up) {
  const auto isOnStage = [this](const Actor& actor) { return actor && Peek<Node>(actor)->GetScene() == &mScene; };
  if (isOnStage(touch.tapped)) {
    PostTouch(mScene, touch.tapped, EmitTapped, up);
  }
  const Tap first = std::exchange(mLastTap, {WeakHandle(touch.doubleTapped), up});
  const double pause = touch.down.seconds - first.up.seconds;
  if (!isOnStage(touch.doubleTapped) || first.receiver.GetHandle() != touch.doubleTapped || pause < 0 ||
      pause > REPEAT_TIME || (up.position - first.up.position).Length() > FINGER_WIDTH) {
    return;
  }
  mLastTap = {};
  const Node& node = *Peek<Node>(touch.doubleTapped);
  if (auto* zoom = node.Find<PanZoomState>(); zoom != nullptr && zoom->IsEnabled()) {
    zoom->TakeDoubleTap(up.position);
  }
  if (node.Find<TouchState>() != nullptr) {
    PostTouch(mScene, touch.doubleTapped, EmitDoubleTapped, up);
  }
}

void PointerRouter::TellListener(Touch& touch, PointerEvent event) {
  if (!touch.listener) {
    return;
  }
  event.state = Peek<Node>(touch.listener)->GetScene() != &mScene ? PointerEvent::INTERRUPTED : event.state;
  PostTouch(mScene, event.state == PointerEvent::INTERRUPTED ? std::exchange(touch.listener, {}) : touch.listener,
            EmitTouched, event);
}

}  // namespace DaliDynamics::Internal
