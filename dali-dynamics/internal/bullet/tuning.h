#pragma once

#include <dali-dynamics/internal/common/tuning.h>
#include <cstddef>

// The tuning of a world's phases. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

// ---- Broadphase

/// Both the number of bodies of one kind, unable to collide with each other, after which they get their own tree, and
/// the most such trees. Every extra tree is one more for other bodies to search.
inline constexpr std::size_t MOST_CROWDS = 32;

/// A body is overcrowded while MOST_NEIGHBOURS others are near it, and the bodies that cover its centre weigh
/// OVERCROWDED_COVER_WEIGHT in all (2 for a convex body, 1 for any other). The number of pairs grows with the square of
/// these values. Lower values change what a handful of bodies on one spot report, and keep a body out of a heap of
/// hollow shapes.
inline constexpr int MOST_NEIGHBOURS = 64;
inline constexpr int OVERCROWDED_COVER_WEIGHT = 4;
/// How many neighbours a tick may count for the overcrowded bodies that it tries to release. More makes the tick long,
/// and fewer makes release slow.
inline constexpr int OVERCROWDING_WORK_IN_A_TICK = 4096;

// ---- Narrowphase

/// The fewest pairs that are worth handing to another thread. Fewer cost more to hand over than to do, and more leave a
/// middling scene to one thread.
inline constexpr std::size_t LEAST_PAIRS_IN_A_CHUNK = 100;

/// How far a pair may travel on its old manifolds, as a share of the thinner body's inner radius. Less costs time in a
/// calm pile, and more lets a rolling body wobble.
inline constexpr float REUSE_SHARE_OF_SIZE = 0.02F;
/// Far from the origin, a pair may travel this share of its coordinates on its old manifolds. Less lets rounding errors
/// in the coordinates shake the bodies awake.
inline constexpr float REUSE_SHARE_OF_COORDINATE = 1e-5F;
/// px beyond the speculative distance in which parts are looked for, so that a pair that finds none can skip its tests
/// for a while. More finds parts that never matter.
inline constexpr float SEARCH_SLACK = 2;
/// The most iterations in which a rotating body is followed past a sensor. Fewer let a long blade skip a small sensor.
inline constexpr float MOST_TURNING_STEPS = 128;

// ---- Overlap recovery and continuous collision

/// A deep overlap loses this share of itself each second, where that is faster than DEPENETRATION_SPEED. Slower
/// lags a growing body, and faster looks like a jump.
inline constexpr float DEPENETRATION_RATE = 12;
/// Seconds for which overlapping bodies are shifted whether or not they make progress. Less leaves a slowly separating
/// crowd in overlap, and more keeps a crowd without room awake.
inline constexpr float LONGEST_DEPENETRATION = 2;
/// Seconds, at the start of LONGEST_DEPENETRATION, in which bodies try only their shortest ways out. Less topples a
/// stack that could rise, and more builds towers.
inline constexpr float STRAIGHT_DEPENETRATION = 0.2F;
/// After LONGEST_DEPENETRATION, a step's shifts must reduce an island's squared overlaps to below this share. Less
/// gives up on a large crowd, and more goes on shaking a jammed one.
inline constexpr float LEAST_PROGRESS = 0.95F;
/// Sweeps over the contacts, each of which carries a shift one body farther through a crowd.
inline constexpr int DEPENETRATION_PASSES = 8;
/// The most searches that a buried body makes for its way out, each four times as far as the last. Fewer leave it deep
/// in a large shape.
inline constexpr int WAY_OUT_WIDENINGS = 4;
/// A way through other bodies must be this many times shorter. Less drops a body through a thin floor, and more sends
/// it along a row of tiles.
inline constexpr float CROSSING_PENALTY = 4;
/// The budget, in pairs of parts, for one step's searches for ways out of deep overlaps. It applies once to static and
/// kinematic bodies, and again to dynamic ones. More makes a frame long, and less leaves shapes to their parts' own
/// contacts. The next two values make a search's cost reflect its time: the least cost, and a factor for two dynamic
/// bodies of several parts.
inline constexpr std::size_t MOST_PARTS_ON_WAYS_OUT = 4096;
inline constexpr std::size_t CHEAPEST_WAY_OUT = 64;
inline constexpr std::size_t LOOSE_PARTS_COST = 8;

// ---- Settling. Its times count from the end of the settle time.

/// 1/s³: the damping is this value times the square of the time. Stronger is seen as a brake, and weaker misses the
/// time in which guarantee S5 says that a scene comes to rest.
inline constexpr float SETTLING_DAMPING = 9;

/// s/s³: an island is not slowed if its own acceleration would rebuild its speed within this value times the cube of
/// the time. Less makes it creep to its rest, and more lets an orbit last.
inline constexpr float SETTLING_PATIENCE = 0.045F;

/// Seconds: the lower limit of that allowance, for an island that runs straight downhill. Less slows a ball on a slope,
/// and more lets a swing run on into a sudden stop.
inline constexpr float DOWNHILL_PATIENCE = 2;

/// Seconds for which the bodies of many-body fields are spared while they gain speed. Their pulls are approximate, and
/// the errors would keep a large graph shifting for minutes. Less stops a small graph before it has unfolded.
inline constexpr float LONGEST_SWARMING = 30;

// ---- Assertions

/// A test build validates a world of this many bodies or more only once in TICKS_BETWEEN_VALIDATIONS. More often makes
/// a test's cost depend on its sleeping bodies, and less often lets a fault travel far from its cause.
inline constexpr std::size_t MOST_BODIES_ALWAYS_VALIDATED = 512;
inline constexpr unsigned TICKS_BETWEEN_VALIDATIONS = 64;

// ---- A stock world, where Bullet's defaults, which are in metres, will not do

/// Pairs for which Bullet's pools reserve memory from the start. Fewer go to the heap sooner, and more cost 1 KB each.
inline constexpr int STOCK_POOLED_PAIRS = 1024;
/// px/s below which nothing bounces. Less keeps resting bodies hopping for ever, and more drops bounces that are seen.
inline constexpr float STOCK_SLOWEST_BOUNCE = 80;
/// Passes of Bullet's solver over each of our joints. With its usual 10 a chain stretches, and more only cost time.
inline constexpr int STOCK_JOINT_ITERATIONS = 40;
/// The radius of the ball that Bullet's continuous collision sweeps, as a share of the body's inner radius. At 1 the
/// ball catches on the floor that the body rolls on. With less, the body sinks deeper before it stops.
inline constexpr float STOCK_SWEPT_SHARE = 0.8F;

}  // namespace DaliDynamics::Internal
