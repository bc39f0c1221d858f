#pragma once

#include <LinearMath/btTransform.h>
#include <dali-dynamics/internal/common/finite.h>
#include <dali-dynamics/internal/common/lanes.h>
#include <dali-dynamics/public-api/limits.h>
#include <dali-dynamics/public-api/quaternion.h>

#include <bit>

// The engine measures in px, kg and s. Its tolerances are about what can be seen, so they hold at any unit.
namespace DaliDynamics::Internal {

/// A distance in px that reaches past every body, but is small enough to add without overflow.
inline constexpr float ENDLESS = 8 * Limits::COORDINATE;

inline btVector3 ToBullet(const Vector3& vector) { return {vector.x, vector.y, vector.z}; }
inline btMatrix3x3 ToBullet(const Quaternion& turn) {
  return btMatrix3x3(btQuaternion(turn.x, turn.y, turn.z, turn.w));
}
inline Vector3 FromBullet(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }
inline Quaternion FromBullet(const btQuaternion& turn) { return {turn.w(), turn.x(), turn.y(), turn.z()}; }
inline Float4 ToFloat4(const btVector3& vector) {
  return Float4(std::bit_cast<Int4>(vector.m_floats) & Int4{-1, -1, -1, 0});
}
inline btVector3 ToBullet(const Float4& four) { return {four[0], four[1], four[2]}; }

inline btVector3 Zero() { return {0, 0, 0}; }
inline btVector3 Splat(float value) { return {value, value, value}; }

inline btVector3 UnitOr(const btVector3& vector, const btVector3& fallback) {
  const float squared = vector.length2();
  return squared > 1e-30F ? vector / std::sqrt(squared) : fallback;
}

inline btTransform Moved(const btTransform& pose, const btVector3& by) {
  return btTransform(pose.getBasis(), pose.getOrigin() + by);
}

/// The part of an orientation that a planar world sees.
inline Quaternion TurnAboutZ(const Quaternion& turn) {
  if (turn.x == 0 && turn.y == 0) {
    return turn;
  }
  return turn.w * turn.w + turn.z * turn.z > 1e-8F ? Quaternion(turn.w, 0, 0, turn.z).Normalized() : Quaternion();
}

/// The quaternion of a rotation vector. Most rotations are small, and use a series instead of trigonometry.
[[gnu::always_inline]] inline Quaternion GetTurn(const Vector3& rotation) {
  const float squared = rotation.LengthSquared();
  if (!(squared < 0.25F)) {
    return Quaternion::FromRotationVector(rotation);
  }
  const Vector3 imaginary = rotation * (0.5F - squared * (1.0F / 48 - squared * (1.0F / 3840)));
  return {1 - squared * (0.125F - squared * (1.0F / 384 - squared * (1.0F / 46080))), imaginary.x, imaginary.y,
          imaginary.z};
}

/// The factor that renormalises a vector or quaternion whose length has drifted from 1 only by rounding.
inline float GetUnitFactor(float squaredLength) { return 1.5F - 0.5F * squaredLength; }

/// An orientation turned further by a rotation vector.
[[gnu::always_inline]] inline Quaternion Turned(const Quaternion& orientation, const Vector3& rotation) {
  const Quaternion result = GetTurn(rotation) * orientation;
  const float fix =
      GetUnitFactor(result.w * result.w + result.x * result.x + result.y * result.y + result.z * result.z);
  return {result.w * fix, result.x * fix, result.y * fix, result.z * fix};
}

}  // namespace DaliDynamics::Internal
