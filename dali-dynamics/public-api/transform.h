#pragma once

#include <dali-dynamics/public-api/limits.h>
#include <dali-dynamics/public-api/quaternion.h>

namespace DaliDynamics {

/// From an inner (local) space to an outer one: scale, then rotate, then translate. As in DALi, scales multiply axis by
/// axis, so nothing is ever sheared.
struct Transform {
  /// Takes a point from the inner space to the outer one.
  constexpr Vector3 Apply(const Vector3& point) const { return position + orientation.Rotate(Saturate(point * scale)); }
  /// Takes a point from the outer space to the inner one. An axis of scale 0 gives 0.
  constexpr Vector3 ApplyInverse(const Vector3& point) const {
    const Vector3 scaled = orientation.Inverse().Rotate(point - position);
    return Saturate({scale.x != 0 ? scaled.x / scale.x : 0, scale.y != 0 ? scaled.y / scale.y : 0,
                     scale.z != 0 ? scaled.z / scale.z : 0});
  }
  /// The combined transform: `child` first, then this one.
  constexpr Transform operator*(const Transform& child) const {
    return {Apply(child.position), orientation * child.orientation, Saturate(scale * child.scale)};
  }
  /// Clamps each component to ±Limits::SCALED, as the calls above do, so that nested scales never overflow.
  static constexpr Vector3 Saturate(const Vector3& scaled) {
    constexpr auto HOLD = [](float value) {
      return value > Limits::SCALED ? Limits::SCALED : (value < -Limits::SCALED ? -Limits::SCALED : value);
    };
    return {HOLD(scaled.x), HOLD(scaled.y), HOLD(scaled.z)};
  }

  Vector3 position;              ///< of the inner origin
  Quaternion orientation;        ///< of the inner axes
  Vector3 scale = Vector3::ONE;  ///< along the inner axes
};

}  // namespace DaliDynamics
