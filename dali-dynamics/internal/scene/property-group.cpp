#include <dali-dynamics/internal/common/finite.h>
#include <dali-dynamics/internal/scene/property-group.h>

namespace DaliDynamics::Internal {

PropertyValue PropertyValue::Plus(PropertyGroup group, const Vector3& way) const {
  if (group == PropertyGroup::ORIENTATION) {
    return {{}, Quaternion::FromRotationVector(WithinLimits(way)) * orientation};
  }
  return {vector + way};
}

void PropertyValue::Serialize(Archive& archive) {
  archive.Number("vector", vector, Ranges::PLACE);
  archive.Turn("orientation", orientation);
}

void PropertyPart::Serialize(Archive& archive) {
  PropertyGroup kind = std::min(group, PropertyGroup::FIRST_CUSTOM);
  std::uint32_t number = static_cast<std::uint32_t>(group) - static_cast<std::uint32_t>(kind);
  Axes others = Without(ALL_AXES, axes);
  archive.Choice("property", kind,
                 {"position", "orientation", "scale", "size", "color", "alpha", "opacity", "angle", "custom"});
  archive.Count("number", number, kind == PropertyGroup::FIRST_CUSTOM ? Limits::PROPERTIES - 1 : 0);
  archive.Count("exceptAxes", others, ALL_AXES);
  group = static_cast<PropertyGroup>(static_cast<std::uint32_t>(kind) + number);
  axes = Without(ALL_AXES, others);
}

}  // namespace DaliDynamics::Internal
