#pragma once

#include <dali-dynamics/internal/bullet/engine.h>
#include <dali-dynamics/internal/common/call.h>

namespace DaliDynamics::Internal {

/// Tracks when the program may change Bullet's world: between ticks, and from tick callbacks and actions.
class ChangeLock {
 public:
  enum class Moment : std::uint8_t {
    BETWEEN_TICKS,
    BETWEEN_STEPS,  // where tick callbacks and actions run
    IN_A_PHASE,     // a step's phase, which holds indices of bodies and pairs, or RunLocked()
  };

  explicit ChangeLock(EngineListener& owner) : listener(owner) {}

  void RequireUnlocked(const char* call) const {
    if (moment == Moment::IN_A_PHASE || (moment == Moment::BETWEEN_TICKS && listener.IsReadOnly())) {
      Call(call).Refuse(
          "called from a filter, a listener or the middle of a step; change the world between frames, from a slot, "
          "from a tick callback or from an action");
    }
  }

  /// Runs program code that must not change the world. An exception from that code is kept until the end of the frame.
  void RunLocked(const std::function<void()>& code) {
    const Moment before = std::exchange(moment, Moment::IN_A_PHASE);
    listener.RunGuarded(code);
    moment = before;
  }

  EngineListener& listener;
  Moment moment = Moment::BETWEEN_TICKS;
};

}  // namespace DaliDynamics::Internal
