#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/common/elementary.h>

#include <numbers>
#include <ostream>

namespace DaliDynamics {

std::ostream& operator<<(std::ostream& stream, const Vector3& vector) {
  return stream << '(' << vector.x << ", " << vector.y << ", " << vector.z << ')';
}

Quaternion::Quaternion(Radian angle, const Vector3& axis) {
  const Internal::Call call("Quaternion");
  const float half = call.Finite("angle", angle.radian) / 2;
  const Vector3 imaginary = call.Direction("axis", axis) * Internal::Elementary::Sin(half);
  *this = {Internal::Elementary::Cos(half), imaginary.x, imaginary.y, imaginary.z};
}

Quaternion Quaternion::Normalized() const {
  const float length = std::sqrt(w * w + x * x + y * y + z * z);
  return length > 0 ? Quaternion(w / length, x / length, y / length, z / length) : IDENTITY;
}

Radian Quaternion::GetAngleZ() const {
  return Radian(w < 0 ? 2 * Internal::Elementary::Atan2(-z, -w) : 2 * Internal::Elementary::Atan2(z, std::abs(w)));
}

Vector3 Quaternion::ToRotationVector() const {
  const Vector3 imaginary(x, y, z);
  return imaginary.Normalized() * std::copysign(2 * Internal::Elementary::Atan2(imaginary.Length(), std::abs(w)), w);
}

Quaternion Quaternion::FromRotationVector(const Vector3& rotation) {
  const float angle = rotation.Length();
  const Vector3 imaginary = rotation.Normalized() * Internal::Elementary::Sin(angle / 2);
  return {Internal::Elementary::Cos(angle / 2), imaginary.x, imaginary.y, imaginary.z};
}

Quaternion Quaternion::Slerp(const Quaternion& from, const Quaternion& to, float progress) {
  if (from == to || progress == 1) {
    return to;
  }
  return FromRotationVector((to * from.Inverse()).ToRotationVector() * progress) * from;
}

Spring Spring::FromDuration(float seconds, float bounce) {
  const Internal::Call call("Spring::FromDuration");
  const float frequency = 2 * std::numbers::pi_v<float> / call.InRange("seconds", seconds, 1e-4F, 1000);
  call.InRange("bounce", bounce, -0.999F, 1);
  const float dampingRatio = bounce >= 0 ? 1 - bounce : 1 / (1 + bounce);
  return {frequency * frequency, 2 * dampingRatio * frequency};
}

}  // namespace DaliDynamics
