#pragma once

#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/behaviors/velocity-tracker.h>

namespace DaliDynamics::Internal {

/// Takes a wheel or a touchpad to the scroller under the mouse. A touchpad holds one scroller for all of its gesture,
/// as a finger would that moved with the content.
class WheelRouter {
 public:
  explicit WheelRouter(Scene& scene) : mScene(scene) {}

  /// Returns whether a scroller took it.
  bool Feed(const WheelEvent& event);
  void Drive(float seconds);
  bool NeedsFrames() const { return FindHeld() != nullptr; }
  /// Without a velocity it flings nothing.
  void LetGo(const std::optional<Vector2>& velocity);

 private:
  std::shared_ptr<ScrollerState> FindHeld() const;
  /// The innermost that lies along the event and can still move that way, or else the innermost that lies along it.
  ScrollerState* Choose(const WheelEvent& event) const;

  Scene& mScene;
  std::weak_ptr<ScrollerState> mHeld;
  std::uint64_t mSerial = 0;
  PointerEvent mFinger;
  VelocityTracker mTracker;
  float mQuiet = 0;  // s since the last motion
};

}  // namespace DaliDynamics::Internal
