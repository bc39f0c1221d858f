#pragma once

#include <dali-dynamics/internal/common/tuning.h>
#include <cstddef>
#include <cstdint>

// The solver's tuning. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

// ---- Boxes

/// The margin in px between a moving body and its broadphase proxy's box, and the largest share of the body's outer
/// radius that the margin may be. Less moves the proxy more often, and more makes idle pairs, especially in 3D.
inline constexpr float PLANAR_BOX_SLACK = 10;
inline constexpr float SPATIAL_BOX_SLACK = 4;
inline constexpr float BOX_SLACK_SHARE = 0.25F;

/// The box also covers this many steps of motion, up to that many px. The trade is the same.
inline constexpr float STEPS_AHEAD = 8;
inline constexpr float FARTHEST_AHEAD = 30;

// ---- Islands

/// An island that has lost a contact or joint is split after one tick for each of this many bodies, and at the latest
/// after TICKS_BETWEEN_TRIES. Sooner costs a large pile time, and later keeps a body awake that has left the island.
inline constexpr std::uint32_t BODIES_SPLIT_IN_A_TICK = 32;

// ---- Softness, after Catto's soft step (Solver2D, 2024)

/// A constraint is a spring whose frequency is this share of the sub-step rate. Higher jitters, and lower sags.
inline constexpr float STIFFNESS_SHARE = 0.25F;
/// Of critical damping. Lower lets a pile wobble, and higher is slow to undo an overlap and to calm a large stack.
inline constexpr float CONTACT_DAMPING_RATIO = 5;
/// The same for joints, whose errors are seen sooner than a contact's.
inline constexpr float JOINT_DAMPING_RATIO = 2;

// ---- Sub-steps

/// The sub-steps that every island gets. Fewer cannot hold a pyramid, and each extra one costs time in all scenes.
inline constexpr int FEWEST_SUB_STEPS = 4;
/// Each tier of islands has twice the sub-steps of the one before. Only tall columns get the tiers above
/// HIGHEST_ORDINARY_TIER. With fewer tiers such columns buckle, and with more, rounding errors dominate.
inline constexpr std::size_t TIER_COUNT = 7;
inline constexpr std::size_t HIGHEST_ORDINARY_TIER = 4;

/// A small island's budget for a step: its sub-steps times its contacts and joints. Less softens medium-sized islands,
/// and more makes them slow.
inline constexpr std::uint32_t WORK_FOR_AN_ISLAND = 1024;
/// px by which a contact of a small island, or a joint of a slack linkage, may yield under its load. More is visible,
/// and less costs sub-steps.
inline constexpr float DEEPEST_SAG = 0.2F;

/// A column is made this many times as stiff as it must be to stand. Less lets it sway, and more costs sub-steps.
inline constexpr float BUCKLING_MARGIN = 3;

/// The share of its required stiffness, or of its extra inertia, that a body keeps from one step to the next. Less
/// drops a column that a knock has unloaded for a moment, and more keeps paying for a column long after it has fallen.
inline constexpr float KEPT_STIFFNESS = 0.9F;

/// An island drops a tier once it needs less than this share of the lower tier's stiffness. Nearer to 1 lets it switch
/// back and forth.
inline constexpr float KEPT_TIER_SHARE = 0.7F;

/// s. The sub-step to aim for in an island with a soft body. Longer lets soft bodies stretch, and with shorter,
/// rounding errors dominate.
inline constexpr float SOFT_SUB_STEP = 1.0F / 960;

// ---- Threads

/// The fewest bodies, and batches of contacts, that are worth handing to another thread. Fewer cost more to hand over
/// than to do, and more leave a middling scene to one thread.
inline constexpr std::size_t LEAST_BODIES_IN_A_CHUNK = 400;
inline constexpr std::size_t LEAST_BODIES_IN_A_SHORT_CHUNK = 4000;  // of a pass that only adds vectors
inline constexpr std::size_t LEAST_BATCHES_IN_A_CHUNK = 64;

// ---- Joints

/// The top speed in px/s at which a joint's position error is corrected. Slower lets a whipped chain come apart, and
/// faster throws its links about.
inline constexpr float FASTEST_JOINT_PULL = 3000;
/// The same for a joint's angle, in rad/s.
inline constexpr float FASTEST_JOINT_TURN = 30;
/// px. A joint with a larger position error counts as torn. Less mistakes a heavy load for a tear, and damps it.
inline constexpr float TORN_OPENING = 8;
/// 1/s at which a torn joint's bodies lose the speed that closing it leaks. Lower lets a chain blow up.
inline constexpr float TORN_JOINT_DAMPING = 60;
/// Radians in a sub-step. A joint that rotates less than the first keeps its energy, and one that rotates more than the
/// second is damped as by an implicit step. Lower values slow a fast wheel, and higher ones let the tip of a whip blow
/// up.
inline constexpr float FASTEST_LOSSLESS_TURN = 0.15F;
inline constexpr float SLOWEST_DAMPED_TURN = 0.4F;
/// The limit on (angular frequency × sub-step)² at which tension may make a link oscillate. At 4 the link blows up, and
/// a margin is needed because the load may grow within a step. Less makes links sluggish, and ropes slow.
inline constexpr float MOST_LINK_RINGING = 0.5F;
/// Bounds on extra inertia, in multiples of the link's own. Without the first it would never decay to zero, and above
/// the second it overflows.
inline constexpr float LEAST_EXTRA_INERTIA = 0.01F;
inline constexpr float MOST_EXTRA_INERTIA = 1e9F;
/// A linkage that weighs up to this many times its lightest body can be left to Gauss-Seidel sweeps, which take half
/// the time of the exact solve. More lets it stretch by over a percent.
inline constexpr float HEAVIEST_SWEPT_LINKAGE = 16;
/// A light linkage of up to this many joints is factored while it swings freely, so that it keeps its energy. A longer
/// one is a chain, which should die down. More welds than this make a beam, which sweeps would let sag.
inline constexpr std::size_t MOST_JOINTS_OF_A_PENDULUM = 5;
/// Multiplications that factoring a linkage may take, and more for each of its rows. Fewer leave a rag doll to the
/// sweeps, and more make a net slow.
inline constexpr std::size_t FACTORING_FOR_ANY_LINKAGE = 20000;
inline constexpr std::size_t FACTORING_FOR_EACH_ROW = 300;
/// The least compliance of an exactly solved row, as a share of its inverse effective mass. Less is lost in rounding,
/// and more lets light links stretch under a heavy load.
inline constexpr float LEAST_COMPLIANCE_SHARE = 4e-6F;
/// How many times in a pass a linkage may release the limits that would pull, and solve again. Fewer leave a rope
/// ladder slack, and each round costs a factoring.
inline constexpr int MOST_LIMIT_ROUNDS = 4;
/// Sweeps in each pass over a constraint that user code added. Its rows are not solved as a block, so a single sweep
/// leaves it slack.
inline constexpr int PROGRAM_SWEEPS = 4;

// ---- Impacts

/// The share by which rounding may raise the energy in an impact, or in a step of a linkage that nothing drives. Less
/// rejects valid impacts and drains a pendulum, and more lets energy build up in a tangle.
inline constexpr float MOST_ENERGY_GAIN = 0.01F;
/// px/s from which a flat landing is taken as one impact. Higher lets boxes skid, and lower only costs time.
inline constexpr float SLOWEST_LANDING = 30;
/// How many jointed bodies share an impact with each struck body. More makes every touch of a chain cost time in
/// proportion to its length.
inline constexpr std::size_t MOST_JOINTED_FOLLOWERS = 8;
/// Impacts in a dense pile never quite end, so they are capped. In a sub-step a body takes the first number, plus the
/// second divided among the scene's contacts. Further impacts are absorbed without a bounce.
inline constexpr std::size_t HITS_FOR_EACH_BODY = 4;
inline constexpr std::size_t HITS_FOR_ANY_SCENE = 20000;
/// In a large island, a body with more neighbours than this takes only one impact in a sub-step. Fewer stop a knock in
/// a long row of balls, and more only add rattling that nobody sees.
inline constexpr std::uint32_t MOST_LINKS_TO_RATTLE = 3;

// ---- Stillness

/// A free body that gains more than this many px/s in a step counts as falling. Less mistakes the rounding error of
/// balanced forces for a fall.
inline constexpr float FAINTEST_FALL = 1e-4F;

/// A body whose contacts and joints carry more than this share of its weight is not in free flight. More mistakes a
/// hanging body for a falling one, and less a falling chain for a hanging one.
inline constexpr float LEAST_SUPPORT = 0.01F;

/// A body counts as gathering speed if its speed grows by the first share in a second, and is above the second, in
/// px/s. More lets a box sleep on its corner, and less mistakes the rounding in a pile for the start of a motion.
inline constexpr float SLOWEST_GROWTH = 0.5F;
inline constexpr float FAINTEST_START = 0.01F;

}  // namespace DaliDynamics::Internal
