#pragma once

#include <dali-dynamics/internal/collision/tuning.h>

#include <cstddef>
#include <cstdint>

// The tuning constants of the behaviours. Each entry gives its unit, its reason, and what goes wrong on either side.
namespace DaliDynamics::Internal {

// ---- Fingers

/// How far a tap may wander, in px. A smaller value misses shaky taps, and a larger one takes short drags for taps.
inline constexpr float TOUCH_SLOP = 10;
/// The seconds for which a finger rests in a long press, as on Android and iOS. A tap is shorter.
inline constexpr double LONG_PRESS = 0.5;
/// The seconds within which a second tap, or a wheel's next step, belongs to the previous one, as on Android. A smaller
/// value misses slow double taps, and a larger one keeps the wheel on a list that the user has finished with.
inline constexpr double REPEAT_TIME = 0.3;
/// How far a second tap may land from the first, in px. It is also the smallest step that counts as a wheel's notch,
/// since a touchpad sends smaller steps. A smaller value is too fine for a finger, and a larger one joins separate
/// taps.
inline constexpr float FINGER_WIDTH = 40;
/// The radius, in px, at which a pinch's rotation is converted to a finger's speed, so that the limits on flings apply.
/// A larger value takes tremor for a spin.
inline constexpr float SPIN_RADIUS = 100;
/// The seconds after its last motion at which a touchpad counts as released. A smaller value springs back under slow
/// fingers, and a larger one leaves a rubber band stretched.
inline constexpr float TOUCHPAD_PAUSE = 0.15F;
/// The seconds of samples from which a release's velocity is fitted. Two fingers that lift within this time count as
/// lifting together. A smaller value is noisy, and a larger one lags behind a change of direction.
inline constexpr double FIT_HORIZON = 0.1 + 1e-6;
/// Two samples within this many seconds are merged. A smaller value divides by almost zero, and a larger one drops a
/// fast device's samples.
inline constexpr double SAME_INSTANT = 2e-4;
/// The fewest samples that give a velocity. With fewer it is a guess, and requiring more misses a short flick.
inline constexpr std::size_t FEWEST_SAMPLES = 3;
/// A finger that has not moved for this many seconds has stopped. A smaller value misses throws on slow devices, and a
/// larger one throws an actor that was put down.
inline constexpr double FINGER_PAUSE = 0.04;
/// The range of release speeds, in px/s. A slower release throws nothing. A faster one is a device fault, and is
/// capped.
inline constexpr float SLOWEST_FLING = 50;
inline constexpr float FASTEST_FLING = 8000;
/// Samples at the start of a stroke that are slower than this fraction of its top speed are ignored as tremor. A
/// smaller value slows a flick, and a larger one cuts into the stroke.
inline constexpr float TREMOR_SHARE = 0.15F;

// ---- Steering a body

/// The largest acceleration of a steered body's drive, in px/s². Fifty times the default gravity parts a heap at once,
/// and more squeezes a contact by over a pixel.
inline constexpr float PUSHING_STRENGTH = 5e4F;
/// A steered body pushes with at least this fraction of the mass of its heaviest load, even if a light body is in
/// between. A smaller value cannot slide the heavy body over a floor, and a larger one squashes the light body.
inline constexpr float LEAST_PUSHING_SHARE = 0.2F;
/// The most bodies whose mass a dragged body takes on while it ploughs through a crowd. With fewer it stalls, and with
/// more it squashes the crowd.
inline constexpr int LARGEST_CROWD = 4;
/// The speed, in px/s, below which a crowd counts as not giving way. A smaller value keeps squeezing the crowd, and a
/// larger one stalls a slow drag.
inline constexpr float SLOWEST_PLOUGHING = 30;
/// The top speed, in px/s, of a steered body that pushes others. A smaller value lags behind the finger, and a larger
/// one shoots the other bodies away.
inline constexpr float FASTEST_PUSH = 4000;
/// The fraction of the speed limits that steering may use, so that a steered body is never lost for exceeding them.
inline constexpr float STEERING_SPEED_SHARE = 0.5F;

// ---- Springs and animations

/// The counterpart of UNSEEN_DISTANCE for an angle in radians, and for values such as a scale or an opacity.
inline constexpr float RESTING_ANGLE = 5e-4F;
/// Friction can stall the slow end of a spring. A body that has been still for STALLED_STEPS, within STALLED_DISTANCE
/// px of its target, is sent the rest of the way. Doing so sooner or from farther cuts a slow spring short, and doing
/// so later lets the body fall asleep first.
inline constexpr std::uint32_t STALLED_STEPS = 8;
inline constexpr float STALLED_DISTANCE = 2;
/// A body that is more px from home than this is first teleported to this distance, since its spring would otherwise
/// exceed the speed limit.
inline constexpr float FARTHEST_FROM_HOME = 1e5F;

// ---- Scrolling

/// The fraction of a pull that the rubber band follows at first. Less feels stiff, and more hides the end of the range.
inline constexpr float BAND_GIVE = 0.55F;
/// The speed, in px/s, above which a release turns the page. A smaller value turns pages by accident, and a larger one
/// ignores a gentle flick.
inline constexpr float PAGING_SPEED = 125;
/// The largest fraction of the stretch limit that Unstretch() inverts. The limit itself would take an infinite pull.
inline constexpr float MOST_STRETCH = 0.999F;

/// The speed, in px/s, at which a fling covers its last pixel. A smaller value draws frames that show no change, and a
/// larger one is seen as a jerk.
inline constexpr float FINAL_SPEED = 10;
/// The speed, in px/s, at which a list scrolls while a row is held at its very edge. Slower is tedious, and faster
/// overshoots.
inline constexpr float EDGE_SCROLL_SPEED = 1000;
/// The px of wheel travel that double the zoom. A smaller value overshoots, and a larger one takes many turns.
inline constexpr float WHEEL_DOUBLING = 240;

// ---- Fields

/// How much the pull of other bodies must change to wake a sleeping body, in px/s². A smaller value lets two groups
/// wake each other in turn, and a larger one leaves a body asleep while its neighbour is dragged off.
inline constexpr float WAKING_PULL = 5;
/// Barnes and Hut's θ: a group of bodies pulls as one point from distances beyond its diagonal divided by this. A
/// smaller value is slower, and a larger one is less exact.
inline constexpr float OPENING_ANGLE = 0.8F;
/// The fraction of the core radius that a body may move before the Barnes-Hut groups are formed again. Regrouping makes
/// the pulls jump, so a smaller value keeps a graph trembling. A larger one is less exact.
inline constexpr float REGROUPING_SHARE = 0.25F;

/// About how many region monitors may check every awake body in one tick. More cost time, and fewer delay the report of
/// a body that moves away without ever having entered the region.
inline constexpr std::uint32_t MONITORS_IN_A_TURN = 8;

}  // namespace DaliDynamics::Internal
