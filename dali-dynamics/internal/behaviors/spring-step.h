#pragma once

#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/public-api/spring.h>
#include <dali-dynamics/public-api/vector3.h>

namespace DaliDynamics::Internal {

/// The closed-form solution of a damped spring over a time step. It is exact for any step, so it cannot blow up.
struct SpringStep {
  SpringStep(const Spring& spring, double seconds);

  /// Advances an offset from the target, and a velocity, to the end of the step.
  template <typename T>
  void Advance(T& offset, T& velocity) const {
    const T next = offset * offsetFromOffset + velocity * offsetFromVelocity;
    velocity = offset * velocityFromOffset + velocity * velocityFromVelocity;
    offset = next;
  }

  float offsetFromOffset;
  float offsetFromVelocity;
  float velocityFromOffset;
  float velocityFromVelocity;
};

/// A bound on how far from its target the spring can still get. The bound never grows as the spring runs.
inline float GetAmplitude(const Spring& spring, float offset, float speed) {
  return Elementary::Hypot(offset, speed / std::sqrt(spring.stiffness));
}

/// The last pixel of a glide would take over a second, so it is covered at FINAL_SPEED or faster. Returns the most that
/// may be left of `offset` after `seconds`.
inline float GetFinalOffset(float offset, double seconds) {
  return std::max(0.0F, offset - FINAL_SPEED * static_cast<float>(seconds));
}

/// Applies GetFinalOffset() to a slow spring whose amplitude went from `before` to `after` in `seconds`. Returns the
/// factor by which to scale the spring's offset and velocity.
inline float GetFinalShare(float before, float after, double seconds) {
  return before <= 2 * VISIBLE_DISTANCE && after > 0 ? std::min(1.0F, GetFinalOffset(before, seconds) / after) : 1;
}

/// A critically damped spring that slows exactly as a fling does, if its target lies velocity / deceleration px ahead.
inline Spring CoastingSpring(float deceleration) { return {deceleration * deceleration, 2 * deceleration}; }

}  // namespace DaliDynamics::Internal
