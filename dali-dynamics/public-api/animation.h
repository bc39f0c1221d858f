#pragma once

#include <dali-dynamics/public-api/actor.h>
#include <dali-dynamics/public-api/easing.h>

#include <vector>

namespace DaliDynamics {

class Stage;

/// Animates the properties of actors, on the stage that they are on. It needs no world, and you may drop its handle
/// while it plays.
///
/// A kinematic body moves with the animation's velocity and pushes others; any other body is teleported each tick.
/// Changes to one property apply in the order in which they were added. When a change starts, it takes over its
/// properties from any other animation or throw, and a spring easing then keeps their velocity.
class DALI_DYNAMICS_API Animation : public BaseHandle {
 public:
  /// What it is doing.
  enum State {
    STOPPED,  ///< not started, finished or stopped
    PLAYING,  ///< running, or waiting for one of its actors to be on a stage
    PAUSED    ///< keeping its place
  };

  /// An animation that lasts that long. If you add no changes, it serves as a timer on Stage::GetCurrent(). If the
  /// thread has never used its current stage, the timer runs on the stage that the thread last made or updated.
  static Animation New(float seconds);
  /// The same, but as a timer it runs on that stage. It does not keep the stage alive.
  static Animation New(Stage stage, float seconds);
  /// For DALi's pointer spelling.
  const Animation* operator->() const { return this; }
  /// Makes it empty.
  Animation& operator=(std::nullptr_t /*null*/) { return *this = Animation(); }

  /// Takes effect the next time that it starts. Springs ignore the duration, and a TimePeriod may run past it.
  void SetDuration(float seconds) const;
  /// See SetDuration().
  float GetDuration() const;
  /// For changes that are added later and name no easing. Default: AlphaFunctions::Linear.
  void SetDefaultEasing(const Easing& easing) const;
  /// See SetDefaultEasing().
  Easing GetDefaultEasing() const;
  /// How many times it plays; 0 is for ever. Default: 1.
  void SetLoopCount(int count) const;
  /// See SetLoopCount().
  int GetLoopCount() const;
  /// For ever, or once.
  void SetLooping(bool looping) const { SetLoopCount(looping ? 0 : 1); }
  /// Whether it plays more than once.
  bool IsLooping() const { return GetLoopCount() != 1; }
  /// Whether every second loop runs backward. Otherwise each loop teleports the actors back to the start, without
  /// giving their bodies any velocity. Default: false.
  void SetAutoReverse(bool reverse) const;
  /// See SetAutoReverse().
  bool GetAutoReverse() const;

  /// Whether it plays in full under reduced motion, as a countdown bar must. Default: false.
  void SetEssential(bool essential) const;
  /// See SetEssential().
  bool IsEssential() const;

  /// Moves an actor to a position in its parent's space, as for Actor::SetPosition(). Like the changes below, one that
  /// is added during play takes effect the next time that the animation starts.
  void MoveTo(Actor actor, const Vector3& position, const Easing& easing = {}, const TimePeriod& period = {}) const;
  /// Moves it by an offset in its parent's space, in px.
  void MoveBy(Actor actor, const Vector3& way, const Easing& easing = {}, const TimePeriod& period = {}) const;
  /// Rotates it to an orientation relative to its parent, by the shorter way round.
  void RotateTo(Actor actor, const Quaternion& orientation, const Easing& easing = {},
                const TimePeriod& period = {}) const;
  /// Rotates it about an axis in its parent's space. The angle may be more than a whole turn.
  void RotateBy(Actor actor, Radian angle, const Vector3& axis, const Easing& easing = {},
                const TimePeriod& period = {}) const;
  /// To a scale.
  void ScaleTo(Actor actor, const Vector3& scale, const Easing& easing = {}, const TimePeriod& period = {}) const;
  /// To the same scale along every axis.
  void ScaleTo(Actor actor, float scale, const Easing& easing = {}, const TimePeriod& period = {}) const {
    ScaleTo(std::move(actor), Vector3::ONE * scale, easing, period);
  }
  /// To a size, in px.
  void Resize(Actor actor, const Vector3& size, const Easing& easing = {}, const TimePeriod& period = {}) const;
  /// The depth becomes the smaller of the two.
  void Resize(Actor actor, float width, float height, const Easing& easing = {}, const TimePeriod& period = {}) const {
    Resize(std::move(actor), {width, height, width < height ? width : height}, easing, period);
  }
  /// To a colour, with its alpha.
  void ColorTo(Actor actor, const Vector4& color, const Easing& easing = {}, const TimePeriod& period = {}) const;
  /// To an opacity, as for Actor::SetOpacity().
  void OpacityTo(Actor actor, float opacity, const Easing& easing = {}, const TimePeriod& period = {}) const;
  /// Animates a single property to a value.
  void AnimateTo(Property property, float value, const Easing& easing = {}, const TimePeriod& period = {}) const;
  /// Animates a single property through key frames, which must be sorted by progress.
  void AnimateBetween(Property property, const std::vector<KeyFrame>& frames, const TimePeriod& period = {}) const;

  /// Starts from the actors' current values, or resumes after Pause(). Does nothing while it plays.
  void Play() const;
  /// Holds it where it is, and lets the stage go idle.
  void Pause() const;
  /// Leaves the actors where they are, without SignalFinished().
  void Stop() const;
  /// Stops it, and removes every change that was added.
  void Clear() const;
  /// See State.
  State GetState() const;
  /// From 0 to 1 in each loop, at the last tick.
  float GetCurrentProgress() const;

  /// After the tick in which its last loop ended.
  Signal<void(Animation)>& SignalFinished() const;
  /// The same signal, under DALi's other name.
  Signal<void(Animation)>& FinishedSignal() const { return SignalFinished(); }
  /// In place of SignalFinished(), once other animations or throws have taken over all its properties. The animation
  /// has then stopped.
  Signal<void(Animation)>& SignalInterrupted() const;
};

}  // namespace DaliDynamics
