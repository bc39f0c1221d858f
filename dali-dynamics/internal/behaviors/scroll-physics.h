#pragma once

#include <dali-dynamics/internal/behaviors/rubber-band.h>
#include <dali-dynamics/internal/behaviors/scroll-anchors.h>

namespace DaliDynamics::Internal {

/// The motion of a scroller, without time, actors or signals.
class ScrollPhysics {
 public:
  /// What is left of a fling, and of the time, when it has met an end and is handed over.
  struct Remainder {
    float velocity;
    double seconds;
  };

  float GetPosition() const { return mTarget + mOffset; }
  float GetVelocity() const { return mVelocity; }
  float GetTarget() const { return Clamp(mTarget); }
  bool IsHeld() const { return mPhase == Phase::HELD; }
  bool IsInFlight() const { return mPhase == Phase::COASTING || mPhase == Phase::SPRINGING; }
  bool IsStretched() const { return std::abs(GetPosition() - Clamp(GetPosition())) > UNSEEN_DISTANCE; }
  /// How much of a drag would only relax the band.
  float GetSlack(float distance) const;
  /// How much of a drag it can take without stretching the band.
  float GetRoom(float distance) const;

  void JumpTo(float position);
  void SpringTo(float position);
  /// Stops it at a position, which may be outside the range.
  void HoldAt(float position);
  void DragBy(float distance);
  void Fling(float velocity);
  /// Springs on by a wheel's step, or to the next anchor. Returns what is left of the step.
  float Step(float distance);
  std::optional<Remainder> Advance(double seconds);

  /// A range that shrinks takes a resting position with it, at once.
  void SetRange(const ScrollRange& next);
  const ScrollRange& GetRange() const { return mRange; }
  /// If the anchor that it rests at or springs to moves, it moves along.
  void SetAnchors(ScrollAnchors next);
  const ScrollAnchors& GetAnchors() const { return mAnchors; }
  /// A new layout comes as several changes, in any order. Until this call they count as one. `placed` says that the
  /// program has just chosen the position.
  void EndLayout(bool placed);

  float stretchLimit = 0;
  float deceleration = Deceleration::NORMAL;
  Spring spring = Spring::FromDuration(0.5F);
  Scroller::AnchorMode anchorMode = Scroller::NEXT;
  bool handsOver = false;  // a fling that meets an end stops there, and another scroller takes the rest

 private:
  friend struct Keeper;

  enum class Phase : std::uint8_t { RESTING, HELD, COASTING, SPRINGING };

  RubberBand GetBand() const { return {mRange.lower, mRange.upper, stretchLimit}; }
  float Clamp(float position) const { return GetBand().Clamp(position); }
  float GetPulled() const { return IsHeld() ? static_cast<float>(mPulled) : GetBand().Unstretch(GetPosition()); }
  void Aim(Phase phase, float target);
  void RememberSeat();
  void Reseat();

  ScrollRange mRange;
  ScrollAnchors mAnchors;
  std::optional<ScrollAnchors::Seat> mSeat;  // as the layout began to change
  Phase mPhase = Phase::RESTING;
  bool mPlaced = false;
  float mTarget = 0;
  float mOffset = 0;  // from the target, which keeps the end of a long list as fine as its start
  float mVelocity = 0;
  double mPulled = 0;  // where the finger would have it without the band
};

}  // namespace DaliDynamics::Internal
