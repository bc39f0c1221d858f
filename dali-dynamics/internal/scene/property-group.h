#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/internal/geometry/bullet-math.h>

#include <cstdint>

namespace DaliDynamics::Internal {

/// Up to three scalar properties of an actor that are read and written together. A group with a single value keeps it
/// in x, except ANGLE (the rotation about z), which uses z. Each custom property is a group of its own, numbered from
/// FIRST_CUSTOM.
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

/// Maps ANGLE to ORIENTATION. The angle is another view of the orientation, so the two share one velocity, and whatever
/// drives one drives the other.
inline PropertyGroup GetSharedGroup(PropertyGroup group) {
  return group == PropertyGroup::ANGLE ? PropertyGroup::ORIENTATION : group;
}

/// A bit mask that selects components of a group.
using Axes = unsigned;
inline constexpr Axes X_AXIS = 1;
inline constexpr Axes Y_AXIS = 2;
inline constexpr Axes Z_AXIS = 4;
inline constexpr Axes ALL_AXES = X_AXIS | Y_AXIS | Z_AXIS;

inline Axes Without(Axes axes, Axes removed) { return axes & ~removed; }

/// Takes the components in `axes` from `chosen`, and the rest from `other`.
inline Vector3 Select(Axes axes, const Vector3& chosen, const Vector3& other = {}) {
  return {(axes & X_AXIS) != 0 ? chosen.x : other.x, (axes & Y_AXIS) != 0 ? chosen.y : other.y,
          (axes & Z_AXIS) != 0 ? chosen.z : other.z};
}

/// The axes along which two vectors differ.
inline Axes GetDifferingAxes(const Vector3& a, const Vector3& b) {
  return (a.x != b.x ? X_AXIS : 0) | (a.y != b.y ? Y_AXIS : 0) | (a.z != b.z ? Z_AXIS : 0);
}

/// The shortest rotation from one orientation to another, as a rotation vector.
inline Vector3 GetTurn(const Quaternion& from, const Quaternion& to) {
  return (to * from.Inverse()).ToRotationVector();
}

/// The value of any group. ORIENTATION uses `orientation`, and every other group uses `vector`. The difference (`way`)
/// between two values is always a vector: for orientations, a rotation vector.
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

/// Some of the components of one group.
struct PropertyPart {
  /// Returns the component of `vector` that this part selects. The part must have exactly one axis.
  float Pick(const Vector3& vector) const { return Select(axes, vector).Dot(Vector3::ONE); }
  void Serialize(Archive& archive);

  PropertyGroup group = PropertyGroup::POSITION;
  Axes axes = ALL_AXES;
};

}  // namespace DaliDynamics::Internal
