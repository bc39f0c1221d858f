#pragma once

#include <dali-dynamics/public-api/scroller.h>

namespace DaliDynamics::Internal {

/// The motion of a scroller, without time, actors or signals.
class ScrollPhysics {
 public:
  float GetPosition() const { return mTarget + mOffset; }
  float GetVelocity() const { return mVelocity; }
  float GetTarget() const { return Clamp(mTarget); }
  bool IsHeld() const { return mPhase == Phase::HELD; }
  bool IsInFlight() const { return mPhase == Phase::COASTING || mPhase == Phase::SPRINGING; }

  void JumpTo(float position);
  void SpringTo(float position);
  /// Stops it at a position, which may be outside the range.
  void HoldAt(float position);
  void DragBy(float distance);
  void Fling(float velocity);
  void Advance(double seconds);
  /// A range that shrinks takes a resting position with it, at once.
  void SetRange(const ScrollRange& next);
  const ScrollRange& GetRange() const { return mRange; }

  float stretchLimit = 0;
  float deceleration = Deceleration::NORMAL;
  Spring spring = Spring::FromDuration(0.5F);
  float pageSize = 0;
  std::vector<float> anchors;

 private:
  enum class Phase : std::uint8_t { RESTING, HELD, COASTING, SPRINGING };

  float Clamp(float position) const;
  /// From the finger's position to the content's, and back.
  float Stretch(float pulled) const;
  float Unstretch(float position) const;
  std::optional<float> ChooseAnchor(float velocity) const;
  void Aim(Phase phase, float target);

  ScrollRange mRange;
  Phase mPhase = Phase::RESTING;
  float mTarget = 0;
  float mOffset = 0;  // from the target, which keeps the end of a long list as fine as its start
  float mVelocity = 0;
  double mPulled = 0;  // where the finger would have it without the band
};

}  // namespace DaliDynamics::Internal
