#pragma once

#include <cstddef>
#include <cstdint>

// The tolerances that all rooms share. Each entry gives its unit, its reason, and what goes wrong on either side of it.
// Look here before you give a room a constant of its own.
namespace DaliDynamics::Internal {

// ---- Distances, in px

/// What rounding can amount to in a window. A smaller overlap, offset or lead of one axis over another counts as none,
/// and casts place their hits to this. Less lets choices flicker, and more picks wrongly.
inline constexpr float ROUNDING_DISTANCE = 0.004F;
/// To which contact points are found, and the play that a pair in an overlap is left. Less takes more steps, and lets
/// rounding wedge a row between its walls. More finds the wrong corner, and feeds a rocking.
inline constexpr float CONTACT_TOLERANCE = 0.02F;
/// An error that nobody sees. Searches and springs stop this near to their ends, and points this near to a surface hit
/// it together. Less costs steps and frames, and more is seen as a jump.
inline constexpr float UNSEEN_DISTANCE = 0.05F;
/// Parts that differ by less in height lie flush. Less catches on seams, and more sinks through a real step.
inline constexpr float FLUSH_EDGE = 0.1F;
/// An error that is only seen when looked for: a lower bounce is dropped, a path may graze a wall by this, and a pair
/// may travel this far on its old contacts. Less costs time and delays rest, and more makes a rolling body wobble.
inline constexpr float SLIGHT_DISTANCE = 0.25F;
/// An error that is seen: the most that a body is pressed into a fixed one, a column sags, a joint opens or a load
/// slips before something is done about it. Less fights the solver's softness.
inline constexpr float VISIBLE_DISTANCE = 1;

// ---- Speeds, in px/s, and pulls

/// What rounding can amount to. Less takes it for a jump or a push, and more swallows a hop.
inline constexpr float ROUNDING_SPEED = 0.1F;
/// A slower approach is a touch and no hit, and a slower knock is over. Less takes tremor for a hit.
inline constexpr float UNSEEN_SPEED = 1;
/// Below this nothing bounces, a rim counts as still, and a body that is pushed is not giving way. Less makes resting
/// bodies tremble. M1 promises bounces from 10.
inline constexpr float SLIGHT_SPEED = 2;

/// px/s². A weightless or damped body that has all but stopped ignores a weaker pull, and sleeps. Less keeps it
/// creeping, and more stops it short of its point of balance.
inline constexpr float FAINTEST_PULL = 1;

// ---- Times

/// s. Sums of ticks must not miss a moment by rounding. More would cut a fast motion short.
inline constexpr float ROUNDING_TIME = 1e-6F;
/// s of stillness after which a body, a character or a motor rests. Less stops a swing at its turning point, and more
/// breaks S1.
inline constexpr float TIME_TO_SLEEP = 0.5F;
/// s of getting nowhere, at any speed. Less stops a slow swing, and more draws frames that show nothing.
inline constexpr float TIME_TO_STAY = 1;
/// 1/s at which a lag behind a finger or a carrier is made up. Faster uses up the grip, and slower is seen.
inline constexpr float CATCH_UP_RATE = 20;
/// For work that seldom does any good, such as splitting a large island or shifting a jammed one. Fewer cost a pile
/// time, and more let it fall asleep first.
inline constexpr std::uint32_t TICKS_BETWEEN_TRIES = 16;

// ---- Directions

/// The sine, or the share of a size, that rounding can amount to. Less takes it for a tilt, a corner or a crossing, and
/// more misses real ones.
inline constexpr float ROUNDING_SHARE = 1e-4F;
/// The cosine within which two normals are of one face. Less bends a valley's two sides into one, and more finds
/// seams.
inline constexpr float SAME_NORMAL = 0.9999F;
/// The cosine within which a direction runs along a surface. Less stands a character on a wall, and more takes a steep
/// slope for one.
inline constexpr float GRAZING_COSINE = 0.02F;

// ---- Overlaps

/// px/s at which an overlap, or a joint that a teleport has opened, is undone. Faster looks like a jump, and slower
/// lags a growing body.
inline constexpr float DEPENETRATION_SPEED = 300;
/// px of overlap from which a way out is looked for among all parts together. Less searches under a heavy load, and
/// more leaves a small body inside.
inline constexpr float DEEP_OVERLAP = 1.5F;
/// Times its depth that a body may go to get out. Less leaves it in a narrow wedge, and more throws it out of a slot
/// that it has outgrown.
inline constexpr float LONGEST_WAY_OUT = 8;

// ---- Counts

/// Of a search that usually ends within two or three. Fewer stop short in an acute corner or at a grazing hit, and
/// without a bound rounding could keep it going for ever.
inline constexpr int MOST_ITERATIONS = 32;
/// Times that walls may turn a move aside. Fewer stop it in a curved corner, and each costs a cast.
inline constexpr int MOST_DEFLECTIONS = 12;
/// Up to this many parts, corners, bodies or directions are quicker to try one by one than by a tree or a walk.
inline constexpr std::size_t FEW_ITEMS = 8;

}  // namespace DaliDynamics::Internal
