#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/behaviors/velocity-tracker.h>

namespace DaliDynamics::Internal {

/// Routes mouse wheel and touchpad events to the scroller or PanZoom under the mouse. Events that follow each other
/// closely under a still mouse form one series, which chooses its target by its main direction and then keeps it. A
/// touchpad holds the target through a simulated finger that moves with the content.
class WheelRouter {
 public:
  explicit WheelRouter(Scene& scene) : mScene(scene) {}

  /// Returns whether a scroller or a PanZoom took the event.
  bool Feed(const WheelEvent& event);
  void Drive(float seconds);
  bool NeedsFrames() const { return FindHeld() != nullptr; }
  /// Ends the series of events. If there is no velocity, the target is not flung.
  void EndGesture(const std::optional<Vector2>& velocity);

 private:
  std::shared_ptr<Gesture> FindHeld() const;
  bool Continues(const WheelEvent& event) const;
  Gesture* Choose(const WheelEvent& event) const;
  void FollowTouchpad(Gesture& target, const WheelEvent& event);
  void LetGo(const std::optional<Vector2>& velocity);

  Scene& mScene;
  std::optional<WheelEvent> mLast;  // the latest event of the current series
  std::weak_ptr<Gesture> mTarget;
  bool mDecided = false;
  WheelTurn mTurn;
  std::uint64_t mSerial = 0;
  PointerEvent mFinger;
  VelocityTracker mTracker;
  float mQuiet = 0;  // s of ticks since the last event
};

}  // namespace DaliDynamics::Internal
