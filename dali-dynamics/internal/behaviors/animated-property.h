#pragma once

#include <dali-dynamics/internal/scene/node.h>

namespace DaliDynamics::Internal {

enum class Property : std::uint8_t { POSITION, ORIENTATION, SCALE, SIZE, COLOR, OPACITY };
inline constexpr std::size_t PROPERTY_COUNT = 6;

/// The value of any property. An orientation uses the one part, and everything else the other. The way between two
/// values is always a vector.
struct PropertyValue {
  PropertyValue Plus(Property property, const Vector3& way) const;
  Vector3 WayTo(Property property, const PropertyValue& other) const;

  Vector3 vector{};
  Quaternion orientation{};
};

/// At the last tick.
PropertyValue ReadProperty(const Node& node, Property property);
/// Keeps the value within what the property allows.
void WriteProperty(Node& node, Property property, const PropertyValue& value, Timing timing);
/// The least change that can be seen.
float GetLeastChange(Property property);

}  // namespace DaliDynamics::Internal
