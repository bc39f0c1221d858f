#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/internal/geometry/bullet-math.h>

#include <cstdint>

namespace DaliDynamics::Internal {

/// Up to three numbers of an actor that are read and written together. One alone lies in x, but the angle about z lies
/// in z. Each of the program's own properties is a group, from FIRST_CUSTOM on.
enum class PropertyGroup : std::uint32_t {
  POSITION,
  ORIENTATION,
  SCALE,
  SIZE,
  COLOR,
  ALPHA,
  OPACITY,
  ANGLE,
  FIRST_CUSTOM
};

/// The angle is another view of the orientation, so the two have one velocity and one driver.
inline PropertyGroup GetSharedGroup(PropertyGroup group) {
  return group == PropertyGroup::ANGLE ? PropertyGroup::ORIENTATION : group;
}

/// A set of a group's numbers.
using Axes = unsigned;
inline constexpr Axes X_AXIS = 1;
inline constexpr Axes Y_AXIS = 2;
inline constexpr Axes Z_AXIS = 4;
inline constexpr Axes ALL_AXES = X_AXIS | Y_AXIS | Z_AXIS;

inline Axes Without(Axes axes, Axes removed) { return axes & ~removed; }

/// The first vector along those axes, and the second along the others.
inline Vector3 Select(Axes axes, const Vector3& chosen, const Vector3& other = {}) {
  return {(axes & X_AXIS) != 0 ? chosen.x : other.x, (axes & Y_AXIS) != 0 ? chosen.y : other.y,
          (axes & Z_AXIS) != 0 ? chosen.z : other.z};
}

/// Those along which two vectors differ.
inline Axes GetDifferingAxes(const Vector3& a, const Vector3& b) {
  return (a.x != b.x ? X_AXIS : 0) | (a.y != b.y ? Y_AXIS : 0) | (a.z != b.z ? Z_AXIS : 0);
}

/// As a rotation vector, by the shorter way round.
inline Vector3 GetTurn(const Quaternion& from, const Quaternion& to) {
  return (to * from.Inverse()).ToRotationVector();
}

/// The value of any group. An orientation uses the one part, and everything else the other. The way between two values
/// is always a vector.
struct PropertyValue {
  bool operator==(const PropertyValue&) const = default;
  PropertyValue Plus(PropertyGroup group, const Vector3& way) const;
  Vector3 WayTo(PropertyGroup group, const PropertyValue& other) const {
    return group == PropertyGroup::ORIENTATION ? GetTurn(orientation, other.orientation) : other.vector - vector;
  }
  void Serialize(Archive& archive);

  Vector3 vector{};
  Quaternion orientation{};
};

/// Some of the numbers of one group.
struct PropertyPart {
  /// Of a part with one axis.
  float Pick(const Vector3& vector) const { return Select(axes, vector).Dot(Vector3::ONE); }
  void Serialize(Archive& archive);

  PropertyGroup group = PropertyGroup::POSITION;
  Axes axes = ALL_AXES;
};

}  // namespace DaliDynamics::Internal
