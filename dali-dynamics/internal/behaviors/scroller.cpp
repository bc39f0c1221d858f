#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::ScrollerState;

namespace {

const Internal::ScrollPhysics& ReadScroller(const char* name, const Scroller& scroller) {
  return Call(name).Get<ScrollerState>(scroller).physics;
}

template <typename Move>
void SendTo(ScrollerState& state, const Move& move) {
  if (state.TakeFromFinger().physics.IsHeld()) {
    state.FreeOuters();
  }
  move(state);
  state.physics.EndLayout(true);
  state.Publish(Internal::Timing::AT_ONCE, true);
}

void ChangeAnchors(ScrollerState& state, Internal::ScrollAnchors anchors) {
  const float position = state.physics.GetPosition();
  state.GetPhysics().SetAnchors(std::move(anchors));
  if (state.physics.GetPosition() != position) {
    state.Publish(Internal::Timing::AT_ONCE, true);
  }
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
  auto& scene = call.Edit<Internal::Scene>(stage, "stage");
  const auto state = std::make_shared<ScrollerState>(scene);
  scene.Use<Internal::BehaviorService>().Remember(*state);
  return Internal::MakeHandle<Scroller>(state);
}

Scroller Scroller::Find(Actor viewport) {
  const auto& node = Call("Scroller::Find").Get<Internal::Node>(viewport, "viewport");
  return Internal::HandleTo<Scroller>(node.Find<ScrollerState>());
}

Scroller::Axis Scroller::GetAxis() const { return Call("Scroller::GetAxis").Get<ScrollerState>(*this).GetAxis(); }

void Scroller::SetEnabled(bool enabled) const {
  Change("Scroller::SetEnabled").Edit<ScrollerState>(*this).SetEnabled(enabled);
}

bool Scroller::IsEnabled() const { return Call("Scroller::IsEnabled").Get<ScrollerState>(*this).IsEnabled(); }

void Scroller::SetTouchArea(TouchArea area) const {
  const Change call("Scroller::SetTouchArea");
  call.Integer("area", area, VIEWPORT, CONTENT);
  call.Edit<ScrollerState>(*this).touchArea = area;
}

Scroller::TouchArea Scroller::GetTouchArea() const {
  return Call("Scroller::GetTouchArea").Get<ScrollerState>(*this).touchArea;
}

void Scroller::SetOuter(Scroller outer, HandOff handOff) const {
  const Change call("Scroller::SetOuter");
  auto& state = call.Edit<ScrollerState>(*this);
  call.Integer("handOff", handOff, INNER_FIRST, SHEET);
  const auto next = outer ? Share(*Internal::Peek<ScrollerState>(outer)) : nullptr;
  for (auto each = next; each; each = each->outer.lock()) {
    if (each.get() == &state) {
      call.Refuse("outer is this scroller, or hands off to it; scrollers cannot form a ring");
    }
  }
  if (next && next->GetNode() != nullptr && state.GetNode() != nullptr && next->GetAxis() != state.GetAxis()) {
    call.Refuse("outer scrolls along the other axis; scrollers at right angles need no SetOuter");
  }
  if (state.physics.IsHeld() && next != state.outer.lock()) {
    state.FreeOuters();
  }
  state.outer = next;
  state.handOff = handOff;
}

Scroller Scroller::GetOuter() const {
  return Internal::MakeHandle<Scroller>(Call("Scroller::GetOuter").Get<ScrollerState>(*this).outer.lock());
}

Scroller::HandOff Scroller::GetHandOff() const {
  return Call("Scroller::GetHandOff").Get<ScrollerState>(*this).handOff;
}

void Scroller::SetRange(const std::optional<ScrollRange>& range) const {
  const Change call("Scroller::SetRange");
  auto& state = call.Edit<ScrollerState>(*this);
  if (range) {
    call.InRange("range.upper", range->upper, call.Within("range.lower", range->lower, Limits::COORDINATE),
                 Limits::COORDINATE);
  }
  state.range = range;
  state.GetPhysics();
  state.Publish(Internal::Timing::AT_ONCE, true);
}

void Scroller::SetInsets(float before, float after) const {
  const Change call("Scroller::SetInsets");
  auto& state = call.Edit<ScrollerState>(*this);
  const ScrollInsets insets{call.Length("before", before), call.Length("after", after)};
  state.GetPhysics().SetInsets(insets);
  state.Publish();
}

ScrollInsets Scroller::GetInsets() const { return ReadScroller("Scroller::GetInsets", *this).GetTrack().insets; }

void Scroller::SetWrapping(bool wrapping) const {
  const Change call("Scroller::SetWrapping");
  auto& state = call.Edit<ScrollerState>(*this);
  state.GetPhysics().SetWrapping(wrapping);
  state.Publish(Internal::Timing::AT_ONCE, true);
}

bool Scroller::IsWrapping() const { return ReadScroller("Scroller::IsWrapping", *this).GetTrack().wraps; }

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
  auto& state = call.Edit<ScrollerState>(*this);
  ChangeAnchors(state, {call.Length("size", size), state.physics.GetAnchors().listed});
}

float Scroller::GetPageSize() const { return ReadScroller("Scroller::GetPageSize", *this).GetAnchors().pageSize; }

void Scroller::SetAnchors(std::vector<float> positions) const {
  const Change call("Scroller::SetAnchors");
  auto& state = call.Edit<ScrollerState>(*this);
  for (const float position : positions) {
    call.Within("a position", position, Limits::COORDINATE);
  }
  ChangeAnchors(state, {state.physics.GetAnchors().pageSize, std::move(positions)});
}

std::vector<float> Scroller::GetAnchors() const {
  return ReadScroller("Scroller::GetAnchors", *this).GetAnchors().listed;
}

void Scroller::SetAnchorMode(AnchorMode mode) const {
  const Change call("Scroller::SetAnchorMode");
  call.Integer("mode", mode, NEXT, PROJECTED);
  call.Edit<ScrollerState>(*this).physics.anchorMode = mode;
}

Scroller::AnchorMode Scroller::GetAnchorMode() const {
  return ReadScroller("Scroller::GetAnchorMode", *this).anchorMode;
}

void Scroller::SetPosition(float position) const {
  const Change call("Scroller::SetPosition");
  call.Within("position", position, Limits::COORDINATE);
  SendTo(call.Edit<ScrollerState>(*this), [position](ScrollerState& state) { state.GetPhysics().JumpTo(position); });
}

float Scroller::GetCurrentPosition() const {
  return Call("Scroller::GetCurrentPosition").Get<ScrollerState>(*this).GetShownPosition();
}

float Scroller::GetCurrentVelocity() const { return ReadScroller("Scroller::GetCurrentVelocity", *this).GetVelocity(); }

float Scroller::GetTargetPosition() const {
  const auto& physics = ReadScroller("Scroller::GetTargetPosition", *this);
  return physics.GetTarget() + physics.GetTrack().GetWrapShift(physics.GetTarget());
}

bool Scroller::IsScrolling() const {
  const auto& physics = ReadScroller("Scroller::IsScrolling", *this);
  return physics.IsHeld() || physics.IsInFlight();
}

bool Scroller::IsDragging() const { return Call("Scroller::IsDragging").Get<ScrollerState>(*this).IsDragging(); }

void Scroller::ShiftBy(float distance) const {
  const Change call("Scroller::ShiftBy");
  call.Edit<ScrollerState>(*this).ShiftBy(call.Within("distance", distance, Limits::COORDINATE));
}

void Scroller::ScrollTo(float position) const {
  const Change call("Scroller::ScrollTo");
  call.Within("position", position, Limits::COORDINATE);
  SendTo(call.Edit<ScrollerState>(*this), [position](ScrollerState& state) { state.ScrollTo(position); });
}

void Scroller::Hold() const {
  const Change call("Scroller::Hold");
  call.Edit<ScrollerState>(*this).TakeFromFinger().Catch();
}

void Scroller::DragBy(float distance) const {
  const Change call("Scroller::DragBy");
  auto& state = call.Edit<ScrollerState>(*this);
  call.Within("distance", distance, Limits::COORDINATE);
  state.TakeFromFinger().Catch();
  state.Pull(distance);
}

void Scroller::Fling(float velocity) const {
  const Change call("Scroller::Fling");
  call.Within("velocity", velocity, Limits::SPEED);
  call.Edit<ScrollerState>(*this).TakeFromFinger().Launch(velocity);
}

Signal<void(Scroller, float)>& Scroller::SignalScrolled() const {
  return Call("Scroller::SignalScrolled").Get<ScrollerState>(*this).signalScrolled;
}

Signal<void(Scroller)>& Scroller::SignalDragStarted() const {
  return Call("Scroller::SignalDragStarted").Get<ScrollerState>(*this).signalDragStarted;
}

Signal<void(Scroller, float)>& Scroller::SignalReleased() const {
  return Call("Scroller::SignalReleased").Get<ScrollerState>(*this).signalReleased;
}

Signal<void(Scroller, int)>& Scroller::SignalAnchorReached() const {
  return Call("Scroller::SignalAnchorReached").Get<ScrollerState>(*this).signalAnchorReached;
}

Signal<void(Scroller)>& Scroller::SignalSettled() const {
  return Call("Scroller::SignalSettled").Get<ScrollerState>(*this).signalSettled;
}

}  // namespace DaliDynamics
