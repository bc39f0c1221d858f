#pragma once

#include <cstddef>
#include <cstdint>

// The tolerances that all folders share. Each entry gives its unit, its reason, and what goes wrong if it is smaller or
// larger. Look here before you add a constant to another folder's tuning.h.
namespace DaliDynamics::Internal {

// ---- Distances, in px

/// The rounding error of coordinates within a window. A smaller overlap, offset or difference between two separating
/// axes counts as zero, and casts find their hits to this accuracy. A smaller value lets choices flicker, and a larger
/// one makes wrong choices.
inline constexpr float ROUNDING_DISTANCE = 0.004F;
/// The accuracy of contact points, and the clearance left to a pair that is in an overlap. A smaller value takes more
/// iterations, and lets rounding wedge a row of bodies between walls. A larger one finds the wrong corner, and makes
/// bodies rock.
inline constexpr float CONTACT_TOLERANCE = 0.02F;
/// An error too small to see. Searches and springs stop this near to their targets, and points this near to a surface
/// hit it at the same moment. A smaller value costs iterations and frames, and a larger one is seen as a jump.
inline constexpr float UNSEEN_DISTANCE = 0.05F;
/// Parts whose surfaces differ in height by less than this count as flush. With a smaller value bodies catch on seams,
/// and with a larger one they sink through a real step.
inline constexpr float FLUSH_EDGE = 0.1F;
/// An error that is seen only when looked for. A lower bounce is dropped, a path may graze a wall by this much, and a
/// pair may travel this far before its contacts are recomputed. A smaller value costs time and delays rest, and a
/// larger one makes a rolling body wobble.
inline constexpr float SLIGHT_DISTANCE = 0.25F;
/// A visible error: the most that a body is pressed into a fixed one, a column sags, a joint opens or a carried body
/// slips before the engine reacts. A smaller value fights the softness of the solver's constraints.
inline constexpr float VISIBLE_DISTANCE = 1;

// ---- Speeds, in px/s, and pulls

/// The rounding error of a speed. A smaller value mistakes rounding for a jump or a push, and a larger one misses a
/// small hop.
inline constexpr float ROUNDING_SPEED = 0.1F;
/// A slower approach counts as a touch and not as an impact, and a character's knockback ends below this speed. A
/// smaller value mistakes jitter for an impact.
inline constexpr float UNSEEN_SPEED = 1;
/// Below this speed nothing bounces, the rim of a rotating body counts as still, and a pushed body does not count as
/// giving way. A smaller value makes resting bodies jitter. Guarantee M1 promises bounces from 10 px/s.
inline constexpr float SLIGHT_SPEED = 2;

/// px/s². A weightless or damped body that has almost stopped ignores a weaker acceleration, and sleeps. A smaller
/// value keeps the body creeping, and a larger one stops it short of its equilibrium.
inline constexpr float FAINTEST_PULL = 1;

// ---- Times

/// s. The tolerance for comparing times, so that a sum of ticks does not miss a moment by rounding. A larger value
/// would cut a fast motion short.
inline constexpr float ROUNDING_TIME = 1e-6F;
/// Seconds of stillness after which a body, a character or a motor rests. A smaller value stops a swing at its turning
/// point, and a larger one breaks guarantee S1.
inline constexpr float TIME_TO_SLEEP = 0.5F;
/// Seconds after which a body that stays in one place rests, whatever its speed. A smaller value stops a slow swing,
/// and a larger one draws frames in which nothing visibly moves.
inline constexpr float TIME_TO_STAY = 1;
/// 1/s. The rate at which a body makes up its lag behind a finger, or behind the body that carries it. A faster rate
/// uses up the available friction, and a slower one makes the lag visible.
inline constexpr float CATCH_UP_RATE = 20;
/// The interval for work that seldom succeeds, such as splitting a large island or shifting a jammed one. Fewer ticks
/// make a pile slower to simulate, and more let it fall asleep before the work is tried.
inline constexpr std::uint32_t TICKS_BETWEEN_TRIES = 16;

// ---- Directions

/// The rounding error of a sine, or of a fraction of a size. A smaller value mistakes rounding for a tilt, a corner or
/// a crossing, and a larger one misses real ones.
inline constexpr float ROUNDING_SHARE = 1e-4F;
/// Two normals belong to the same face if the cosine between them is above this. A smaller value merges the two sides
/// of a valley, and a larger one finds seams in a flat surface.
inline constexpr float SAME_NORMAL = 0.9999F;
/// A direction runs along a surface if its cosine with the normal is within this of zero. A smaller value lets a
/// character stand on a wall, and a larger one mistakes a steep slope for a wall.
inline constexpr float GRAZING_COSINE = 0.02F;

// ---- Overlaps

/// px/s at which an overlap, or a joint that a teleport has opened, is corrected. A faster correction looks like a
/// jump, and a slower one lags behind a growing body.
inline constexpr float DEPENETRATION_SPEED = 300;
/// px. From this depth of overlap, the way out is searched for among all the overlapping parts together. A smaller
/// value starts that search for a body that is merely under a heavy weight, and a larger one leaves a small body
/// inside.
inline constexpr float DEEP_OVERLAP = 1.5F;
/// How far a body may move to leave an overlap, as a multiple of the overlap's depth. A smaller value leaves the body
/// in a narrow wedge, and a larger one throws it out of a gap that it has outgrown.
inline constexpr float LONGEST_WAY_OUT = 8;

// ---- Counts

/// The iteration limit of searches that usually end within two or three. Fewer iterations stop short in an acute corner
/// or at a grazing hit. Without a limit, rounding could keep a search going for ever.
inline constexpr int MOST_ITERATIONS = 32;
/// How many times walls may deflect one move. Fewer deflections stop the move in a curved corner, and each costs a
/// cast.
inline constexpr int MOST_DEFLECTIONS = 12;
/// Up to this many parts, corners, bodies or directions are quicker to try one by one than by a tree or a walk.
inline constexpr std::size_t FEW_ITEMS = 8;

}  // namespace DaliDynamics::Internal
