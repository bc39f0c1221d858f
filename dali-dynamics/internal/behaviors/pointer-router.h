#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/behaviors/velocity-tracker.h>

namespace DaliDynamics::Internal {

/// Follows each finger from the actor that it touched to its lifting. It only queues signals.
class PointerRouter {
 public:
  explicit PointerRouter(Scene& scene) : mScene(scene) {}

  /// Returns whether an actor consumed it.
  bool Feed(const PointerEvent& event);

 private:
  struct Touch {
    std::uint64_t serial;
    PointerEvent down;
    VelocityTracker tracker{};
    Actor listener{};                                    // of SignalTouched
    Actor tapped{};                                      // empty once it can be no tap
    std::vector<std::shared_ptr<Gesture>> candidates{};  // innermost first, until one is chosen
    std::shared_ptr<Gesture> gesture{};
  };

  bool Begin(const PointerEvent& event);
  void Continue(Touch& touch, const PointerEvent& event);
  void ChooseByDirection(Touch& touch, const Vector2& way);
  void HandOver(Touch& touch, std::shared_ptr<Gesture> gesture);
  void TellListener(Touch& touch, PointerEvent event);

  Scene& mScene;
  std::vector<Touch> mTouches;
};

}  // namespace DaliDynamics::Internal
