#pragma once

#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/public-api/spring.h>
#include <dali-dynamics/public-api/vector3.h>

namespace DaliDynamics::Internal {

/// The closed form of a spring over some time. It is exact however long that is, so nothing can blow up.
struct SpringStep {
  SpringStep(const Spring& spring, double seconds);

  /// Takes an offset from the target, and a velocity, to the end of that time.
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

/// The farthest from its target that a spring can still come. It never grows.
inline float GetAmplitude(const Spring& spring, float offset, float speed) {
  return Elementary::Hypot(offset, speed / std::sqrt(spring.stiffness));
}

/// The last pixel of a glide would take over a second. This is the most that is left of it after that time.
inline float GetFinalOffset(float offset, double seconds) {
  return std::max(0.0F, offset - FINAL_SPEED * static_cast<float>(seconds));
}

/// The same for a slow spring, whose amplitude went from one value to another: the share of its motion to keep.
inline float GetFinalShare(float before, float after, double seconds) {
  return before <= 2 * VISIBLE_DISTANCE && after > 0 ? std::min(1.0F, GetFinalOffset(before, seconds) / after) : 1;
}

/// Aimed velocity / deceleration px on, this spring slows exactly as a fling does.
inline Spring CoastingSpring(float deceleration) { return {deceleration * deceleration, 2 * deceleration}; }

}  // namespace DaliDynamics::Internal
