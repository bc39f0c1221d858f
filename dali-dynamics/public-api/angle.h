#pragma once

#include <numbers>

namespace DaliDynamics {

/// An angle in degrees.
struct Degree {
  /// From a number of degrees.
  constexpr explicit Degree(float value) : degree(value) {}
  /// The opposite angle.
  constexpr Degree operator-() const { return Degree(-degree); }
  /// Exact equality.
  constexpr bool operator==(const Degree&) const = default;

  float degree;  ///< the value
};

/// An angle in radians. A positive angle about z turns clockwise on the screen.
struct Radian {
  /// From a number of radians.
  constexpr explicit Radian(float value) : radian(value) {}
  /// Degrees convert by themselves.
  constexpr Radian(Degree angle) : radian(static_cast<float>(angle.degree * std::numbers::pi / 180)) {}
  /// The same angle in degrees.
  constexpr Degree ToDegree() const { return Degree(static_cast<float>(radian * 180.0 / std::numbers::pi)); }
  /// The opposite angle.
  constexpr Radian operator-() const { return Radian(-radian); }
  /// Exact equality.
  constexpr bool operator==(const Radian&) const = default;

  float radian;  ///< the value
};

}  // namespace DaliDynamics
