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
  /// Lets time pass for fingers that rest, since those send no events.
  void Drive(float seconds);
  bool NeedsFrames() const;
  /// The fingers that are down drag, tap and press no more. SignalTouched still follows them.
  void CancelGestures();

 private:
  struct Touch {
    /// Whether something will happen if it goes on resting.
    bool IsWaiting() const;
    bool Holds() const { return gesture && gesture->holder == serial; }
    /// Whether it was admitted beside the finger that still holds its gesture.
    bool Assists() const { return gesture && leader != 0 && gesture->holder == leader; }
    bool IsTap(const PointerEvent& event) const {
      return event.state == PointerEvent::UP && tapped && event.seconds - down.seconds <= LONG_PRESS;
    }
    void ForgetPresses() { tapped = longPressed = {}; }

    std::uint64_t serial;
    PointerEvent down;
    PointerEvent last;
    double age = 0;  // s
    VelocityTracker tracker{};
    Actor listener{};                                    // of SignalTouched
    Actor tapped{};                                      // empty once it can be no tap
    Actor longPressed{};                                 // likewise
    std::vector<std::shared_ptr<Gesture>> candidates{};  // innermost first, until one is chosen
    std::shared_ptr<Gesture> gesture{};
    std::uint64_t leader = 0;  // the serial number of the touch that it was admitted beside
  };

  bool Begin(const PointerEvent& event);
  /// Returns the innermost gesture that another finger holds, if there is one.
  Gesture* FindReceivers(Touch& touch, Node& hit);
  void Continue(Touch& touch, const PointerEvent& event);
  void Age(Touch& touch, double age);
  void DropUnavailable(Touch& touch);
  void ChooseByDirection(Touch& touch, const Vector2& way);
  void HandOver(Touch& touch, std::shared_ptr<Gesture> gesture, const PointerEvent& from);
  void Join(Touch& touch, Gesture& held);
  /// Passes its gesture to a finger that assists it, or else lets go.
  void Lift(Touch& touch, const PointerEvent& event);
  void TellListener(Touch& touch, PointerEvent event);

  Scene& mScene;
  std::vector<Touch> mTouches;
};

}  // namespace DaliDynamics::Internal
