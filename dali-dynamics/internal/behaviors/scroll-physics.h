#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/behaviors/rubber-band.h>
#include <dali-dynamics/internal/behaviors/scroll-anchors.h>

namespace DaliDynamics::Internal {

/// The motion of a scroller, or of one axis of a PanZoom, without time, actors or signals.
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
  /// Its last crawl cannot be seen, so a touch is not meant to catch that.
  bool IsVisiblyInFlight() const {
    return IsInFlight() && (std::abs(GetTarget() - GetPosition()) > TOUCH_SLOP || std::abs(mVelocity) > SLOWEST_FLING);
  }
  bool IsCoasting() const { return mPhase == Phase::COASTING; }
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
  /// Gives it the velocity of a finger that is lifting, which a spring will start with.
  void SetVelocity(float velocity) { mVelocity = IsHeld() ? GetBand().Slow(GetPosition(), velocity) : velocity; }
  void Fling(float velocity);
  /// Moves it, and where it is heading.
  void ShiftBy(float distance);
  /// Springs on by a wheel's step, or to the next anchor. Returns what is left of the step.
  float Step(float distance, WheelTurn& turn);
  std::optional<Remainder> Advance(double seconds);

  /// A range that shrinks takes a resting position with it, at once.
  void SetRange(const ScrollRange& next);
  /// It springs to what these change.
  void SetInsets(const ScrollInsets& insets);
  void SetWrapping(bool wraps);
  const ScrollTrack& GetTrack() const { return mTrack; }
  /// If the anchor that it rests at or springs to moves, it moves along.
  void SetAnchors(ScrollAnchors next);
  const ScrollAnchors& GetAnchors() const { return mAnchors; }
  /// A new layout comes as several changes, in any order. Until this call they count as one. `placed` says that the
  /// program has just chosen the position.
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
  /// Gives the rest of the time, if it meets an end.
  double Coast(double seconds);
  void AdvanceSpring(double seconds);
  void MarkAnchor();
  void ReturnToAnchor();
  /// Plans anew for a changed track.
  void Replan();

  ScrollTrack mTrack;
  ScrollAnchors mAnchors;
  std::optional<ScrollAnchors::Bookmark> mBookmark;  // as the layout began to change
  std::size_t mLastListed = 0;                       // the anchor of the last bookmark
  std::optional<float> mCaughtTarget;                // of the spring that a finger has stopped
  Phase mPhase = Phase::RESTING;
  bool mPlaced = false;
  float mTarget = 0;
  float mOffset = 0;  // from the target, which keeps the end of a long list as fine as its start
  float mVelocity = 0;
  float mPace = 1;     // of its spring, as a share of the usual
  double mPulled = 0;  // where the finger would have it without the band
};

void Serialize(Archive& archive, ScrollRange& range);

}  // namespace DaliDynamics::Internal
