#pragma once

#include <dali-dynamics/internal/collision/tuning.h>

#include <cstddef>
#include <cstdint>

// The tuning of this room. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

// ---- Fingers

/// px that a tap may wander. Less misses shaky taps, and more takes short drags for them.
inline constexpr float TOUCH_SLOP = 10;
/// s for which a finger rests in a long press, as on Android and iOS. A tap is shorter.
inline constexpr double LONG_PRESS = 0.5;
/// s within which a second tap, or a wheel's next step, belongs to the one before, as on Android. Less misses slow
/// double taps, and more keeps the wheel on a list that the user has done with.
inline constexpr double REPEAT_TIME = 0.3;
/// px by which the second tap may miss the first; and the least that a wheel's notch scrolls, where a touchpad sends
/// less. Less is too fine for a finger, and more joins what was meant apart.
inline constexpr float FINGER_WIDTH = 40;
/// px from the middle of a pinch at which a turn's speed is judged as a finger's is. More takes tremor for a spin.
inline constexpr float SPIN_RADIUS = 100;
/// s after its last motion at which a touchpad counts as lifted. Less springs back under slow fingers, and more leaves
/// a band stretched.
inline constexpr float TOUCHPAD_PAUSE = 0.15F;
/// s of samples that give a release its speed, and within which two fingers lift together. Less is noisy, and more lags
/// a change of direction.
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
/// The share of that with which it pushes a heavy body, although a light one is in between. Less cannot drag it over a
/// floor, and more crushes the light one.
inline constexpr float LEAST_PUSHING_SHARE = 0.2F;
/// Bodies whose weight it takes on while it ploughs. Fewer stall in a crowd, and more crush it.
inline constexpr int LARGEST_CROWD = 4;
/// px/s below which the crowd is not giving way. Less keeps squeezing it, and more stalls a slow drag.
inline constexpr float SLOWEST_PLOUGHING = 30;
/// px/s against other bodies. Less lags the finger, and more shoots them away.
inline constexpr float FASTEST_PUSH = 4000;
/// Of the speed limits, so that steering never gets a body lost.
inline constexpr float STEERING_SPEED_SHARE = 0.5F;

// ---- Springs and animations

/// The same in radians, or as a share.
inline constexpr float RESTING_ANGLE = 5e-4F;
/// Friction can stall the last crawl of a spring. A body that is still for these steps, within these px, is sent all
/// the way. Sooner or farther cuts a slow spring short, and later lets it fall asleep first.
inline constexpr std::uint32_t STALLED_STEPS = 8;
inline constexpr float STALLED_DISTANCE = 2;
/// px. A body that has fallen farther starts for home from here, since its spring would pass the speed limit.
inline constexpr float FARTHEST_FROM_HOME = 1e5F;

// ---- Scrolling

/// The share of a pull that the rubber band follows at first. Less feels stiff, and more hides the end.
inline constexpr float BAND_GIVE = 0.55F;
/// px/s from which a release turns the page. Less turns it by accident, and more ignores a gentle flick.
inline constexpr float PAGING_SPEED = 125;
/// Of the stretch limit, which itself would take an endless pull.
inline constexpr float MOST_STRETCH = 0.999F;

/// px/s at which a fling covers its last pixel. Less draws frames that show nothing, and more is seen as a jerk.
inline constexpr float FINAL_SPEED = 10;
/// px/s at which a list scrolls under a row that is held at its very edge. Less is tedious, and more overshoots.
inline constexpr float EDGE_SCROLL_SPEED = 1000;
/// px of a wheel's steps that double a zoom. Less overshoots, and more takes many turns.
inline constexpr float WHEEL_DOUBLING = 240;

// ---- Fields

/// px/s² by which the pull of other bodies must change to wake a sleeper. Less lets two groups wake each other in turn,
/// and more leaves one asleep while its neighbour is dragged off.
inline constexpr float WAKING_PULL = 5;
/// A group of bodies pulls as one from beyond its diagonal over this: Barnes and Hut's θ. Less is slower, and more is
/// less exact.
inline constexpr float OPENING_ANGLE = 0.8F;
/// The share of the core radius that a body may move before the groups are formed afresh. Less keeps a graph trembling
/// with the jumps in its pulls, and more is less exact.
inline constexpr float REGROUPING_SHARE = 0.25F;

/// Region monitors that look at every awake body in one tick. More cost time, and fewer report late a body that moves
/// away without having come in.
inline constexpr std::uint32_t MONITORS_IN_A_TURN = 8;

}  // namespace DaliDynamics::Internal
