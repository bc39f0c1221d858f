#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/behaviors/velocity-tracker.h>

namespace DaliDynamics::Internal {

/// Follows each finger from the actor that it touched to its lifting. It decides which gesture gets the finger, and
/// tells those that lose it. It only queues signals.
class PointerRouter {
 public:
  explicit PointerRouter(Scene& scene) : mScene(scene) {}

  /// Returns whether an actor consumed it.
  bool Feed(const PointerEvent& event);
  /// Lets time pass for fingers that rest, since those send no events.
  void Drive(float seconds);
  bool NeedsFrames() const;
  /// Until the next long press or hold delay is due.
  double GetQuietSeconds() const;
  void SkipTime(double seconds);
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
      return event.state == PointerEvent::UP && (tapped || doubleTapped) && event.seconds - down.seconds <= LONG_PRESS;
    }
    void ForgetPresses() { tapped = doubleTapped = longPressed = {}; }

    std::uint64_t serial;
    std::uint32_t frameMark;  // of its press
    PointerEvent down;
    PointerEvent origin;  // from which its direction is judged
    PointerEvent last;
    double age = 0;  // s, by the stage's ticks
    VelocityTracker tracker{};
    Actor listener{};                                    // of SignalTouched
    Actor tapped{};                                      // empty once it can be no tap
    Actor doubleTapped{};                                // likewise
    Actor longPressed{};                                 // likewise
    std::vector<std::shared_ptr<Gesture>> candidates{};  // that may yet take it, innermost first
    std::shared_ptr<Gesture> gesture{};
    std::uint64_t leader = 0;  // the serial number of the touch that it was admitted beside
    bool decided = false;      // its gesture keeps it
  };
  struct Tap {
    WeakHandle<Actor> receiver;
    PointerEvent up;
  };

  // The finger's events: pointer-router.cpp.
  bool Begin(const PointerEvent& event);
  /// Returns the innermost gesture that another finger holds, if there is one.
  Gesture* FindReceivers(Touch& touch, Node& hit);
  void Continue(Touch& touch, const PointerEvent& event);
  void Age(Touch& touch, double age);
  void TellListener(Touch& touch, PointerEvent event);
  void TellOfTap(const Touch& touch, const PointerEvent& up);

  // Who gets it: pointer-arbiter.cpp.
  void ChooseAtPress(Touch& touch, Gesture* held);
  bool StartPinch(Touch& touch);
  void ChooseByDirection(Touch& touch);
  void DropUnavailable(Touch& touch);
  /// Until Decide(), another may take it away again.
  void HandOver(Touch& touch, std::shared_ptr<Gesture> gesture, const PointerEvent& from);
  void TakeBack(Touch& touch);
  void Decide(Touch& touch);
  void Join(Touch& touch, Gesture& held);
  /// Passes its gesture to a finger that assists it, or else lets go.
  void Lift(Touch& touch, const PointerEvent& event);
  /// If that lies inside the actor of the finger's gesture.
  void InterruptListener(Touch& touch);

  Scene& mScene;
  std::vector<Touch> mTouches;
  Tap mLastTap;
};

inline bool IsDelayed(const std::shared_ptr<Gesture>& gesture) { return gesture->GetHoldDelay() > 0; }

}  // namespace DaliDynamics::Internal
