#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/behaviors/rubber-band.h>
#include <dali-dynamics/internal/behaviors/scroll-anchors.h>

namespace DaliDynamics::Internal {

/// The motion of a scroller, or of one axis of a PanZoom. It knows nothing of clocks, actors or signals.
class ScrollPhysics {
 public:
  /// The velocity and time that are left when a fling meets an end and is handed to another scroller.
  struct Remainder {
    float velocity;
    double seconds;
  };

  float GetPosition() const { return mTarget + mOffset; }
  float GetVelocity() const { return mVelocity; }
  float GetTarget() const { return Clamp(mTarget); }
  bool IsHeld() const { return mPhase == Phase::HELD; }
  /// False during the slow end of a flight. That motion is hardly visible, so a touch then is not meant to catch it.
  bool IsVisiblyInFlight() const {
    return IsInFlight() && (std::abs(GetTarget() - GetPosition()) > TOUCH_SLOP || std::abs(mVelocity) > SLOWEST_FLING);
  }
  bool IsCoasting() const { return mPhase == Phase::COASTING; }
  bool IsInFlight() const { return mPhase == Phase::COASTING || mPhase == Phase::SPRINGING; }
  bool IsStretched() const { return std::abs(GetPosition() - Clamp(GetPosition())) > UNSEEN_DISTANCE; }
  /// How much of a drag by `distance` would only relax the rubber band.
  float GetSlack(float distance) const;
  /// How much of a drag by `distance` is possible without stretching the rubber band.
  float GetRoom(float distance) const;

  void JumpTo(float position);
  void SpringTo(float position);
  /// Stops and holds the scroller at a position, which may be outside the range.
  void HoldAt(float position);
  void DragBy(float distance);
  /// Sets the velocity that a spring will start with. If the scroller is held, this is the velocity of the lifting
  /// finger, which the rubber band may reduce.
  void SetVelocity(float velocity) { mVelocity = IsHeld() ? GetBand().Slow(GetPosition(), velocity) : velocity; }
  void Fling(float velocity);
  /// Moves both the position and the target.
  void ShiftBy(float distance);
  /// Springs onward by a wheel step, or to the next anchor. Returns the part of the step that was not used.
  float Step(float distance, WheelTurn& turn);
  std::optional<Remainder> Advance(double seconds);

  /// If the range shrinks past a resting position, that position jumps into the new range.
  void SetRange(const ScrollRange& next);
  /// A scroller that is at an end springs to that end's new inset.
  void SetInsets(const ScrollInsets& insets);
  void SetWrapping(bool wraps);
  const ScrollTrack& GetTrack() const { return mTrack; }
  /// If the anchor that the scroller rests at or springs to has moved, the scroller follows it.
  void SetAnchors(ScrollAnchors next);
  const ScrollAnchors& GetAnchors() const { return mAnchors; }
  /// A new layout arrives as several changes of range and anchors, in any order. All changes until this call count as
  /// one. `placed` says that the program has just set the position itself.
  void EndLayout(bool placed);
  void Serialize(Archive& archive);

  float stretchLimit = 0;
  float deceleration = Deceleration::NORMAL;
  Spring spring = Spring::FromDuration(0.5F);
  Scroller::AnchorMode anchorMode = Scroller::NEXT;
  bool handsOver = false;  // a fling that meets an end stops there, and another scroller takes the rest

 private:
  enum class Phase : std::uint8_t { RESTING, HELD, COASTING, SPRINGING };

  RubberBand GetBand() const { return {mTrack.GetEnds().lower, mTrack.GetEnds().upper, stretchLimit}; }
  float Clamp(float position) const { return GetBand().Clamp(position); }
  float GetPulled() const { return IsHeld() ? static_cast<float>(mPulled) : GetBand().Unstretch(GetPosition()); }
  void Aim(Phase phase, float target);
  std::optional<float> ChooseAnchor(float velocity) const;
  /// If the fling meets an end, returns the part of `seconds` that is left. Otherwise returns 0.
  double Coast(double seconds);
  void AdvanceSpring(double seconds);
  void MarkAnchor();
  void ReturnToAnchor();
  /// Plans the current motion again after the track has changed.
  void Replan();

  ScrollTrack mTrack;
  ScrollAnchors mAnchors;
  /// The anchor that the target was at when the layout began to change.
  std::optional<ScrollAnchors::Bookmark> mBookmark;
  std::size_t mLastListed = 0;         // the index of the last listed anchor that was bookmarked
  std::optional<float> mCaughtTarget;  // the target of the spring that a finger has stopped
  Phase mPhase = Phase::RESTING;
  bool mPlaced = false;
  float mTarget = 0;
  float mOffset = 0;  // the position relative to mTarget, which is as precise at the end of a long list as at its start
  float mVelocity = 0;
  float mPace = 1;     // the spring's speed, as a fraction of its usual speed
  double mPulled = 0;  // where the finger would have put the position without the rubber band
};

void Serialize(Archive& archive, ScrollRange& range);

}  // namespace DaliDynamics::Internal
