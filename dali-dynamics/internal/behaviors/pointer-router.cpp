#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/hit-test.h>
#include <dali-dynamics/internal/behaviors/touch-state.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/public-api/stage.h>

#include <algorithm>
#include <atomic>

namespace DaliDynamics {
namespace Internal {
namespace {

// A gesture may move to another stage while a finger is down, so no two touches share a number.
std::uint64_t NextTouchSerial() {
  static std::atomic<std::uint64_t> given = 0;
  return ++given;
}

void EmitTouched(const Message& message) {
  message.Sender<TouchState>().signalTouched.Emit(message.actor, message.event);
}

void EmitTapped(const Message& message) {
  message.Sender<TouchState>().signalTapped.Emit(message.actor, message.event.position);
}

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

bool PointerRouter::Begin(const PointerEvent& event) {
  Node* hit = HitTest(mScene, event.position);
  if (hit == nullptr) {
    return false;
  }
  Touch& touch = mTouches.emplace_back(Touch{NextTouchSerial(), event});
  touch.tracker.Add(event);
  bool taken = false;  // by another finger
  for (Node* node = hit; node != nullptr; node = node->GetParent()) {
    if (const auto* state = node->Find<TouchState>()) {
      touch.listener = touch.listener || state->signalTouched.Empty() ? touch.listener : node->Handle();
      touch.tapped = touch.tapped || state->signalTapped.Empty() ? touch.tapped : node->Handle();
    }
    if (Gesture* gesture = FindGesture(*node)) {
      taken = taken || gesture->holder != 0;
      if (!taken) {
        touch.candidates.push_back(Share(*gesture));
      }
    }
  }
  TellListener(touch, event);

  const auto& candidates = touch.candidates;
  const auto flying = std::ranges::find_if(candidates, &Gesture::IsInFlight);
  if (flying != candidates.end()) {
    // A touch that stops a list does not choose one of its rows.
    touch.tapped =
        (*flying)->GetNode()->FindAttachment(Attachment::Kind::SCROLL) == flying->get() ? Actor() : touch.tapped;
    HandOver(touch, *flying);
  } else if (candidates.size() == 1 || (!candidates.empty() && !candidates.front()->GetOnlyDirection())) {
    HandOver(touch, candidates.front());
  }
  return true;
}

void PointerRouter::HandOver(Touch& touch, std::shared_ptr<Gesture> gesture) {
  touch.candidates.clear();
  touch.gesture = std::move(gesture);
  touch.gesture->holder = touch.serial;
  touch.gesture->Grab(touch.down);
}

void PointerRouter::ChooseByDirection(Touch& touch, const Vector2& way) {
  std::erase_if(touch.candidates, [this](const std::shared_ptr<Gesture>& gesture) {
    return gesture->GetScene() != &mScene || !gesture->IsEnabled() || gesture->holder != 0;
  });
  const auto suited = std::ranges::find_if(touch.candidates, [&way](const std::shared_ptr<Gesture>& gesture) {
    const std::optional<Vector2> only = gesture->GetOnlyDirection();
    return !only || std::abs(only->Dot(way)) >= std::abs(only->x * way.y - only->y * way.x);
  });
  if (suited != touch.candidates.end()) {
    HandOver(touch, *suited);
  }
}

void PointerRouter::Continue(Touch& touch, const PointerEvent& event) {
  TellListener(touch, event);
  if (event.state != PointerEvent::INTERRUPTED) {
    touch.tracker.Add(event);
    if (const Vector2 way = event.position - touch.down.position; way.Length() > TOUCH_SLOP) {
      touch.tapped.Reset();
      ChooseByDirection(touch, way);
    }
  }
  if (touch.gesture && touch.gesture->holder == touch.serial) {
    if (event.state == PointerEvent::INTERRUPTED) {
      touch.gesture->Cancel();
    } else {
      touch.gesture->Follow(event);
    }
    if (event.state == PointerEvent::UP) {
      touch.gesture->holder = 0;
      touch.gesture->Drop(touch.tracker.GetVelocity(event.seconds));
    }
  }
  if (event.state == PointerEvent::UP && touch.tapped && Peek<Node>(touch.tapped)->GetScene() == &mScene &&
      event.seconds - touch.down.seconds <= LONGEST_TAP) {
    PostTouch(mScene, touch.tapped, EmitTapped, event);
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

}  // namespace Internal

using Internal::Call;
using Internal::Change;
using Internal::Node;
using Internal::TouchState;

bool Stage::FeedPointer(const PointerEvent& event) const {
  const Change call("Stage::FeedPointer");
  const auto scene = Share(call.Edit<Internal::Scene>(*this));  // a slot may drop the last handle
  call.Integer("event.state", event.state, PointerEvent::DOWN, PointerEvent::INTERRUPTED);
  call.Point("event.position", Vector3(event.position));
  call.Finite("event.seconds", static_cast<float>(event.seconds));
  auto& service = scene->Use<Internal::BehaviorService>();
  if (scene->IsUpdating()) {
    return service.pointers.Feed(event);
  }
  bool consumed = false;
  scene->RunUpdate([&] {
    consumed = service.pointers.Feed(event);
    service.Emit();
  });
  return consumed;
}

Signal<void(Actor, PointerEvent)>& Actor::SignalTouched() const {
  return Internal::UseAttachment<TouchState>(Call("Actor::SignalTouched").Get<Node>(*this)).signalTouched;
}

Signal<void(Actor, Vector2)>& Actor::SignalTapped() const {
  return Internal::UseAttachment<TouchState>(Call("Actor::SignalTapped").Get<Node>(*this)).signalTapped;
}

}  // namespace DaliDynamics
