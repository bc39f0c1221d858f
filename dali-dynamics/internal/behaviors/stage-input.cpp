#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/pan-state.h>
#include <dali-dynamics/internal/behaviors/touch-state.h>
#include <dali-dynamics/public-api/stage.h>

namespace DaliDynamics {

using Internal::BehaviorService;
using Internal::Call;
using Internal::Change;
using Internal::Node;
using Internal::TouchState;

namespace {

// Feeds the event to the router and emits the resulting signals. If a slot feeds the event, the update that is already
// running emits them instead.
template <typename Router, typename Event>
bool FeedAndEmit(const Change& call, const Stage& stage, Router BehaviorService::* router, const Event& event) {
  const auto scene = Share(call.Edit<Internal::Scene>(stage));  // a slot may drop the last handle
  call.Point("event.position", Vector3(event.position));
  call.Finite("event.seconds", static_cast<float>(event.seconds));
  auto& service = scene->Use<BehaviorService>();
  if (scene->IsUpdating()) {
    return (service.*router).Feed(event);
  }
  bool consumed = false;
  scene->RunUpdate([&] {
    if constexpr (std::is_same_v<Event, PointerEvent>) {
      // If the last press with this id never lifted, it is interrupted first, and its slots run before the new press.
      if (event.state == PointerEvent::DOWN) {
        service.pointers.Feed({event.id, PointerEvent::INTERRUPTED, event.position, event.seconds});
        service.Emit();
      }
    }
    consumed = (service.*router).Feed(event);
    service.Emit();
  });
  return consumed;
}

TouchState& UseTouchState(const char* call, const Actor& actor) {
  return Internal::UseAttachment<TouchState>(Call(call).Get<Node>(actor));
}

}  // namespace

bool Stage::FeedPointer(const PointerEvent& event) const {
  const Change call("Stage::FeedPointer");
  call.Integer("event.state", event.state, PointerEvent::DOWN, PointerEvent::INTERRUPTED);
  return FeedAndEmit(call, *this, &BehaviorService::pointers, event);
}

bool Stage::FeedWheel(const WheelEvent& event) const {
  const Change call("Stage::FeedWheel");
  call.Integer("event.state", event.state, WheelEvent::STEP, WheelEvent::END);
  call.Point("event.distance", Vector3(event.distance));
  return FeedAndEmit(call, *this, &BehaviorService::wheel, event);
}

Signal<void(Actor, PointerEvent)>& Actor::SignalTouched() const {
  return UseTouchState("Actor::SignalTouched", *this).signalTouched;
}

Signal<void(Actor, Vector2)>& Actor::SignalTapped() const {
  return UseTouchState("Actor::SignalTapped", *this).signalTapped;
}

Signal<void(Actor, Vector2)>& Actor::SignalDoubleTapped() const {
  return UseTouchState("Actor::SignalDoubleTapped", *this).signalDoubleTapped;
}

Signal<void(Actor, PanGesture)>& Actor::SignalPanned() const {
  return Internal::UseAttachment<Internal::PanState>(Call("Actor::SignalPanned").Get<Node>(*this)).signalPanned;
}

Signal<void(Actor, Vector2)>& Actor::SignalLongPressed() const {
  return UseTouchState("Actor::SignalLongPressed", *this).signalLongPressed;
}

}  // namespace DaliDynamics
