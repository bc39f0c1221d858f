#pragma once

#include <dali-dynamics/internal/common/tuning.h>

// The tuning of soft bodies. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

// ---- Springs, as squared frequencies in 1/s². Each is multiplied by the whole mass and by the user's setting, so a
// finer mesh is about as stiff. Lower ones sag, and higher ones leave the settings' upper half without effect.

inline constexpr float STRETCH_RATE = 100;
inline constexpr float BEND_RATE = 10;
inline constexpr float VOLUME_RATE = 2500;
inline constexpr float SHAPE_RATE = 900;
inline constexpr float ANCHOR_RATE = 1000;
/// The stiffness that a setting of 0 gets. With no stiffness, a cloth would stretch without limit.
inline constexpr float LEAST_STIFFNESS = 0.01F;
/// The least compliance of a link, in inverse masses of a node. Stiffer links shiver when they are compressed, and
/// softer ones stretch.
inline constexpr float LEAST_COMPLIANCE = 1;
/// A planar triangle is pushed open again when it falls below this share of its rest area. Less lets it turn inside
/// out, and more stiffens the body.
inline constexpr float FLATTEST_TRIANGLE = 0.2F;

/// The px/s at which a node is pulled toward an anchor that has jumped away. Faster tears through what is in between,
/// and slower lags behind a drag.
inline constexpr float FASTEST_HAUL = 2000;

// ---- Damping, in 1/s. Bullet's links lose next to no energy. With less a body keeps the stage awake for minutes, and
// with more it moves as if in syrup.

inline constexpr float WOBBLE_DAMPING = 6;
inline constexpr float BOUNCE_DAMPING = 24;
inline constexpr float ROLL_DAMPING = 12;
inline constexpr float SWAY_DAMPING = 2;
/// The share of a contact's impulse that even the most elastic bounce loses.
inline constexpr float LEAST_BOUNCE_LOSS = 0.02F;
/// The most that damping may resist rolling, as a share of the contact's impulse acting at the smaller body's radius.
inline constexpr float SOFT_ROLLING_RESISTANCE = 0.05F;
/// The time in s over which the nodes' displacement is compared with the sleep velocity. It must be a little less than
/// the time that a body takes to fall asleep.
inline constexpr float STILLNESS_WINDOW = 0.4F;

// ---- Contacts

/// px of padding, which tells one side of a cloth from the other. Less is lost in rounding, and more is seen.
inline constexpr float SKIN = 0.2F;
/// The px that are added to the speculative distance, because an impact can set a node moving within a step. More costs
/// time.
inline constexpr float SOFT_SPECULATIVE_DISTANCE = 3;
/// The px that a body may dent a cloth in one step before the search for contacts widens beyond its path. Less searches
/// far around at every landing, and more lets a ball roll onto a triangle that the search missed.
inline constexpr float DEEPEST_DENT = 16;
/// Passes over the contacts of a hard hit. Fewer let a fast ball through, and each costs as much as the first.
inline constexpr int MOST_SOFT_PASSES = 16;
/// px/s at which an overlap is undone. Faster crumples the cloth, and slower leaves it sunk in.
inline constexpr float SOFT_DEPENETRATION_SPEED = 60;

// ---- Meshes

/// Vertices within this share of the mesh's longest edge are welded into one node. Less leaves a seam open through
/// rounding, and more welds fine detail.
inline constexpr double WELD_SHARE_OF_LONGEST_EDGE = 1e-3;
/// A body that is scaled to less would forget its shape.
inline constexpr float LEAST_SOFT_SCALE = 1e-3F;
/// px. A cloth has no thickness, so this stands in wherever the engine asks how thin a body is.
inline constexpr float NOMINAL_INNER_RADIUS = 2;

}  // namespace DaliDynamics::Internal
