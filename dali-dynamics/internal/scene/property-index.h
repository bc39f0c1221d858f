#pragma once

#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/scene/node.h>

namespace DaliDynamics::Internal {

/// The number of an actor that an index names. Any other index is refused.
PropertyPart ResolveProperty(const Call& call, const Node& node, Property::Index index);

/// Refuses a value that such a number cannot have, but clamps a share.
float CheckPropertyValue(const Call& call, PropertyGroup group, float value);

}  // namespace DaliDynamics::Internal
