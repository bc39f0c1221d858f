#pragma once

#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/scene/node.h>

namespace DaliDynamics::Internal {

/// Returns the group and axis that a property index names. Refuses an index that the actor does not have.
PropertyPart ResolveProperty(const Call& call, const Node& node, Property::Index index);

/// Refuses a value that is out of range for the group, except that colours and opacity are clamped to [0, 1]. Returns
/// the accepted value.
float CheckPropertyValue(const Call& call, PropertyGroup group, float value);

}  // namespace DaliDynamics::Internal
