#pragma once

#include <dali-dynamics/internal/behaviors/spaces.h>
#include <dali-dynamics/internal/behaviors/velocity-tracker.h>
#include <dali-dynamics/public-api/drag-behavior.h>

namespace DaliDynamics::Internal {

/// The scale and rotation that two fingers ask of an actor. Both start from the actor's state when the second finger
/// came down.
class Pinch {
 public:
  /// How the point midway between the fingers was moving.
  struct Motion {
    Vector2 velocity;  // in stage coordinates
    Vector3 spin;      // in the working space
    double seconds;
  };

  /// `orientation` is the actor's, in its working space.
  Pinch(const Node& node, const PinchSettings& settings, const Quaternion& orientation, const PointerEvent& first,
        const PointerEvent& second);

  /// Takes an event of either finger.
  void Follow(const Node& node, const PointerEvent& event);
  /// The point midway between the fingers, as an event.
  const PointerEvent& GetMiddle() const { return mMiddle; }
  const PointerEvent& GetFinger(int id) const { return mFingers[id == mFingers[0].id ? 0 : 1]; }
  /// The offset from the midpoint to that finger, in the actor's own space once the actor has the pinch's scale and
  /// orientation.
  Vector3 GetReach(const Node& node, int id) const;
  const Vector3& GetScale() const { return mScale; }
  Quaternion GetOrientation() const { return Turned(mStartOrientation, {0, 0, mAngle}); }
  Motion GetMotion() const;

 private:
  /// From the first finger to the second, in the working space.
  Vector3 MeasureSpan(const Node& node) const;

  PinchSettings mSettings;
  std::array<PointerEvent, 2> mFingers;
  PointerEvent mMiddle;
  Vector3 mSpan;
  float mStartLength;
  Vector3 mStartScale;
  Quaternion mStartOrientation;
  Vector3 mScale;
  float mAngle = 0;
  VelocityTracker mMoves;
  VelocityTracker mTurns;  // tracks the angle as x, in px of arc on a circle of SPIN_RADIUS
};

}  // namespace DaliDynamics::Internal
