#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/public-api/pointer-event.h>

namespace DaliDynamics::Internal {

/// A behaviour that one finger at a time can take hold of: a drag or a scroller.
class Gesture : public ActorBehavior {
 public:
  using ActorBehavior::ActorBehavior;

  /// The one direction on the stage in which it moves, if it has only one.
  virtual std::optional<Vector2> GetOnlyDirection() const = 0;
  /// Whether it is moving by itself, so that a touch catches it.
  virtual bool IsInFlight() const = 0;
  virtual void Grab(const PointerEvent& event) = 0;
  virtual void Follow(const PointerEvent& event) = 0;
  /// The velocity is in stage coordinates.
  virtual void Drop(const Vector2& velocity) = 0;

  /// Drops it without a throw, if a finger holds it.
  void Cancel() {
    if (std::exchange(holder, 0) != 0) {
      Drop({});
    }
  }

  void SetEnabled(bool enabled) {
    mEnabled = enabled;
    if (!enabled) {
      Cancel();
    }
  }
  bool IsEnabled() const { return mEnabled; }

  std::uint64_t holder = 0;  // the serial number of the touch; 0 for none

 private:
  bool mEnabled = true;
};

}  // namespace DaliDynamics::Internal
