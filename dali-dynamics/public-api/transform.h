#pragma once

#include <dali-dynamics/public-api/quaternion.h>

namespace DaliDynamics {

/// From an inner (local) space to an outer one: scale, then rotate, then translate. As in DALi, scales multiply axis by
/// axis, so nothing is ever sheared.
struct Transform {
  /// Takes a point from the inner space to the outer one.
  constexpr Vector3 Apply(const Vector3& point) const { return position + orientation.Rotate(point * scale); }
  /// Takes a point from the outer space to the inner one. An axis of scale 0 gives 0.
  constexpr Vector3 ApplyInverse(const Vector3& point) const {
    const Vector3 scaled = orientation.Inverse().Rotate(point - position);
    return {scale.x != 0 ? scaled.x / scale.x : 0, scale.y != 0 ? scaled.y / scale.y : 0,
            scale.z != 0 ? scaled.z / scale.z : 0};
  }
  /// The combined transform: `child` first, then this one.
  constexpr Transform operator*(const Transform& child) const {
    return {Apply(child.position), orientation * child.orientation, scale * child.scale};
  }

  Vector3 position;              ///< of the inner origin
  Quaternion orientation;        ///< of the inner axes
  Vector3 scale = Vector3::ONE;  ///< along the inner axes
};

}  // namespace DaliDynamics
