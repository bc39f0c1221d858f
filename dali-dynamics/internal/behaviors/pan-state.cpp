#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/pan-state.h>

namespace DaliDynamics::Internal {

void PanState::Announce(PanGesture::State state, const Vector2& velocity) {
  const auto emit = [](const Message& message) {
    message.Sender<PanState>().signalPanned.Emit(message.actor, message.pan);
  };
  const PanGesture pan{state, mPosition, mPosition - std::exchange(mAnnounced, mPosition), velocity};
  Post(*GetEnlistedScene(),
       {.sender = shared_from_this(), .emit = emit, .actor = GetNode()->Handle(), .pan = pan, .ofFinger = true});
}

void PanState::Grab(const PointerEvent& event) {
  mTracker = {};
  mTracker.Add(event);
  mPosition = mAnnounced = event.position;
  mStarted = false;
  Enlist(*GetScene());
}

void PanState::Follow(const PointerEvent& event) {
  mTracker.Add(event);
  mPosition = event.position;
  if (!std::exchange(mStarted, true)) {
    Announce(PanGesture::STARTED, mTracker.GetVelocity(event.seconds));
  } else if (event.state == PointerEvent::MOTION) {
    Announce(PanGesture::CONTINUING, mTracker.GetVelocity(event.seconds));
  }
}

void PanState::Drop(const std::optional<Vector2>& velocity) {
  if (mStarted && GetNode() != nullptr) {
    Announce(velocity ? PanGesture::FINISHED : PanGesture::CANCELLED, velocity.value_or(Vector2()));
  }
  Delist();
}

void PanState::OnMembershipChanged() {
  if (GetEnlistedScene() != GetScene()) {
    Cancel();
  }
}

}  // namespace DaliDynamics::Internal
