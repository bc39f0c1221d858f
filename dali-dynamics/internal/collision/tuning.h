#pragma once

#include <dali-dynamics/internal/common/tuning.h>
#include <cstddef>

// The tolerances of contacts. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

/// The separation in px at which a pair starts to touch. Less is lost in rounding, and more reports a touch before the
/// bodies meet.
inline constexpr float TOUCH_SEPARATION = 0.01F;
/// The separation in px at which a pair stops touching (guarantee E6). Less lets resting and rolling contacts flicker,
/// and more keeps a pair touching across a visible gap.
inline constexpr float PARTING_SEPARATION = 0.5F;
/// Speculative contacts are found within this many px of a body's expected path. A contact's points stay valid over the
/// same distance, and a pair that is this much farther apart again gives up its lane in the solver. Less sends more
/// bodies to continuous collision, and more solves contacts that never push.
inline constexpr float SPECULATIVE_DISTANCE = 1;

/// A contact continues an earlier one if the cosine between their normals is at least this. More loses the warm start
/// of a rolling body, and less pushes a body from a side that it has left.
inline constexpr float SAME_CONTACT_COSINE = 0.9F;

/// Two edges count as lying flat if the slope between them is below this. Less lets a body rock on a corner, and more
/// lets it sink into a rounded corner.
inline constexpr float FLAT_SLOPE = 0.03F;
/// Two overlapping prisms that stand side by side are separated in depth only if that way is shorter by this many px.
/// Less lets an impact part thin cards in depth, and more pushes cards sideways that were laid on each other.
inline constexpr float OUTLINE_PREFERENCE = 4;

/// How many directions around the circle FindWayOut() tries, and how often it then halves the angle about the best one.
/// Fewer find a longer way out, and each try costs a pass over the parts.
inline constexpr int WAY_OUT_DIRECTIONS = 32;
inline constexpr int WAY_OUT_REFINEMENTS = 5;

/// The possible error of a single contact point on a curved surface, as a share of the body's size. UniteFaces() drops
/// such a point if it is this near to a point of a manifold with several, because it would only add wobble.
inline constexpr float LONE_POINT_ERROR = 0.05F;

}  // namespace DaliDynamics::Internal
