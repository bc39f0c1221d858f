#pragma once

#include <dali-dynamics/public-api/export.h>
#include <dali-dynamics/public-api/vector2.h>

#include <cmath>
#include <iosfwd>

namespace DaliDynamics {

/// A point, direction or size in space.
struct Vector3 {
  /// Zero.
  constexpr Vector3() = default;
  /// From its components.
  constexpr Vector3(float xValue, float yValue, float zValue) : x(xValue), y(yValue), z(zValue) {}
  /// With z = 0.
  constexpr explicit Vector3(const Vector2& planar) : x(planar.x), y(planar.y) {}

  /// Its length.
  float Length() const { return std::sqrt(LengthSquared()); }
  /// The square of its length.
  constexpr float LengthSquared() const { return Dot(*this); }
  /// The same direction with length 1; zero stays zero.
  Vector3 Normalized() const {
    const float length = Length();
    return length > 0 ? *this / length : *this;
  }
  /// The dot product.
  constexpr float Dot(const Vector3& other) const { return x * other.x + y * other.y + z * other.z; }
  /// The cross product.
  constexpr Vector3 Cross(const Vector3& other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }
  /// Without z.
  constexpr Vector2 GetVectorXY() const { return {x, y}; }

  /// The sum.
  constexpr Vector3 operator+(const Vector3& other) const { return {x + other.x, y + other.y, z + other.z}; }
  /// The difference.
  constexpr Vector3 operator-(const Vector3& other) const { return {x - other.x, y - other.y, z - other.z}; }
  /// The opposite.
  constexpr Vector3 operator-() const { return {-x, -y, -z}; }
  /// Scaled up.
  constexpr Vector3 operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
  /// Scaled along each axis.
  constexpr Vector3 operator*(const Vector3& other) const { return {x * other.x, y * other.y, z * other.z}; }
  /// Scaled down.
  constexpr Vector3 operator/(float divisor) const { return {x / divisor, y / divisor, z / divisor}; }
  /// Adds in place.
  constexpr Vector3& operator+=(const Vector3& other) { return *this = *this + other; }
  /// Subtracts in place.
  constexpr Vector3& operator-=(const Vector3& other) { return *this = *this - other; }
  /// Scales in place.
  constexpr Vector3& operator*=(float factor) { return *this = *this * factor; }
  /// Exact equality.
  constexpr bool operator==(const Vector3&) const = default;

  static const Vector3 ZERO;   ///< (0, 0, 0)
  static const Vector3 ONE;    ///< (1, 1, 1)
  static const Vector3 XAXIS;  ///< (1, 0, 0)
  static const Vector3 YAXIS;  ///< (0, 1, 0)
  static const Vector3 ZAXIS;  ///< (0, 0, 1)

  float x = 0;  ///< to the right
  float y = 0;  ///< down
  float z = 0;  ///< at the viewer
};

inline constexpr Vector3 Vector3::ZERO{0, 0, 0};
inline constexpr Vector3 Vector3::ONE{1, 1, 1};
inline constexpr Vector3 Vector3::XAXIS{1, 0, 0};
inline constexpr Vector3 Vector3::YAXIS{0, 1, 0};
inline constexpr Vector3 Vector3::ZAXIS{0, 0, 1};

/// Scaled up.
constexpr Vector3 operator*(float factor, const Vector3& vector) { return vector * factor; }
/// Prints "(x, y, z)".
DALI_DYNAMICS_API std::ostream& operator<<(std::ostream& stream, const Vector3& vector);

}  // namespace DaliDynamics
