#include <dali-dynamics/internal/behaviors/pointer-router.h>
#include <dali-dynamics/internal/behaviors/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {

void PointerRouter::ChooseAtPress(Touch& touch, Gesture* held) {
  using enum Gesture::Eagerness;
  if (StartPinch(touch)) {
    return;
  }
  const auto& candidates = touch.candidates;
  const auto flying = std::ranges::find_if(
      candidates, [](const auto& gesture) { return gesture->IsInFlight() && !IsDelayed(gesture); });
  const bool alone = candidates.size() == 1 && (held == nullptr || held->GetKind() == Attachment::Kind::DRAG);
  const auto eagerness =
      candidates.empty() || IsDelayed(candidates.front()) ? NEVER : candidates.front()->GetEagerness();
  if (flying != candidates.end()) {
    const bool swallows = (*flying)->SwallowsPress();
    HandOver(touch, *flying, touch.down);
    if (swallows) {
      touch.ForgetPresses();
      InterruptListener(touch);
    }
  } else if (eagerness == ALWAYS || (eagerness == IF_ALONE && alone)) {
    HandOver(touch, candidates.front(), touch.down);
  } else if (held != nullptr) {
    Join(touch, *held);
  }
}

// Starts a pinch if this touch and another both have the same pinchable gesture among their candidates.
bool PointerRouter::StartPinch(Touch& touch) {
  const auto pinched = std::ranges::find_if(
      touch.candidates, [](const auto& gesture) { return gesture->Pinches() && !IsDelayed(gesture); });
  for (Touch& first : mTouches) {
    if (pinched != touch.candidates.end() && &first != &touch && !first.Assists() &&
        std::ranges::count(first.candidates, *pinched) > 0 &&
        (!first.Holds() || first.gesture->GetKind() != Attachment::Kind::DRAG)) {
      HandOver(first, *pinched, first.last);
      return true;
    }
  }
  return false;
}

void PointerRouter::ChooseByDirection(Touch& touch) {
  using enum Gesture::Leftovers;
  if (touch.decided || (touch.gesture && touch.leader == 0 && !touch.Holds())) {
    return;  // the second condition means that the touch's gesture was cancelled
  }
  DropUnavailable(touch);
  std::erase_if(touch.candidates, IsDelayed);
  const Vector2 way = touch.last.position - touch.origin.position;
  if (touch.Holds() && touch.gesture->Suits(way)) {
    Decide(touch);
    return;
  }
  auto taker = std::ranges::find_if(touch.candidates, [&way](const auto& gesture) { return gesture->Suits(way); });
  const bool keeps = touch.Holds() && touch.gesture->GetLeftovers() != IGNORES;
  if (taker == touch.candidates.end() && !keeps) {
    taker = std::ranges::find(touch.candidates, TAKES, &Gesture::GetLeftovers);
  }
  if (taker != touch.candidates.end()) {
    HandOver(touch, *taker, touch.origin);
  } else if (!keeps) {
    // No gesture wants this direction. If the finger turns, its new direction is measured from here.
    TakeBack(touch);
    touch.origin = touch.last;
    return;
  }
  Decide(touch);
}

void PointerRouter::DropUnavailable(Touch& touch) {
  std::erase_if(touch.candidates, [this](const std::shared_ptr<Gesture>& gesture) {
    return gesture->GetScene() != &mScene || !gesture->IsEnabled() || gesture->holder != 0;
  });
}

void PointerRouter::HandOver(Touch& touch, std::shared_ptr<Gesture> gesture, const PointerEvent& from) {
  TakeBack(touch);
  std::erase_if(touch.candidates, [&gesture](const auto& other) { return other == gesture || IsDelayed(other); });
  touch.leader = 0;
  touch.gesture = std::move(gesture);
  touch.gesture->holder = touch.serial;
  touch.gesture->Grab(from);
  for (Touch& other : mTouches) {
    if (std::erase(other.candidates, touch.gesture) > 0 && !other.Assists() && !other.Holds()) {
      Join(other, *touch.gesture);
    }
  }
}

void PointerRouter::TakeBack(Touch& touch) {
  if (touch.Holds()) {
    touch.gesture->Follow(touch.origin);
    touch.gesture->Cancel();
    touch.candidates.insert(touch.candidates.begin(), std::exchange(touch.gesture, nullptr));
  }
}

void PointerRouter::Decide(Touch& touch) {
  touch.candidates.clear();
  if (!std::exchange(touch.decided, true)) {
    InterruptListener(touch);
  }
  touch.gesture->Engage();
}

void PointerRouter::InterruptListener(Touch& touch) {
  const Node* above = touch.listener ? Peek<Node>(touch.listener)->GetParent() : nullptr;
  while (above != nullptr && above != touch.gesture->GetNode()) {
    above = above->GetParent();
  }
  if (above != nullptr) {
    TellListener(touch, {touch.last.id, PointerEvent::INTERRUPTED, touch.last.position, touch.last.seconds});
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
      Decide(each);
    }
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
      gesture.holder = other.serial;
      gesture.PassTo(other.last);
      Decide(other);
    }
  }
  if (gesture.holder == 0) {
    const Vector2 velocity = touch.IsTap(event) ? Vector2() : touch.tracker.GetVelocity(event.seconds);
    gesture.Drop(event.state == PointerEvent::UP ? std::optional(velocity) : std::nullopt);
  }
}

}  // namespace DaliDynamics::Internal
