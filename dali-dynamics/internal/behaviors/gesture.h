#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/common/serial.h>
#include <dali-dynamics/public-api/pointer-event.h>
#include <dali-dynamics/public-api/wheel-event.h>

namespace DaliDynamics::Internal {

/// What a series of a wheel's steps has done so far.
struct WheelTurn {
  Vector2 way;        // of its first steps, which gives its main direction
  float unspent = 0;  // px of small steps since it last turned a page
  bool hasPaged = false;
};

/// A behaviour that one finger at a time can take hold of: a drag, a scroller, a PanZoom or an actor's pan signal. The
/// routers decide which of those under a finger gets it.
class Gesture : public ActorBehavior {
 public:
  /// What becomes of a further finger.
  enum class Admission : std::uint8_t {
    REFUSED,
    WAITS,    // to take over when the first lifts
    PINCHES,  // and takes over too
  };
  /// When it takes hold of a press that has yet to show a direction.
  enum class Eagerness : std::uint8_t { NEVER, IF_ALONE, ALWAYS };
  /// What it does with a swipe that does not suit it, and that nothing else wants.
  enum class Leftovers : std::uint8_t {
    IGNORES,
    KEEPS,  // if it holds the finger already
    TAKES,
  };
  /// How well it can use a wheel's step or a touchpad's motion. The innermost of the best gets it.
  enum class WheelUse : std::uint8_t {
    NONE,
    ACROSS,  // it lies across a wheel, which most mice cannot turn its way
    SPENT,   // it is at its end
    FREE,
  };

  using ActorBehavior::ActorBehavior;

  // ---- Choosing one

  /// Whether it wants a finger that has gone that way on the stage.
  virtual bool Suits(const Vector2& /*way*/) { return true; }
  virtual Eagerness GetEagerness() const = 0;
  virtual Leftovers GetLeftovers() const { return Leftovers::KEEPS; }
  /// In s, for which a finger must rest before it takes hold.
  virtual float GetHoldDelay() const { return 0; }
  /// Whether it is moving by itself, so that a touch catches it.
  virtual bool IsInFlight() const { return false; }
  /// Whether such a touch is meant only to stop it, and not for what is in it.
  virtual bool SwallowsPress() const { return false; }
  /// Whether two fingers that land on it are its own, whichever way they go.
  virtual bool Pinches() const { return false; }

  // ---- The finger that holds it

  virtual void Grab(const PointerEvent& event) = 0;
  /// The finger has shown that it means this one. Until then another may still take it.
  virtual void Engage() {}
  virtual void Follow(const PointerEvent& event) = 0;
  /// The velocity is in stage coordinates. A gesture that is cancelled has none.
  virtual void Drop(const std::optional<Vector2>& velocity) = 0;
  /// Drops it without a throw, if a finger holds it.
  void Cancel() {
    if (std::exchange(holder, 0) != 0) {
      Drop(std::nullopt);
    }
  }

  // ---- Further fingers

  virtual Admission Admit(const PointerEvent& /*other*/) { return Admission::REFUSED; }
  /// Each further event of an admitted finger, its last included.
  virtual void FollowOther(const PointerEvent& /*other*/) {}
  /// The holder has lifted, and an admitted finger, whose latest event that is, holds it now.
  virtual void PassTo(const PointerEvent& /*other*/) {}

  // ---- The wheel. A touchpad holds it as a finger does.

  virtual WheelUse RateWheel(const Vector2& /*distance*/, bool /*isStep*/) { return WheelUse::NONE; }
  virtual void TakeStep(const WheelEvent& /*event*/, WheelTurn& /*turn*/) {}

  void SetEnabled(bool enabled) {
    mEnabled = enabled;
    if (!enabled) {
      Cancel();
    }
  }
  bool IsEnabled() const { return mEnabled; }

  /// The finger is not saved, so what it held is let go.
  void Serialize(StageArchive& archive) override;
  void FinishLoading() override;

  std::uint64_t holder = 0;  // the NextSerial() of the touch, which may be on another stage; 0 for none

 private:
  bool mEnabled = true;
  bool mLoadedHeld = false;
};

/// Whether a way runs more along a direction than across it.
inline bool RunsAlong(const Vector2& way, const Vector2& direction) {
  return std::abs(direction.Dot(way)) >= std::abs(direction.x * way.y - direction.y * way.x);
}

}  // namespace DaliDynamics::Internal
