#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/behaviors/velocity-tracker.h>

namespace DaliDynamics::Internal {

/// Follows each finger from its press on an actor until it lifts. The router decides which gesture gets the finger, and
/// notifies the gestures and listeners that lose it. It queues signals, and never emits them.
class PointerRouter {
 public:
  explicit PointerRouter(Scene& scene) : mScene(scene) {}

  /// Returns whether an actor consumed the event.
  bool Feed(const PointerEvent& event);
  /// Advances time for the touches, since a finger that rests sends no events.
  void Drive(float seconds);
  bool NeedsFrames() const;
  /// The time until the next long press or hold delay is due.
  double GetQuietSeconds() const;
  void SkipTime(double seconds);
  /// Cancels the gestures, taps and long presses of all fingers that are down. SignalTouched still follows them.
  void CancelGestures();

 private:
  struct Touch {
    /// Whether a long press or a hold delay will become due if the finger keeps resting.
    bool IsWaiting() const;
    bool Holds() const { return gesture && gesture->holder == serial; }
    /// Whether this touch was admitted as a further finger, and its leader still holds the gesture.
    bool Assists() const { return gesture && leader != 0 && gesture->holder == leader; }
    bool IsTap(const PointerEvent& event) const {
      return event.state == PointerEvent::UP && (tapped || doubleTapped) && event.seconds - down.seconds <= LONG_PRESS;
    }
    void ForgetPresses() { tapped = doubleTapped = longPressed = {}; }

    std::uint64_t serial;
    std::uint32_t frameMark;  // Scene::GetFrameMark() at the press
    PointerEvent down;
    PointerEvent origin;  // the point from which the finger's direction is measured
    PointerEvent last;
    double age = 0;  // s since the press, by the stage's ticks
    VelocityTracker tracker{};
    Actor listener{};                                    // the actor that gets SignalTouched
    Actor tapped{};                                      // the actor that gets a tap; empty once that is ruled out
    Actor doubleTapped{};                                // likewise for a double tap
    Actor longPressed{};                                 // likewise for a long press
    std::vector<std::shared_ptr<Gesture>> candidates{};  // gestures that may yet take the touch, innermost first
    std::shared_ptr<Gesture> gesture{};
    std::uint64_t leader = 0;  // for a further finger, the serial number of the touch that holds the gesture
    bool decided = false;      // no other gesture can take the touch any more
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

  // Choosing which gesture gets the finger: pointer-arbiter.cpp.
  void ChooseAtPress(Touch& touch, Gesture* held);
  bool StartPinch(Touch& touch);
  void ChooseByDirection(Touch& touch);
  void DropUnavailable(Touch& touch);
  /// Gives the touch to a gesture. Until Decide() is called, another gesture may take the touch away again.
  void HandOver(Touch& touch, std::shared_ptr<Gesture> gesture, const PointerEvent& from);
  void TakeBack(Touch& touch);
  void Decide(Touch& touch);
  void Join(Touch& touch, Gesture& held);
  /// Passes the touch's gesture to a finger that assists it, or else drops the gesture.
  void Lift(Touch& touch, const PointerEvent& event);
  /// Sends INTERRUPTED to the touch's listener, if the listener is a descendant of the gesture's actor.
  void InterruptListener(Touch& touch);

  Scene& mScene;
  std::vector<Touch> mTouches;
  Tap mLastTap;
};

inline bool IsDelayed(const std::shared_ptr<Gesture>& gesture) { return gesture->GetHoldDelay() > 0; }

}  // namespace DaliDynamics::Internal
