#pragma once

#include <dali-dynamics/internal/common/tuning.h>
#include <cstddef>

// The tuning of a world's phases. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

// ---- Broadphase

/// Bodies of one kind that refuse each other get a tree of their own after this many, and this many kinds at most.
/// Each tree is searched by all.
inline constexpr std::size_t MOST_CROWDS = 32;

/// A body is in a crush while this many others are near it, and its centre lies in half that many. More cost their
/// square in pairs. Fewer change what a handful on one spot report, and keep a body out of a heap of hollow shapes.
inline constexpr int MOST_NEIGHBOURS = 64;
inline constexpr int MOST_ON_A_SPOT = 4;
/// Neighbours that a tick counts, for the bodies that it tries to let out. More make it long, and fewer are slow.
inline constexpr int OVERCROWDING_WORK_IN_A_TICK = 4096;

// ---- Narrowphase

/// The fewest pairs that are worth handing to another thread. Fewer cost more to hand over than to do, and more leave a
/// middling scene to one thread.
inline constexpr std::size_t LEAST_PAIRS_IN_A_CHUNK = 100;

/// The share of the thinner body that a pair may travel on its old manifolds. Less costs time in a calm pile,
/// and more lets a rolling body wobble.
inline constexpr float REUSE_SHARE_OF_SIZE = 0.02F;
/// Far from the origin it may go this share of its coordinates. Less lets their rounding shake it awake.
inline constexpr float REUSE_SHARE_OF_COORDINATE = 1e-5F;
/// px beyond the speculative distance in which parts are looked for, so that a pair that finds none can be left alone
/// for a while. More finds parts that never matter.
inline constexpr float SEARCH_SLACK = 2;
/// Steps in which a turning body is followed past a sensor. Fewer let a long blade skip a small one.
inline constexpr float MOST_TURNING_STEPS = 128;

// ---- Overlap recovery and continuous collision

/// A deep overlap loses this share of itself each second, where that is faster than DEPENETRATION_SPEED. Slower
/// lags a growing body, and faster looks like a jump.
inline constexpr float DEPENETRATION_RATE = 12;
/// s for which a crowd is shifted whatever comes of it. Less leaves a slow one in overlap, and more keeps one without
/// room awake.
inline constexpr float LONGEST_DEPENETRATION = 2;
/// s of that in which bodies only try their shortest ways. Less topples a stack that could rise, and more builds
/// towers.
inline constexpr float STRAIGHT_DEPENETRATION = 0.2F;
/// After that, the share of its squared overlaps that a step's shifts must get below. Less gives up on a large crowd,
/// and more goes on shaking a jammed one.
inline constexpr float LEAST_PROGRESS = 0.95F;
/// Sweeps over the contacts, each of which carries a shift one body farther through a crowd.
inline constexpr int DEPENETRATION_PASSES = 8;
/// A buried body looks four times as far for its way out, this many times. Fewer leave it deep in a large shape.
inline constexpr int WAY_OUT_WIDENINGS = 4;
/// A way through other bodies must be this many times shorter. Less drops a body through a thin floor, and more sends
/// it along a row of tiles.
inline constexpr float CROSSING_PENALTY = 4;
/// Pairs of parts that a step's searches for ways out may weigh, out of static bodies and again out of dynamic ones.
/// More makes a frame long, and less leaves shapes to their parts' own contacts. The others price a search by its time.
inline constexpr std::size_t MOST_PARTS_ON_WAYS_OUT = 4096;
inline constexpr std::size_t CHEAPEST_WAY_OUT = 64;
inline constexpr std::size_t LOOSE_PARTS_COST = 8;

// ---- Settling. Its times count from the end of the settle time.

/// 1/s³: the damping is this times the square of the time. Stronger is seen as a brake, and weaker misses S5.
inline constexpr float SETTLING_DAMPING = 9;

/// s/s³: an island keeps the speed that its own acceleration would give it in this times the cube of the time. Less
/// makes it creep to its rest, and more lets an orbit last.
inline constexpr float SETTLING_PATIENCE = 0.045F;

/// s, the least for what runs straight downhill. Less slows a ball on a slope, and more lets a swing run on into a
/// sudden stop.
inline constexpr float DOWNHILL_PATIENCE = 2;

/// s for which the bodies of many-body fields are spared. Their pulls are approximate, and the errors would keep a
/// large graph shifting for minutes. Less stops a small one before it has unfolded.
inline constexpr float LONGEST_SWARMING = 30;

// ---- Assertions

/// A test build checks a larger world only once in that many ticks. More often makes a test's cost depend on its
/// sleepers, and less often lets a fault travel far from its cause.
inline constexpr std::size_t MOST_BODIES_ALWAYS_VALIDATED = 512;
inline constexpr unsigned TICKS_BETWEEN_VALIDATIONS = 64;

// ---- A stock world, where Bullet's defaults, which are in metres, will not do

/// Pairs for which Bullet keeps room from the start. Fewer go to the heap sooner, and more cost 1 KB each.
inline constexpr int STOCK_POOLED_PAIRS = 1024;
/// px/s below which nothing bounces. Less keeps resting bodies hopping for ever, and more drops bounces that are seen.
inline constexpr float STOCK_SLOWEST_BOUNCE = 80;
/// Passes of Bullet's solver over each of our joints. With its usual 10 a chain stretches, and more only cost time.
inline constexpr int STOCK_JOINT_ITERATIONS = 40;
/// Of a body's inner radius: the ball that Bullet sweeps. At 1 it catches on the floor that the body rolls on, and less
/// sinks deeper before it stops.
inline constexpr float STOCK_SWEPT_SHARE = 0.8F;

}  // namespace DaliDynamics::Internal
