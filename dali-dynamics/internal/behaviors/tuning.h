#pragma once

#include <dali-dynamics/internal/collision/tuning.h>

#include <cstddef>
#include <cstdint>

// The tuning of this room. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

// ---- Fingers

/// px and s that a tap may wander and last. Less misses shaky taps, and more takes short drags for them.
inline constexpr float TOUCH_SLOP = 10;
inline constexpr double LONGEST_TAP = 0.5;
/// s of samples that give a release its speed. Less is noisy, and more lags a change of direction.
inline constexpr double FIT_HORIZON = 0.1 + 1e-6;
/// s within which two samples are one. Less divides by almost nothing, and more drops a fast device's samples.
inline constexpr double SAME_INSTANT = 2e-4;
/// With fewer samples a speed is a guess, and asking for more misses a short flick.
inline constexpr std::size_t FEWEST_SAMPLES = 3;
/// s. A finger that has not moved for so long has stopped. Less misses throws on slow devices, and more throws what was
/// put down.
inline constexpr double FINGER_PAUSE = 0.04;
/// px/s. A slower release throws nothing, and a faster one is a fault of the device.
inline constexpr float SLOWEST_FLING = 50;
inline constexpr float FASTEST_FLING = 8000;
/// Of a stroke's top speed: slower samples before it are tremor. Less slows a flick, and more cuts into the stroke.
inline constexpr float TREMOR_SHARE = 0.15F;

// ---- Steering a body

/// px/s². Fifty times the default gravity parts a heap at once, and more squeezes a contact by over a pixel.
inline constexpr float PUSHING_STRENGTH = 5e4F;
/// Bodies whose weight it takes on while it ploughs. Fewer stall in a crowd, and more crush it.
inline constexpr int LARGEST_CROWD = 4;
/// px/s below which the crowd is not giving way. Less keeps squeezing it, and more stalls a slow drag.
inline constexpr float SLOWEST_PLOUGHING = 30;
/// px/s against other bodies. Less lags the finger, and more shoots them away.
inline constexpr float FASTEST_PUSH = 4000;
/// 1/s at which a lag is made up, with the same trade.
inline constexpr float CATCH_UP_RATE = 20;
/// Of the speed limits, so that steering never gets a body lost.
inline constexpr float STEERING_SPEED_SHARE = 0.5F;
/// px of overlap that are no obstacle to a path. Less catches on seams, and more sinks into walls.
inline constexpr float PATH_GRAZE = PARTING_SEPARATION / 2;
/// Casts along a path, each of which finds one more wall. Fewer stop short in a corner.
inline constexpr int MOST_CASTS = 4;
/// Sweeps that fit a motion between walls. Fewer leave it pressed into an acute corner.
inline constexpr int PROJECTION_PASSES = 32;

// ---- Springs and animations

/// px. A spring this near to its end is put there. Less keeps the stage awake, and more is a visible jump.
inline constexpr float RESTING_DISTANCE = 0.05F;
/// The same in radians, or as a share.
inline constexpr float RESTING_ANGLE = 5e-4F;
/// Friction can stall the last crawl of a spring. A body that is still for these steps, within these px, is sent all
/// the way. Sooner or farther cuts a slow spring short, and later lets it fall asleep first.
inline constexpr std::uint32_t STALLED_STEPS = 8;
inline constexpr float STALLED_DISTANCE = 2;
/// s. Sums of ticks must not miss an end by rounding. More would end it early.
inline constexpr double END_ROUNDING = 1e-6;

// ---- Scrolling

/// The share of a pull that the rubber band follows at first. Less feels stiff, and more hides the end.
inline constexpr float BAND_GIVE = 0.55F;
/// px/s from which a release turns the page. Less turns it by accident, and more ignores a gentle flick.
inline constexpr float PAGING_SPEED = 125;
/// Of the stretch limit, which itself would take an endless pull.
inline constexpr float MOST_STRETCH = 0.999F;

// ---- Fields

/// px/s². Under it a damped body that has all but stopped is left to sleep. Less keeps it creeping, and more stops it
/// short of its point of balance.
inline constexpr float FAINTEST_PULL = 1;

}  // namespace DaliDynamics::Internal
