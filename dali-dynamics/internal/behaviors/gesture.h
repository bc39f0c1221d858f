#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/common/serial.h>
#include <dali-dynamics/public-api/pointer-event.h>

namespace DaliDynamics::Internal {

/// A behaviour that one finger at a time can take hold of: a drag or a scroller.
class Gesture : public ActorBehavior {
 public:
  /// What becomes of a further finger.
  enum class Admission : std::uint8_t {
    REFUSED,
    WAITS,    // to take over when the first lifts
    PINCHES,  // and takes over too
  };

  using ActorBehavior::ActorBehavior;

  /// The one direction on the stage in which it moves, if it has only one.
  virtual std::optional<Vector2> GetOnlyDirection() const = 0;
  /// Whether a way on the stage runs more along that than across it.
  bool Suits(const Vector2& way) const {
    const std::optional<Vector2> only = GetOnlyDirection();
    return !only || std::abs(only->Dot(way)) >= std::abs(only->x * way.y - only->y * way.x);
  }
  /// Whether it is moving by itself, so that a touch catches it.
  virtual bool IsInFlight() const = 0;
  virtual void Grab(const PointerEvent& event) = 0;
  virtual void Follow(const PointerEvent& event) = 0;
  /// The velocity is in stage coordinates. A gesture that is cancelled has none.
  virtual void Drop(const std::optional<Vector2>& velocity) = 0;
  /// In s, for which a finger must rest before it takes hold.
  virtual float GetHoldDelay() const { return 0; }

  virtual Admission Admit(const PointerEvent& other) = 0;
  /// Each further event of an admitted finger, its last included.
  virtual void FollowOther(const PointerEvent& /*other*/) {}
  /// The holder has lifted, and an admitted finger, whose latest event that is, holds it now.
  virtual void PassTo(const PointerEvent& other) = 0;

  /// Drops it without a throw, if a finger holds it.
  void Cancel() {
    if (std::exchange(holder, 0) != 0) {
      Drop(std::nullopt);
    }
  }

  void SetEnabled(bool enabled) {
    mEnabled = enabled;
    if (!enabled) {
      Cancel();
    }
  }
  bool IsEnabled() const { return mEnabled; }

  std::uint64_t holder = 0;  // the NextSerial() of the touch, which may be on another stage; 0 for none

 private:
  friend struct Keeper;

  bool mEnabled = true;
};

}  // namespace DaliDynamics::Internal
