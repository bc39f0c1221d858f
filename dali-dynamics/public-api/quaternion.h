#pragma once

#include <dali-dynamics/public-api/angle.h>
#include <dali-dynamics/public-api/vector3.h>

namespace DaliDynamics {

/// An orientation.
struct DALI_DYNAMICS_API Quaternion {
  /// No rotation.
  constexpr Quaternion() = default;
  /// A rotation about an axis of any length but 0.
  Quaternion(Radian angle, const Vector3& axis);
  /// From its components, the real one first.
  constexpr Quaternion(float real, float i, float j, float k) : x(i), y(j), z(k), w(real) {}

  /// The rotated vector.
  constexpr Vector3 Rotate(const Vector3& vector) const {
    const Vector3 axis(x, y, z);
    const Vector3 twice = axis.Cross(vector) * 2;
    return vector + twice * w + axis.Cross(twice);
  }
  /// The inverse rotation.
  constexpr Quaternion Inverse() const { return {w, -x, -y, -z}; }
  /// The combined rotation: `other` first, then this one.
  constexpr Quaternion operator*(const Quaternion& other) const {
    return {
        w * other.w - x * other.x - y * other.y - z * other.z, w * other.x + x * other.w + y * other.z - z * other.y,
        w * other.y - x * other.z + y * other.w + z * other.x, w * other.z + x * other.y - y * other.x + z * other.w};
  }
  /// Exact equality of the components.
  constexpr bool operator==(const Quaternion&) const = default;
  /// With length 1.
  Quaternion Normalized() const;
  /// Its rotation about z, from -π to π: the angle of an actor in a flat interface.
  Radian GetAngleZ() const;
  /// The axis times the angle in rad, by the shorter way round.
  Vector3 ToRotationVector() const;
  /// A rotation about the vector, by its length in rad.
  static Quaternion FromRotationVector(const Vector3& rotation);
  /// Spherical linear interpolation by the shorter way round, with `progress` from 0 to 1.
  static Quaternion Slerp(const Quaternion& from, const Quaternion& to, float progress);

  static const Quaternion IDENTITY;  ///< no rotation

  float x = 0;  ///< imaginary
  float y = 0;  ///< imaginary
  float z = 0;  ///< imaginary
  float w = 1;  ///< real
};

inline constexpr Quaternion Quaternion::IDENTITY{};

}  // namespace DaliDynamics
