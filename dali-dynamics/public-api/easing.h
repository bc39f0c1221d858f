#pragma once

#include <dali-dynamics/public-api/spring.h>

#include <concepts>
#include <functional>
#include <optional>
#include <utility>

namespace DaliDynamics {

/// DALi's easing functions. Each maps the fraction of the time that has passed to the fraction of the change to apply.
namespace AlphaFunctions {

DALI_DYNAMICS_API float Linear(float progress);       ///< at a steady speed
DALI_DYNAMICS_API float EaseIn(float progress);       ///< from rest; cubic
DALI_DYNAMICS_API float EaseOut(float progress);      ///< to rest; cubic
DALI_DYNAMICS_API float EaseInOut(float progress);    ///< from rest to rest; cubic
DALI_DYNAMICS_API float EaseOutBack(float progress);  ///< to rest, after overshooting by 10%
DALI_DYNAMICS_API float Bounce(float progress);       ///< there and back, as half a sine wave

}  // namespace AlphaFunctions

/// An easing: a function of the animation's progress, or a spring. A spring ignores durations, and runs until it rests.
struct Easing {
  /// The animation's default.
  Easing() = default;
  /// By that spring.
  Easing(const Spring& chosen) : spring(chosen) {}
  /// By one of AlphaFunctions, or your own. Yours may read the stage, but not change it.
  template <std::convertible_to<std::function<float(float)>> Function>
  Easing(Function chosen) : function(std::move(chosen)) {}

  std::function<float(float)> function;  ///< ignored where there is a spring
  std::optional<Spring> spring;          ///< set for a spring easing
};

/// The part of an animation that one change takes up.
struct TimePeriod {
  float delay = 0;                  ///< s from the animation's start
  std::optional<float> duration{};  ///< s; by default the rest of the animation
};

/// A value that a property has at one moment of Animation::AnimateBetween().
struct KeyFrame {
  float progress;   ///< from 0 to 1
  float value;      ///< of the property then
  Easing easing{};  ///< on the way to it
};

}  // namespace DaliDynamics
