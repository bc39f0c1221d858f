#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/behaviors/spaces.h>

namespace DaliDynamics::Internal {

bool ScrollerState::Suits(const Vector2& way) {
  return RunsAlong(way, GetNode()->GetWorldTransform({}).orientation.Rotate(mDirection).GetVectorXY());
}

float ScrollerState::ToScrolled(const Vector2& way) const {
  return -GetWayUnder(way, GetNode()->GetWorldTransform({})).Dot(mDirection);
}

void ScrollerState::Grab(const PointerEvent& event) {
  mFinger = event.position;
  mLaunch.reset();
  Enlist(*GetScene());
  Catch();
}

void ScrollerState::Engage() {
  if (!std::exchange(mDragging, true) && !signalDragStarted.Empty()) {
    Post(*GetScene(), {.sender = shared_from_this(),
                       .emit = EmitHandle<Scroller, ScrollerState, &ScrollerState::signalDragStarted>,
                       .ofFinger = true});
  }
}

void ScrollerState::Follow(const PointerEvent& event) {
  Pull(ToScrolled(event.position - std::exchange(mFinger, event.position)));
}

void ScrollerState::AnnounceRelease(Scene& stage, float velocity) {
  const auto emit = [](const Message& message) {
    auto& scroller = message.Sender<ScrollerState>();
    const auto announce = [&] { scroller.signalReleased.Emit(MakeHandle<Scroller>(message.sender), message.vector.x); };
    scroller.FindStage() != nullptr ? scroller.FindStage()->Guard(announce) : announce();
    scroller.FinishRelease();
  };
  Post(stage, {.sender = shared_from_this(), .emit = emit, .vector = {velocity, 0, 0}, .ofFinger = true});
}

void ScrollerState::Drop(const std::optional<Vector2>& velocity) {
  const float speed = ToScrolled(velocity.value_or(Vector2()));
  mLaunch = std::clamp(speed, -Limits::SPEED, Limits::SPEED);
  if (std::exchange(mDragging, false) && !signalReleased.Empty()) {
    AnnounceRelease(*GetScene(), *mLaunch);
  } else {
    FinishRelease();
  }
}

void ScrollerState::FinishRelease() {
  if (const std::optional<float> velocity = std::exchange(mLaunch, std::nullopt)) {
    Launch(*velocity);
  }
}

ScrollerState& ScrollerState::TakeFromFinger() {
  if (std::exchange(mDragging, false) && !signalReleased.Empty()) {
    AnnounceRelease(*GetScene(), 0);
  }
  if (const std::optional<float> velocity = std::exchange(mLaunch, std::nullopt)) {
    physics.SetVelocity(*velocity);
  }
  holder = 0;
  return *this;
}

}  // namespace DaliDynamics::Internal
