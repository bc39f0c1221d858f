#pragma once

#include <cstddef>

// The tolerances of contacts. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

/// px at which a pair starts to touch. Less is lost in rounding, and more starts before the bodies meet.
inline constexpr float TOUCH_SEPARATION = 0.01F;
/// px at which it parts (E6). Less lets resting and rolling flicker, and more leaves a visible gap without an end.
inline constexpr float PARTING_SEPARATION = 0.5F;
/// px ahead of a body's expected path within which speculative contacts are found. Less sends more bodies to continuous
/// collision, and more solves contacts that never push.
inline constexpr float SPECULATIVE_DISTANCE = 1;

/// px beyond that at which a pair gives up its lane. Less takes and frees lanes all the time, and more ties bodies into
/// one island that only lie near each other.
inline constexpr float CONTACT_HYSTERESIS = 1;

/// px to which a fast pair is followed to where it meets. Less takes more steps, and more finds the wrong corner.
inline constexpr float LOOK_AHEAD_TOLERANCE = 0.02F;

/// px by which a pair that presses is moved on, to find its contacts of midway through the step. Less feeds a fast
/// rocking, and more looks past a corner.
inline constexpr float FARTHEST_LEAD = 1;

/// px that its rims must turn in a step for that. Less only adds rounding, and more feeds a rocking that is seen.
inline constexpr float LEAST_LEADING_TURN = 0.02F;

/// The cosine within which a contact takes over the forces of an earlier one. More starts a rolling body afresh, and
/// less pushes it from a side that it has left.
inline constexpr float SAME_CONTACT_COSINE = 0.9F;

/// px by which a curved rim's samples may miss its deepest point. More lets a disc sink, and less adds wavering points.
inline constexpr float MISSED_DEPTH = 0.03F;
/// px by which a later separating axis must beat an earlier one. Less lets the choice flicker, and more picks wrongly.
inline constexpr float BOX_AXIS_PREFERENCE = 0.005F;
inline constexpr float POLYGON_AXIS_PREFERENCE = 0.002F;
/// Corners up to which two polygons compare each with each. More costs their product, and fewer only adds branches.
inline constexpr std::size_t MOST_CORNERS_TO_COMPARE = 8;
/// Edges at a smaller slope to each other lie flat. Less lets one rock on a corner, and more sinks into a round one.
inline constexpr float FLAT_SLOPE = 0.03F;
/// px by which the way out in depth must be the shorter, for two prisms that stand side by side. Less lets a knock part
/// thin cards in depth, and more pushes cards that were laid on each other apart.
inline constexpr float OUTLINE_PREFERENCE = 4;
/// Steps of conservative advancement. Fewer stop short of a grazing hit; ordinary sweeps take two or three.
inline constexpr int MOST_SWEEP_STEPS = 32;

/// px of overlap that count as free, on the way out of a shape. Less catches on rounding, and more is left to do.
inline constexpr float WAY_OUT_TOLERANCE = 0.05F;
/// The likely directions and those all round that are tried for it, and halvings of the angle about the best. Fewer
/// find a longer way, and each costs a pass over the parts.
inline constexpr std::size_t MOST_WAY_OUT_HINTS = 8;
inline constexpr int WAY_OUT_DIRECTIONS = 32;
inline constexpr int WAY_OUT_REFINEMENTS = 5;

/// Passes over the parts along one direction. Fewer give up in a deep bed of tiles, and with no bound rounding could
/// keep a huge shape marching for ever.
inline constexpr int MOST_WAY_OUT_PASSES = 32;

/// px between the separations of points that rest on one face. Less lets a stack rock, and more flattens a real step.
inline constexpr float FLAT_FACE = 0.1F;
/// Of a body's size: how far off a lone point on a curve may be. Nearer than that to a sure point, it adds only wobble.
inline constexpr float LONE_POINT_ERROR = 0.05F;

}  // namespace DaliDynamics::Internal
