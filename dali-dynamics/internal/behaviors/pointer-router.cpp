#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/hit-test.h>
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

bool IsDelayed(const std::shared_ptr<Gesture>& gesture) { return gesture->GetHoldDelay() > 0; }

// Nothing may have changed that needs a frame, so this asks for none.
void PostTouch(Scene& scene, const Actor& actor, void (*emit)(const Message&), const PointerEvent& event) {
  scene.Use<BehaviorService>().Post(
      {Peek<Node>(actor)->Find<TouchState>()->shared_from_this(), emit, actor, {}, event});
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
}

bool PointerRouter::Touch::IsWaiting() const { return longPressed || std::ranges::any_of(candidates, IsDelayed); }

bool PointerRouter::NeedsFrames() const { return std::ranges::any_of(mTouches, &Touch::IsWaiting); }

void PointerRouter::Drive(float seconds) {
  for (Touch& touch : mTouches) {
    Age(touch, touch.age + seconds);
  }
}

Gesture* PointerRouter::FindReceivers(Touch& touch, Node& hit) {
  Gesture* held = nullptr;
  const Node* child = nullptr;
  for (Node* node = &hit; node != nullptr; child = std::exchange(node, node->GetParent())) {
    if (const auto* state = node->Find<TouchState>()) {
      const auto offer = [node](Actor& receiver, const auto& signal) {
        receiver = receiver || signal.Empty() ? receiver : node->Handle();
      };
      offer(touch.listener, state->signalTouched);
      offer(touch.tapped, state->signalTapped);
      offer(touch.longPressed, state->signalLongPressed);
    }
    if (Gesture* gesture = held == nullptr ? FindGesture(*node, child) : nullptr; gesture != nullptr) {
      if (gesture->holder != 0) {
        held = gesture;
      } else {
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
  Touch& touch = mTouches.emplace_back(Touch{NextSerial(), event, event});
  touch.tracker.Add(event);
  Gesture* held = FindReceivers(touch, *hit);
  TellListener(touch, event);

  const auto& candidates = touch.candidates;
  const auto isScroller = [](const Gesture* gesture) {
    return gesture != nullptr && gesture->GetNode()->FindAttachment(Attachment::Kind::SCROLL) == gesture;
  };
  const auto flying = std::ranges::find_if(
      candidates, [](const std::shared_ptr<Gesture>& gesture) { return gesture->IsInFlight() && !IsDelayed(gesture); });
  if (flying != candidates.end()) {
    // A touch that stops a list does not choose one of its rows.
    if (isScroller(flying->get())) {
      touch.ForgetPresses();
    }
    HandOver(touch, *flying, event);
  } else if (!candidates.empty() && !IsDelayed(candidates.front()) &&
             ((candidates.size() == 1 && !isScroller(held)) || !candidates.front()->GetOnlyDirection())) {
    HandOver(touch, candidates.front(), event);
  } else if (held != nullptr) {
    Join(touch, *held);
  }
  if (touch.IsWaiting()) {
    mScene.RequestFrame();
  }
  return true;
}

void PointerRouter::HandOver(Touch& touch, std::shared_ptr<Gesture> gesture, const PointerEvent& from) {
  touch.candidates.clear();
  touch.leader = 0;
  touch.gesture = std::move(gesture);
  touch.gesture->holder = touch.serial;
  touch.gesture->Grab(from);
  for (Touch& other : mTouches) {
    if (std::erase(other.candidates, touch.gesture) > 0 && !other.Assists()) {
      Join(other, *touch.gesture);
    }
  }
}

void PointerRouter::Join(Touch& touch, Gesture& held) {
  const Gesture::Admission admission = held.Admit(touch.last);
  if (admission == Gesture::Admission::REFUSED) {
    return;
  }
  touch.gesture = Share(held);
  touch.leader = held.holder;
  for (Touch& each : mTouches) {
    if (admission == Gesture::Admission::PINCHES && (&each == &touch || each.serial == held.holder)) {
      each.ForgetPresses();
      each.candidates.clear();
    }
  }
}

void PointerRouter::DropUnavailable(Touch& touch) {
  std::erase_if(touch.candidates, [this](const std::shared_ptr<Gesture>& gesture) {
    return gesture->GetScene() != &mScene || !gesture->IsEnabled() || gesture->holder != 0;
  });
}

void PointerRouter::Age(Touch& touch, double age) {
  touch.age = std::max(touch.age, age);
  if (!touch.IsWaiting()) {
    return;
  }
  if (touch.longPressed && touch.age + ROUNDING_TIME >= LONG_PRESS) {
    if (Peek<Node>(touch.longPressed)->GetScene() == &mScene) {
      PostTouch(mScene, touch.longPressed, EmitLongPressed, touch.last);
    }
    touch.ForgetPresses();
  }
  DropUnavailable(touch);
  const auto due = std::ranges::find_if(touch.candidates, [&touch](const std::shared_ptr<Gesture>& gesture) {
    return IsDelayed(gesture) && touch.age + ROUNDING_TIME >= gesture->GetHoldDelay();
  });
  if (due != touch.candidates.end()) {
    touch.tapped.Reset();
    HandOver(touch, *due, touch.last);
  }
}

void PointerRouter::ChooseByDirection(Touch& touch, const Vector2& way) {
  DropUnavailable(touch);
  std::erase_if(touch.candidates, IsDelayed);
  const auto suited = std::ranges::find_if(
      touch.candidates, [&way](const std::shared_ptr<Gesture>& gesture) { return gesture->Suits(way); });
  if (suited != touch.candidates.end()) {
    HandOver(touch, *suited, touch.down);
  }
}

void PointerRouter::Continue(Touch& touch, const PointerEvent& event) {
  const bool interrupted = event.state == PointerEvent::INTERRUPTED;
  if (!interrupted) {
    Age(touch, event.seconds - touch.down.seconds);
  }
  TellListener(touch, event);
  if (!interrupted) {
    touch.last = event;
    touch.tracker.Add(event);
    if (const Vector2 way = event.position - touch.down.position; way.Length() > TOUCH_SLOP) {
      touch.ForgetPresses();
      ChooseByDirection(touch, way);
    }
  }
  if (touch.Assists()) {
    touch.gesture->FollowOther(event);
  } else if (touch.Holds() && !interrupted) {
    touch.gesture->Follow(event);
  }
  if (touch.Holds() && event.state != PointerEvent::MOTION) {
    Lift(touch, event);
  }
  if (touch.IsTap(event) && Peek<Node>(touch.tapped)->GetScene() == &mScene) {
    PostTouch(mScene, touch.tapped, EmitTapped, event);
  }
}

void PointerRouter::Lift(Touch& touch, const PointerEvent& event) {
  Gesture& gesture = *touch.gesture;
  gesture.holder = 0;
  for (Touch& other : mTouches) {
    if (other.leader != touch.serial) {
      continue;
    }
    other.leader = gesture.holder;
    if (gesture.holder == 0) {
      other.ForgetPresses();
      other.candidates.clear();
      gesture.holder = other.serial;
      gesture.PassTo(other.last);
    }
  }
  if (gesture.holder == 0) {
    const Vector2 velocity = touch.IsTap(event) ? Vector2() : touch.tracker.GetVelocity(event.seconds);
    gesture.Drop(event.state == PointerEvent::UP ? std::optional(velocity) : std::nullopt);
  }
}

void PointerRouter::TellListener(Touch& touch, PointerEvent event) {
  if (!touch.listener) {
    return;
  }
  const bool left = Peek<Node>(touch.listener)->GetScene() != &mScene;
  event.state = left ? PointerEvent::INTERRUPTED : event.state;
  PostTouch(mScene, left ? std::exchange(touch.listener, {}) : touch.listener, EmitTouched, event);
}

}  // namespace DaliDynamics::Internal
