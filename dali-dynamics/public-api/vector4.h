#pragma once

#include <iosfwd>

namespace DaliDynamics {

/// A colour, as in DALi: each channel from 0 to 1, not premultiplied.
struct Vector4 {
  /// Transparent black.
  constexpr Vector4() = default;
  /// From its channels.
  constexpr Vector4(float red, float green, float blue, float alpha) : r(red), g(green), b(blue), a(alpha) {}
  /// Exact equality.
  constexpr bool operator==(const Vector4&) const = default;

  float r = 0;  ///< red
  float g = 0;  ///< green
  float b = 0;  ///< blue
  float a = 0;  ///< opacity
};

/// DALi's named colours.
namespace Color {
inline constexpr Vector4 BLACK{0, 0, 0, 1};        ///< black
inline constexpr Vector4 WHITE{1, 1, 1, 1};        ///< white
inline constexpr Vector4 RED{1, 0, 0, 1};          ///< red
inline constexpr Vector4 GREEN{0, 1, 0, 1};        ///< green
inline constexpr Vector4 BLUE{0, 0, 1, 1};         ///< blue
inline constexpr Vector4 YELLOW{1, 1, 0, 1};       ///< yellow
inline constexpr Vector4 MAGENTA{1, 0, 1, 1};      ///< magenta
inline constexpr Vector4 CYAN{0, 1, 1, 1};         ///< cyan
inline constexpr Vector4 TRANSPARENT{0, 0, 0, 0};  ///< draws nothing
}  // namespace Color

/// Prints it as "(r, g, b, a)". It is a template, so that overload resolution prefers an operator that user code
/// defines.
template <typename Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream, const Vector4& vector) {
  return stream << '(' << vector.r << ", " << vector.g << ", " << vector.b << ", " << vector.a << ')';
}

}  // namespace DaliDynamics
