#pragma once

#include <dali-dynamics/dali-dynamics.h>

#include <deque>
#include <functional>
#include <optional>
#include <string>

namespace Examples {

using namespace DaliDynamics;

class Scene;

/// What a user might do, for recordings and tests to play. Each call adds a step after the last one.
class Script {
 public:
  /// A point on the stage, or the centre of an actor, wherever that is when its step begins.
  struct Target {
    Target(float x, float y) : point(x, y) {}
    Target(const Vector2& position) : point(position) {}
    Target(Actor found, const Vector2& offset = {}) : actor(std::move(found)), point(offset) {}
    Vector2 Locate() const;

    Actor actor;
    Vector2 point;
  };
  enum class Pace {
    SMOOTH,  ///< starts and ends at rest
    STEADY   ///< at one speed, so that a Release() straight after it throws
  };

  Script& Wait(float seconds);
  Script& Do(std::function<void()> action);

  Script& Press(const Target& target);
  Script& MoveTo(const Target& target, float seconds, Pace pace = Pace::SMOOTH);
  Script& MoveBy(const Vector2& distance, float seconds, Pace pace = Pace::SMOOTH);
  Script& Release();
  /// Presses, and releases a tenth of a second later.
  Script& Tap(const Target& target);
  /// Presses, moves smoothly, stops and lets go.
  Script& Drag(const Target& from, const Target& to, float seconds);
  /// Presses, moves steadily and lets go at `distance / seconds` px/s.
  Script& Flick(const Target& from, const Vector2& distance, float seconds);

  /// Puts two fingers down at `reach` to either side of a target, moves them to `newReach`, and lifts the second. The
  /// first stays down.
  Script& Pinch(const Target& middle, const Vector2& reach, const Vector2& newReach, float seconds);
  /// Turns the wheel by that many px, over a target.
  Script& Wheel(const Target& target, float distance);

  /// Keys have SDL's names: "Left", "Space", "A".
  Script& KeyDown(const std::string& key);
  Script& KeyUp(const std::string& key);
  Script& HoldKey(const std::string& key, float seconds);

  /// Plays the steps that fall in the next `seconds`.
  void Advance(Scene& scene, float seconds);
  bool IsFinished() const { return mSteps.empty(); }
  /// Where the finger is, while it is down.
  std::optional<Vector2> GetFinger() const { return mFingerDown ? std::optional(mFinger) : std::nullopt; }
  /// In a pinch it lies opposite the first.
  std::optional<Vector2> GetSecondFinger() const {
    return mPinchMiddle ? std::optional(*mPinchMiddle * 2 - mFinger) : std::nullopt;
  }

 private:
  struct Step {
    double time = 0;
    std::function<void(Scene&)> action;
  };

  Script& Add(std::function<void(Scene&)> action);
  Script& Move(std::function<Vector2()> destination, float seconds, Pace pace);
  void Feed(Scene& scene, PointerEvent::State state, const Vector2& position);
  void FeedSecond(Scene& scene, PointerEvent::State state) const;

  std::deque<Step> mSteps;
  double mWritten = 0;  // the time of the next step to be added
  double mPlayed = 0;
  double mStepTime = 0;
  Vector2 mFinger;
  std::optional<Vector2> mPinchMiddle;
  bool mFingerDown = false;
};

}  // namespace Examples
