#pragma once

#include <dali-dynamics/internal/common/tuning.h>
#include <cstddef>

// The tolerances of contacts. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

/// px at which a pair starts to touch. Less is lost in rounding, and more starts before the bodies meet.
inline constexpr float TOUCH_SEPARATION = 0.01F;
/// px at which it parts (E6). Less lets resting and rolling flicker, and more leaves a visible gap without an end.
inline constexpr float PARTING_SEPARATION = 0.5F;
/// px ahead of a body's expected path within which speculative contacts are found. It is also as far as
/// a contact's points hold, and as far again at which a pair gives up its lane. Less sends more bodies to continuous
/// collision, and more solves contacts that never push.
inline constexpr float SPECULATIVE_DISTANCE = 1;

/// The cosine within which a contact is the same as an earlier one. More starts a rolling body afresh, and
/// less pushes it from a side that it has left.
inline constexpr float SAME_CONTACT_COSINE = 0.9F;

/// Edges at a smaller slope to each other lie flat. Less lets one rock on a corner, and more sinks into a round one.
inline constexpr float FLAT_SLOPE = 0.03F;
/// px by which the way out in depth must be the shorter, for two prisms that stand side by side. Less lets a knock part
/// thin cards in depth, and more pushes cards that were laid on each other apart.
inline constexpr float OUTLINE_PREFERENCE = 4;

/// The directions all round that are tried for the way out of a shape, and halvings of the angle about the best. Fewer
/// find a longer way, and each costs a pass over the parts.
inline constexpr int WAY_OUT_DIRECTIONS = 32;
inline constexpr int WAY_OUT_REFINEMENTS = 5;

/// Of a body's size: how far off a lone point on a curve may be. Nearer than that to a sure point, it adds only wobble.
inline constexpr float LONE_POINT_ERROR = 0.05F;

}  // namespace DaliDynamics::Internal
