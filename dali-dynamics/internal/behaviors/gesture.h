#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/common/serial.h>
#include <dali-dynamics/public-api/pointer-event.h>
#include <dali-dynamics/public-api/wheel-event.h>

namespace DaliDynamics::Internal {

/// What a series of mouse wheel steps has done so far.
struct WheelTurn {
  Vector2 way;        // the sum of the first steps, which gives the series its main direction
  float unspent = 0;  // px of small steps since the series last turned a page
  bool hasPaged = false;
};

/// A behaviour that one finger at a time can take hold of: a drag, a scroller, a PanZoom or an actor's pan signal.
/// PointerRouter and WheelRouter decide which of the gestures under a pointer gets its events.
class Gesture : public ActorBehavior {
 public:
  /// What the gesture does with a further finger while it is held.
  enum class Admission : std::uint8_t {
    REFUSED,
    WAITS,    // the new finger takes over when the first finger lifts
    PINCHES,  // the new finger starts a pinch, and also takes over when the first finger lifts
  };
  /// Whether the gesture grabs a press that has yet to show a direction. IF_ALONE means if it is the only candidate.
  enum class Eagerness : std::uint8_t { NEVER, IF_ALONE, ALWAYS };
  /// What the gesture does with a swipe that does not suit it, and that no other gesture wants.
  enum class Leftovers : std::uint8_t {
    IGNORES,
    KEEPS,  // keeps the swipe only if it has the finger already
    TAKES,
  };
  /// How well the gesture can use a wheel step or a touchpad's motion, from worst to best. The best gesture gets the
  /// event, and the innermost wins a tie.
  enum class WheelUse : std::uint8_t {
    NONE,
    ACROSS,  // the gesture is horizontal and the step vertical, which is all that most mice can send
    SPENT,   // the gesture is already at its end in that direction
    FREE,
  };

  using ActorBehavior::ActorBehavior;

  // ---- Choosing a gesture

  /// Whether the gesture wants a finger that has moved by `way`, in stage coordinates.
  virtual bool Suits(const Vector2& /*way*/) { return true; }
  virtual Eagerness GetEagerness() const = 0;
  virtual Leftovers GetLeftovers() const { return Leftovers::KEEPS; }
  /// The seconds for which a finger must rest before it takes hold.
  virtual float GetHoldDelay() const { return 0; }
  /// Whether the gesture is moving by itself, so that a touch catches it.
  virtual bool IsInFlight() const { return false; }
  /// Whether a touch that catches the gesture only stops it, and does not count as a press on the actors inside.
  virtual bool SwallowsPress() const { return false; }
  /// Whether the gesture takes two fingers that land on it, whichever way they move.
  virtual bool Pinches() const { return false; }

  // ---- The finger that holds the gesture

  virtual void Grab(const PointerEvent& event) = 0;
  /// Called when the router has settled on this gesture. Until then another gesture may still take the finger.
  virtual void Engage() {}
  virtual void Follow(const PointerEvent& event) = 0;
  /// The velocity is in stage coordinates. It is absent if the gesture was cancelled.
  virtual void Drop(const std::optional<Vector2>& velocity) = 0;
  /// Drops the gesture without a throw, if a finger holds it.
  void Cancel() {
    if (std::exchange(holder, 0) != 0) {
      Drop(std::nullopt);
    }
  }

  // ---- Further fingers

  virtual Admission Admit(const PointerEvent& /*other*/) { return Admission::REFUSED; }
  /// Called for each later event of an admitted finger, including its last.
  virtual void FollowOther(const PointerEvent& /*other*/) {}
  /// The holding finger has lifted, and an admitted finger takes over. `other` is that finger's latest event.
  virtual void PassTo(const PointerEvent& /*other*/) {}

  // ---- The mouse wheel. A touchpad holds the gesture as a finger does, through Grab(), Follow() and Drop().

  virtual WheelUse RateWheel(const Vector2& /*distance*/, bool /*isStep*/) { return WheelUse::NONE; }
  virtual void TakeStep(const WheelEvent& /*event*/, WheelTurn& /*turn*/) {}

  void SetEnabled(bool enabled) {
    mEnabled = enabled;
    if (!enabled) {
      Cancel();
    }
  }
  bool IsEnabled() const { return mEnabled; }

  /// Fingers are not saved, so a gesture that was saved while held is dropped after loading.
  void Serialize(StageArchive& archive) override;
  void FinishLoading() override;

  std::uint64_t holder = 0;  // the serial number of the holding touch, which may be on another stage; 0 for none

 private:
  bool mEnabled = true;
  bool mLoadedHeld = false;
};

/// Whether `way` is within 45 degrees of `direction` or of its opposite.
inline bool RunsAlong(const Vector2& way, const Vector2& direction) {
  return std::abs(direction.Dot(way)) >= std::abs(direction.x * way.y - direction.y * way.x);
}

}  // namespace DaliDynamics::Internal
