#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/public-api/pointer-event.h>

namespace DaliDynamics::Internal {

/// An actor's pointer signals.
class TouchState final : public ActorBehavior {
 public:
  static constexpr Kind KIND = Kind::TOUCH;

  TouchState() : ActorBehavior(KIND) {}

  bool HasSlots() const {
    return !(signalTouched.Empty() && signalTapped.Empty() && signalDoubleTapped.Empty() && signalLongPressed.Empty());
  }
  void OnStageDestroyed() override {
    signalTouched.DisconnectAll();
    signalTapped.DisconnectAll();
    signalDoubleTapped.DisconnectAll();
    signalLongPressed.DisconnectAll();
  }

  Signal<void(Actor, PointerEvent)> signalTouched;
  Signal<void(Actor, Vector2)> signalTapped;
  Signal<void(Actor, Vector2)> signalDoubleTapped;
  Signal<void(Actor, Vector2)> signalLongPressed;
};

}  // namespace DaliDynamics::Internal
