#pragma once

#include <dali-dynamics/internal/common/tuning.h>

// The tuning of characters. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

// ---- Touching

/// px. A character comes to rest at a separation of 0, but its sweeps notice only what it would enter this deep. So it
/// glides along what it touches, and starts to touch at this separation. Less catches on rounding, and more is seen.
inline constexpr float GRAZE = 0.05F;
/// The sine below which two planes are parallel. Less divides by rounding, and more misses a narrow wedge.
inline constexpr float PARALLEL_SINE = 1e-3F;
/// px. A character drops through one-way ledges together if their heights differ by less than this. Less catches it on
/// the adjacent ledge, and more skips a lower one.
inline constexpr float LEVEL_LEDGES = 2;

// ---- Moving

/// The most strides into which an update's move is cut. Fewer cut corners at speed, and more let one long update cost
/// too much.
inline constexpr float MOST_STRIDES = 64;
/// px. A shorter move is dropped as rounding error. Less keeps a character trembling, and more drops a slow walk.
inline constexpr float SHORTEST_MOVE = 1e-5F;
/// s. Sums of ticks must not miss the end of a grace time by rounding. More would lengthen it.
inline constexpr float GRACE_ROUNDING = 1e-5F;

// ---- Ground and steps

/// The default step height and stick distance, as shares of the character's height. Less trips on stairs, and more
/// climbs furniture.
inline constexpr float DEFAULT_STEP_SHARE = 0.25F;
inline constexpr float DEFAULT_STICK_SHARE = 0.3F;

// ---- Among bodies

/// The time in s by which a character may lead its kinematic body before the body is teleported. Less than the longest
/// frame would skip sensors, and more lets the body fly through everything in between.
inline constexpr float LONGEST_LEAD = 0.26F;

}  // namespace DaliDynamics::Internal
