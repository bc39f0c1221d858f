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
/// The stiffness that a setting of 0 gets. With none, a cloth would pour away.
inline constexpr float LEAST_STIFFNESS = 0.01F;
/// In inverse masses of a node. Stiffer links shiver when they are compressed, and softer ones stretch.
inline constexpr float LEAST_COMPLIANCE = 1;
/// Of its area at rest. A planar triangle is opened again below this: later lets it turn inside out, and sooner
/// stiffens the body.
inline constexpr float FLATTEST_TRIANGLE = 0.2F;

/// px/s toward an anchor that has jumped away. Faster tears through what is in between, and slower lags a drag.
inline constexpr float FASTEST_HAUL = 2000;

// ---- Damping, in 1/s. Bullet's links lose next to no energy. With less a body keeps the stage awake for minutes, and
// with more it moves as if in syrup.

inline constexpr float WOBBLE_DAMPING = 6;
inline constexpr float BOUNCE_DAMPING = 24;
inline constexpr float ROLL_DAMPING = 12;
inline constexpr float SWAY_DAMPING = 2;
/// The share of a contact's impulse that even the most elastic bounce loses.
inline constexpr float LEAST_BOUNCE_LOSS = 0.02F;
/// The same for rolling, at the smaller body's radius.
inline constexpr float SOFT_ROLLING_RESISTANCE = 0.05F;
/// s over which the nodes' way is judged. It must be a little less than the time that it takes to fall asleep.
inline constexpr float STILLNESS_WINDOW = 0.4F;

// ---- Contacts

/// px of padding, which tells one side of a cloth from the other. Less is lost in rounding, and more is seen.
inline constexpr float SKIN = 0.2F;
/// px farther ahead that contacts are found, since an impact can set a node moving within a step. More costs time.
inline constexpr float SOFT_SPECULATIVE_DISTANCE = 3;
/// px in a step by which a body may dent a cloth and meet only what lay in its way. Less looks far around at every
/// landing, and more lets a ball roll onto a triangle that was not looked at.
inline constexpr float DEEPEST_DENT = 16;
/// Passes over the contacts of a hard hit. Fewer let a fast ball through, and each costs as much as the first.
inline constexpr int MOST_SOFT_PASSES = 16;
/// px/s at which an overlap is undone. Faster crumples the cloth, and slower leaves it sunk in.
inline constexpr float SOFT_DEPENETRATION_SPEED = 60;

// ---- Meshes

/// Vertices this near are one node. Less leaves a seam open through rounding, and more welds fine detail.
inline constexpr double WELD_SHARE_OF_LONGEST_EDGE = 1e-3;
/// A body that is scaled to less would forget its shape.
inline constexpr float LEAST_SOFT_SCALE = 1e-3F;
/// px. A cloth has no thickness, so this stands in wherever the engine asks how thin a body is.
inline constexpr float NOMINAL_INNER_RADIUS = 2;

}  // namespace DaliDynamics::Internal
