#include <dali-dynamics/internal/behaviors/scroller-state.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::ScrollerState;

namespace {

const Internal::ScrollPhysics& ReadScroller(const char* name, const Scroller& scroller) {
  return Call(name).Get<ScrollerState>(scroller).physics;
}

// The caller's motion replaces that of any finger.
template <typename Action>
void TakeScroller(ScrollerState& state, const Action& act) {
  state.holder = 0;
  act(state.GetPhysics());
  state.Publish();
}

}  // namespace

Scroller Scroller::New(Actor viewport, Actor content, Axis axis) {
  const Change call("Scroller::New");
  auto& outer = call.Edit<Internal::Node>(viewport, "viewport");
  auto& inner = call.Get<Internal::Node>(content, "content");
  call.Integer("axis", axis, HORIZONTAL, VERTICAL);
  if (inner.GetParent() != &outer) {
    call.Refuse("content is not a child of viewport; add it first");
  }
  if (outer.Find<ScrollerState>() != nullptr) {
    call.Refuse("viewport has a scroller already; for two axes, put one viewport inside another");
  }
  const auto state = std::make_shared<ScrollerState>(inner, axis);
  outer.Attach(state);
  return Internal::MakeHandle<Scroller>(state);
}

Scroller Scroller::New(Stage stage) {
  const Change call("Scroller::New");
  return Internal::MakeHandle<Scroller>(std::make_shared<ScrollerState>(call.Edit<Internal::Scene>(stage, "stage")));
}

void Scroller::SetEnabled(bool enabled) const {
  Change("Scroller::SetEnabled").Edit<ScrollerState>(*this).SetEnabled(enabled);
}

bool Scroller::IsEnabled() const { return Call("Scroller::IsEnabled").Get<ScrollerState>(*this).IsEnabled(); }

void Scroller::SetRange(const std::optional<ScrollRange>& range) const {
  const Change call("Scroller::SetRange");
  auto& state = call.Edit<ScrollerState>(*this);
  if (range) {
    call.InRange("range.upper", range->upper, call.Within("range.lower", range->lower, Limits::COORDINATE),
                 Limits::COORDINATE);
  }
  state.range = range;
  state.GetPhysics();
  state.Publish();
}

ScrollRange Scroller::GetRange() const { return Call("Scroller::GetRange").Get<ScrollerState>(*this).MeasureRange(); }

void Scroller::SetStretchLimit(std::optional<float> limit) const {
  const Change call("Scroller::SetStretchLimit");
  call.Length("limit", limit.value_or(0));
  call.Edit<ScrollerState>(*this).stretchLimit = limit;
}

float Scroller::GetStretchLimit() const {
  return Call("Scroller::GetStretchLimit").Get<ScrollerState>(*this).MeasureStretchLimit();
}

void Scroller::SetDeceleration(float deceleration) const {
  const Change call("Scroller::SetDeceleration");
  call.Edit<ScrollerState>(*this).physics.deceleration =
      call.InRange("deceleration", deceleration, Limits::MIN_DECELERATION, Limits::DECELERATION);
}

float Scroller::GetDeceleration() const { return ReadScroller("Scroller::GetDeceleration", *this).deceleration; }

void Scroller::SetSpring(Spring spring) const {
  const Change call("Scroller::SetSpring");
  call.Edit<ScrollerState>(*this).physics.spring = call.ValidSpring(spring);
}

Spring Scroller::GetSpring() const { return ReadScroller("Scroller::GetSpring", *this).spring; }

void Scroller::SetPageSize(float size) const {
  const Change call("Scroller::SetPageSize");
  call.Edit<ScrollerState>(*this).physics.pageSize = call.Length("size", size);
}

float Scroller::GetPageSize() const { return ReadScroller("Scroller::GetPageSize", *this).pageSize; }

void Scroller::SetAnchors(std::vector<float> positions) const {
  const Change call("Scroller::SetAnchors");
  for (const float position : positions) {
    call.Within("a position", position, Limits::COORDINATE);
  }
  call.Edit<ScrollerState>(*this).physics.anchors = std::move(positions);
}

std::vector<float> Scroller::GetAnchors() const { return ReadScroller("Scroller::GetAnchors", *this).anchors; }

void Scroller::SetPosition(float position) const {
  const Change call("Scroller::SetPosition");
  call.Within("position", position, Limits::COORDINATE);
  TakeScroller(call.Edit<ScrollerState>(*this), [position](auto& physics) { physics.JumpTo(position); });
}

float Scroller::GetCurrentPosition() const {
  return Call("Scroller::GetCurrentPosition").Get<ScrollerState>(*this).GetShownPosition();
}

float Scroller::GetCurrentVelocity() const { return ReadScroller("Scroller::GetCurrentVelocity", *this).GetVelocity(); }

float Scroller::GetTargetPosition() const { return ReadScroller("Scroller::GetTargetPosition", *this).GetTarget(); }

bool Scroller::IsScrolling() const {
  const auto& physics = ReadScroller("Scroller::IsScrolling", *this);
  return physics.IsHeld() || physics.IsInFlight();
}

void Scroller::ScrollTo(float position) const {
  const Change call("Scroller::ScrollTo");
  call.Within("position", position, Limits::COORDINATE);
  TakeScroller(call.Edit<ScrollerState>(*this), [position](auto& physics) { physics.SpringTo(position); });
}

void Scroller::Hold() const {
  const Change call("Scroller::Hold");
  auto& state = call.Edit<ScrollerState>(*this);
  TakeScroller(state, [&state](auto& /*physics*/) { state.Hold(); });
}

void Scroller::DragBy(float distance) const {
  const Change call("Scroller::DragBy");
  auto& state = call.Edit<ScrollerState>(*this);
  call.Within("distance", distance, Limits::COORDINATE);
  TakeScroller(state, [&state, distance](auto& physics) {
    state.Hold();
    physics.DragBy(distance);
  });
}

void Scroller::Fling(float velocity) const {
  const Change call("Scroller::Fling");
  call.Within("velocity", velocity, Limits::SPEED);
  TakeScroller(call.Edit<ScrollerState>(*this), [velocity](auto& physics) { physics.Fling(velocity); });
}

Signal<void(Scroller, float)>& Scroller::SignalScrolled() const {
  return Call("Scroller::SignalScrolled").Get<ScrollerState>(*this).signalScrolled;
}

Signal<void(Scroller)>& Scroller::SignalSettled() const {
  return Call("Scroller::SignalSettled").Get<ScrollerState>(*this).signalSettled;
}

}  // namespace DaliDynamics
