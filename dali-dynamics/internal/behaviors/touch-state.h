#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/public-api/pointer-event.h>

namespace DaliDynamics::Internal {

/// An actor's pointer signals.
class TouchState final : public ActorBehavior {
 public:
  static constexpr Kind KIND = Kind::TOUCH;

  TouchState() : ActorBehavior(KIND) {}

  void OnStageDestroyed() override {
    signalTouched.DisconnectAll();
    signalTapped.DisconnectAll();
  }

  Signal<void(Actor, PointerEvent)> signalTouched;
  Signal<void(Actor, Vector2)> signalTapped;
};

}  // namespace DaliDynamics::Internal
