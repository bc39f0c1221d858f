#pragma once

#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/public-api/drag-behavior.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace DaliDynamics::Internal {

/// A range along one axis with elastic ends. Beyond an end, a pull moves the held object less and less, and never by as
/// much as `limit`.
struct RubberBand {
  float Clamp(float position) const { return std::clamp(position, lower, upper); }
  /// Clamps the position to the farthest that the band can stretch.
  float Confine(float position) const { return std::clamp(position, lower - limit, upper + limit); }
  /// Maps the finger's position to the position of the object that it holds.
  float Stretch(float pulled) const {
    const float beyond = (pulled - Clamp(pulled)) * BAND_GIVE;
    return Clamp(pulled) + (beyond != 0 ? limit * beyond / (limit + std::abs(beyond)) : 0);
  }
  float Unstretch(float position) const {
    const float beyond = position - Clamp(position);
    const float share = limit > 0 ? std::min(std::abs(beyond) / limit, MOST_STRETCH) : 0;
    return Clamp(position) + std::copysign(limit * share / (BAND_GIVE * (1 - share)), beyond);
  }
  /// Maps the finger's velocity to the held object's, which is slower while the finger pulls against the band.
  float Slow(float position, float velocity) const {
    const float beyond = position - Clamp(position);
    const float slack = limit > 0 ? std::max(0.0F, 1 - std::abs(beyond) / limit) : 0;
    return beyond * velocity > 0 ? velocity * (BAND_GIVE * slack * slack) : velocity;
  }

  float lower;
  float upper;
  float limit;
};

/// Applies a RubberBand method along x and along y. The result's z is copied from the last vector.
template <typename... Vectors>
Vector3 AlongBands(const DragBounds& bounds, auto function, const Vectors&... vectors) {
  const RubberBand across{bounds.lower.x, bounds.upper.x, bounds.stretch};
  const RubberBand down{bounds.lower.y, bounds.upper.y, bounds.stretch};
  return {(across.*function)(vectors.x...), (down.*function)(vectors.y...), std::array{vectors.z...}.back()};
}

}  // namespace DaliDynamics::Internal
