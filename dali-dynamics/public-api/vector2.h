#pragma once

#include <cmath>
#include <iosfwd>

namespace DaliDynamics {

/// A point or size in the XY plane.
struct Vector2 {
  /// Zero.
  constexpr Vector2() = default;
  /// From its components.
  constexpr Vector2(float xValue, float yValue) : x(xValue), y(yValue) {}

  /// Its length.
  float Length() const { return std::sqrt(Dot(*this)); }
  /// The dot product.
  constexpr float Dot(const Vector2& other) const { return x * other.x + y * other.y; }
  /// The sum.
  constexpr Vector2 operator+(const Vector2& other) const { return {x + other.x, y + other.y}; }
  /// The difference.
  constexpr Vector2 operator-(const Vector2& other) const { return {x - other.x, y - other.y}; }
  /// The opposite.
  constexpr Vector2 operator-() const { return {-x, -y}; }
  /// Scaled up.
  constexpr Vector2 operator*(float factor) const { return {x * factor, y * factor}; }
  /// Scaled down.
  constexpr Vector2 operator/(float divisor) const { return {x / divisor, y / divisor}; }
  /// Adds in place.
  constexpr Vector2& operator+=(const Vector2& other) { return *this = *this + other; }
  /// Subtracts in place.
  constexpr Vector2& operator-=(const Vector2& other) { return *this = *this - other; }
  /// Exact equality.
  constexpr bool operator==(const Vector2&) const = default;

  static const Vector2 ZERO;  ///< (0, 0)
  static const Vector2 ONE;   ///< (1, 1)

  float x = 0;  ///< to the right
  float y = 0;  ///< down
};

inline constexpr Vector2 Vector2::ZERO{0, 0};
inline constexpr Vector2 Vector2::ONE{1, 1};

/// Prints it as "(x, y)". It is a template, so that overload resolution prefers an operator that user code defines.
template <typename Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream, const Vector2& vector) {
  return stream << '(' << vector.x << ", " << vector.y << ')';
}

}  // namespace DaliDynamics
