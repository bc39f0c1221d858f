#pragma once

// The tuning of this room. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

// ---- Touching

/// px. A character comes to rest at a separation of 0, but its sweeps notice only what it would enter this deep. So it
/// glides along what it touches, and starts to touch at this separation. Less catches on rounding, and more is seen.
inline constexpr float GRAZE = 0.05F;
/// px. A part that stands out by less counts as level. Less catches on seams, and more hides a real edge.
inline constexpr float FLUSH_SEAM = GRAZE / 2;
/// px to which a sweep places a hit. Less takes more steps, and more stops short of touching.
inline constexpr float SWEEP_TOLERANCE = GRAZE / 5;
/// Below this share of up, a normal is a wall's. Less lets it stand on a wall, and more takes a steep slope for one.
inline constexpr float WALL_UPWARD = 0.02F;
/// The sine below which two planes are parallel. Less divides by rounding, and more misses a narrow wedge.
inline constexpr float PARALLEL_SINE = 1e-3F;
/// px. One-way ledges this level let a character drop through together. Less catches on the next, and more skips one.
inline constexpr float LEVEL_LEDGES = 2;

// ---- Moving

/// Times that a stride may be turned aside. Fewer stop it in a curved corner, and each costs a sweep.
inline constexpr int MOST_DEFLECTIONS = 12;
/// Strides in an update. Fewer cut corners at speed, and more let one long update cost too much.
inline constexpr float MOST_STRIDES = 64;
/// px. A shorter move is rounding. Less keeps it trembling, and more drops a slow walk.
inline constexpr float SHORTEST_MOVE = 1e-5F;
/// Times the overlap, for the way out of a narrow wedge. Less leaves it stuck, and more shoots it out.
inline constexpr float MOST_SQUIRT = 8;
/// px in a fixed body, from which its way out is looked for among all parts together. Less searches at every bump, and
/// more lets two planes send it far.
inline constexpr float DEEP_CHARACTER_OVERLAP = 1.5F;
/// px/s away from the ground, above which it is jumping. Less takes rounding for a jump, and more swallows a hop.
inline constexpr float SLOWEST_RISE = 0.1F;
/// px/s below which a knock is over. Less keeps the stage awake, and more ends it with a jerk.
inline constexpr float FADED_KNOCK = 0.5F;
/// s. Sums of ticks must not miss the end of a grace time by rounding. More would lengthen it.
inline constexpr float GRACE_ROUNDING = 1e-5F;
/// s for which it must stand still before the stage stops updating it. It matches the bodies' time to sleep.
inline constexpr float STILL_SECONDS_TO_SLEEP = 0.5F;

// ---- Ground and steps

/// Of its height, until the user says: the step that it climbs, and the drop that it follows down. Less trips on
/// stairs, and more climbs furniture.
inline constexpr float DEFAULT_STEP_SHARE = 0.25F;
inline constexpr float DEFAULT_STICK_SHARE = 0.3F;
/// Of the slope limit's cosine, so that ground right at the limit is within it. More would raise the limit.
inline constexpr float SLOPE_TOLERANCE = 1e-4F;
/// px beyond an edge at which the tread is looked for. Less finds the edge itself, and more misses a narrow tread.
inline constexpr float TREAD_INSET = 0.5F;
/// px that get a foot onto a step. Less leaves a slow walker below it, and more is a visible lurch.
inline constexpr float SHORTEST_STRIDE = 2 * GRAZE;
/// The cosine within which two normals are of one face. Less sticks over a crest, and more lifts off at seams.
inline constexpr float SAME_FACE = 0.9999F;

// ---- Among bodies

/// px/s. A body that gives way faster is pushed on, not stepped onto. Less never mounts it, and more mounts at once.
inline constexpr float SLOWEST_YIELD = 2;
/// px/s below which it does not push. Less wakes what it leans on, and more drops a slow push.
inline constexpr float SLOWEST_PUSH = 0.1F;
/// px/s. A body that comes faster hits the character, and is not being pushed. Less takes tremor for a hit.
inline constexpr float SLOWEST_APPROACH = 1;
/// s by which it may lead its kinematic body before that is teleported. Less than the longest frame would skip sensors,
/// and more lets the body fly through all in between.
inline constexpr float LONGEST_LEAD = 0.26F;

}  // namespace DaliDynamics::Internal
