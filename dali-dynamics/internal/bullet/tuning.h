#pragma once

#include <cstddef>

// The tuning of a world's phases. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

// ---- Broadphase

/// Bodies of one kind that refuse each other get a tree of their own after this many. Each tree is searched by all.
inline constexpr int ARRIVALS_FOR_A_CROWD = 32;
inline constexpr std::size_t MOST_CROWDS = 32;
/// Kinds whose arrivals are counted. A program that gives each body a filter of its own must not fill memory.
inline constexpr std::size_t MOST_KINDS_COUNTED = 256;

/// A body that is put on this many others is in a crush, until it lies on fewer than that. More costs their square in
/// pairs. Fewer changes what a handful on one spot report, and keeps a body out of a heap of hollow shapes.
inline constexpr int MOST_ON_A_SPOT = 64;
inline constexpr int FEWEST_ON_A_SPOT = 4;
/// Bodies in a crush that a tick looks at. More makes it long, and fewer is slow to let them out.
inline constexpr std::size_t CRUSHED_TRIED_IN_A_TICK = 1024;

// ---- Narrowphase

/// The fewest pairs that are worth handing to another thread. Fewer cost more to hand over than to do, and more leave a
/// middling scene to one thread.
inline constexpr std::size_t LEAST_PAIRS_IN_A_CHUNK = 100;

/// px, and the share of the thinner body, that a pair may travel on its old manifolds. Less costs time in a calm pile,
/// and more lets a rolling body wobble.
inline constexpr float MOST_REUSE = 0.25F;
inline constexpr float REUSE_SHARE_OF_SIZE = 0.02F;
/// px of that in which its rims turn. More acts so late that it feeds a rocking body.
inline constexpr float MOST_TURNING_REUSE = 0.04F;
/// Far from the origin it may go this share of its coordinates. Less lets their rounding shake it awake.
inline constexpr float REUSE_SHARE_OF_COORDINATE = 1e-5F;
/// px beyond the speculative distance in which parts are looked for, so that a pair that finds none can be left alone
/// for a while. More finds parts that never matter.
inline constexpr float SEARCH_SLACK = 2;
/// Steps in which a turning body is followed past a sensor. Fewer let a long blade skip a small one.
inline constexpr float MOST_TURNING_STEPS = 128;
/// px. A part that stands out by less lies flush. Less catches on rounding, and more sinks through a real step.
inline constexpr float FLUSH_EDGE = 0.1F;
/// The cosine within which two of Bullet's contact points share a normal. Less bends a valley's two sides into one.
inline constexpr float SAME_NORMAL = 0.9995F;
/// px/s. A touch that closes faster is about to be a hit, and one that is slower was set down.
inline constexpr float SLOWEST_CLOSING = 1;
/// px to which queries place a hit. Less takes more steps, and a float cannot hold it far from the origin.
inline constexpr float CAST_TOLERANCE = 0.005F;

// ---- Overlap recovery and continuous collision

/// px. A smaller initial penetration is left to the solver, whose push is then too weak to see.
inline constexpr float SLIGHTEST_PENETRATION = 0.004F;
/// px of play that the solver leaves a pair in such an overlap. With less, rounding wedges a row that is too long
/// between its walls, and more is seen as a sag.
inline constexpr float SLACK_PLAY = 0.02F;
/// px by which two bodies in an overlap are moved aside if they are dead in line. Less is lost in rounding, and more is
/// seen.
inline constexpr float TIE_NUDGE = 0.002F;
/// An initial penetration goes at this many px/s, or this share of itself each second where that is faster. Slower
/// lags a growing body, and faster looks like a jump.
inline constexpr float SLOWEST_DEPENETRATION = 300;
inline constexpr float DEPENETRATION_RATE = 12;
/// s for which a crowd is shifted whatever comes of it. Less leaves a slow one in overlap, and more keeps one without
/// room awake.
inline constexpr float LONGEST_DEPENETRATION = 2;
/// After that, the share of its squared overlaps that a step's shifts must get below. Less gives up on a large crowd,
/// and more goes on shaking a jammed one.
inline constexpr float LEAST_PROGRESS = 0.95F;
/// Between the tries of a crowd that has failed in that. Fewer cost a jammed pile time, and more let it fall asleep
/// first.
inline constexpr std::uint32_t TICKS_BETWEEN_TRIES = 16;
/// Sweeps over the contacts, each of which carries a shift one body farther through a crowd.
inline constexpr int DEPENETRATION_PASSES = 8;
/// px of overlap from which a body's way out is looked for among all parts together. Less searches under a heavy load,
/// and more leaves a small body inside.
inline constexpr float DEEP_OVERLAP = 1.5F;
/// Times its depth that a body may go to get out. Less leaves it in a narrow wedge, and more throws it out of a slot
/// that it has outgrown. A buried one looks four times as far, that many times.
inline constexpr float LONGEST_WAY_OUT = 8;
inline constexpr int WAY_OUT_WIDENINGS = 4;
/// A way through other bodies must be this many times shorter. Less drops a body through a thin floor, and more sends
/// it along a row of tiles.
inline constexpr float CROSSING_PENALTY = 4;
/// Pairs of parts that a step's searches for ways out may weigh, out of static bodies and again out of dynamic ones.
/// More makes a frame long, and less leaves shapes to their parts' own contacts. The others price a search by its time.
inline constexpr std::size_t MOST_PARTS_ON_WAYS_OUT = 4096;
inline constexpr std::size_t CHEAPEST_WAY_OUT = 64;
inline constexpr std::size_t LOOSE_PARTS_COST = 8;
/// The cosine within which a move runs along a surface. Less drags a neighbour along, and more moves into it.
inline constexpr float GRAZING_COSINE = 0.02F;
/// px that a load may press a body into a static one. Less fights the solver's softness, and more is seen.
inline constexpr float DEEPEST_SQUEEZE = 1;
/// Sweeps that bring a body out of a corner. Fewer leave it in an acute one.
inline constexpr int SQUEEZE_PASSES = 4;
/// px to which a sweep places a time of impact. More lets the body stop short of touching.
inline constexpr float IMPACT_TOLERANCE = 0.05F;

// ---- Sleep

/// s of stillness. Less stops a swing at its turning point, and more breaks S1.
inline constexpr float TIME_TO_SLEEP = 0.5F;
/// s of getting nowhere, at any speed. Less stops a slow swing, and more draws frames that show nothing.
inline constexpr float TIME_TO_STAY = 1;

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
