#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/behaviors/velocity-tracker.h>

namespace DaliDynamics::Internal {

/// Takes a wheel or a touchpad to the scroller or PanZoom under the mouse. Events that follow each other closely under
/// a still mouse are one gesture, which chooses by its main direction and keeps its choice. A touchpad holds that as a
/// finger would that moved with the content.
class WheelRouter {
 public:
  explicit WheelRouter(Scene& scene) : mScene(scene) {}

  /// Returns whether something took it.
  bool Feed(const WheelEvent& event);
  void Drive(float seconds);
  bool NeedsFrames() const { return FindHeld() != nullptr; }
  /// Without a velocity it flings nothing.
  void EndGesture(const std::optional<Vector2>& velocity);

 private:
  std::shared_ptr<Gesture> FindHeld() const;
  bool Continues(const WheelEvent& event) const;
  Gesture* Choose(const WheelEvent& event) const;
  void FollowTouchpad(Gesture& target, const WheelEvent& event);
  void LetGo(const std::optional<Vector2>& velocity);

  Scene& mScene;
  std::optional<WheelEvent> mLast;  // of the gesture
  std::weak_ptr<Gesture> mTarget;
  bool mDecided = false;
  WheelTurn mTurn;
  std::uint64_t mSerial = 0;
  PointerEvent mFinger;
  VelocityTracker mTracker;
  float mQuiet = 0;  // s of ticks since the last event
};

}  // namespace DaliDynamics::Internal
