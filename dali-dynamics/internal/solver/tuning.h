#pragma once

#include <dali-dynamics/internal/common/tuning.h>
#include <cstddef>
#include <cstdint>

// The solver's tuning. Each entry gives its unit, its reason, and what goes wrong on either side of it.
namespace DaliDynamics::Internal {

// ---- Boxes

/// px around a moving body in its proxy's box, and the most for its outer radius. Less moves the proxy more often, and
/// more makes idle pairs, of which there are more in space.
inline constexpr float PLANAR_BOX_SLACK = 10;
inline constexpr float SPATIAL_BOX_SLACK = 4;
inline constexpr float BOX_SLACK_SHARE = 0.25F;

/// The box also covers this many steps of motion, up to that many px. The trade is the same.
inline constexpr float STEPS_AHEAD = 8;
inline constexpr float FARTHEST_AHEAD = 30;

// ---- Islands

/// An island that has lost a link is split after one tick for each of this many bodies, and at the latest with the
/// next try. Sooner costs a large pile time, and later keeps a body that has left it awake.
inline constexpr std::uint32_t BODIES_SPLIT_IN_A_TICK = 32;

// ---- Softness, after Catto's soft step (Solver2D, 2024)

/// A constraint is a spring that rings at this share of the rate of sub-steps. Higher jitters, and lower sags.
inline constexpr float STIFFNESS_SHARE = 0.25F;
/// Of critical damping. Lower lets a pile wobble, and higher is slow to undo an overlap and to calm a large stack.
inline constexpr float CONTACT_DAMPING_RATIO = 5;
/// The same for joints, whose errors are seen sooner than a contact's.
inline constexpr float JOINT_DAMPING_RATIO = 2;

// ---- Sub-steps

/// Sub-steps of every island. Fewer cannot hold a pyramid, and each costs all scenes time.
inline constexpr int FEWEST_SUB_STEPS = 4;
/// Each tier of islands has twice the sub-steps of the one before. Only tall columns get those above the ordinary ones.
/// With fewer they buckle, and more drown in rounding.
inline constexpr std::size_t TIER_COUNT = 7;
inline constexpr std::size_t HIGHEST_ORDINARY_TIER = 4;

/// Sub-steps times contacts and joints. Less softens middling islands, and more makes them slow.
inline constexpr std::uint32_t WORK_FOR_AN_ISLAND = 1024;
/// px that a contact of a small island may give under its load, and a slack linkage at a joint. More is seen, and
/// less costs sub-steps.
inline constexpr float DEEPEST_SAG = 0.2F;

/// A column is made this many times as stiff as it must be to stand. Less lets it sway, and more costs sub-steps.
inline constexpr float BUCKLING_MARGIN = 3;

/// The share of its need for stiffness, or for a extraInertia, that a body still has after a step. Less drops a column
/// that a knock has unloaded for a moment, and more pays for it long after it has fallen.
inline constexpr float KEPT_STIFFNESS = 0.9F;

/// An island leaves its tier once it needs less than this share of the next lower one. Nearer to 1 lets it go to and
/// fro.
inline constexpr float KEPT_TIER_SHARE = 0.7F;

/// s. Longer sub-steps let soft bodies stretch, and shorter ones drown in rounding.
inline constexpr float SOFT_SUB_STEP = 1.0F / 960;

// ---- Threads

/// The fewest bodies, and batches of contacts, that are worth handing to another thread. Fewer cost more to hand over
/// than to do, and more leave a middling scene to one thread.
inline constexpr std::size_t LEAST_BODIES_IN_A_CHUNK = 400;
inline constexpr std::size_t LEAST_BODIES_IN_A_SHORT_CHUNK = 4000;  // of a pass that only adds vectors
inline constexpr std::size_t LEAST_BATCHES_IN_A_CHUNK = 64;

// ---- Joints

/// px/s at which a joint closes. Slower lets a whipped chain part, and faster throws its links about.
inline constexpr float FASTEST_JOINT_PULL = 3000;
/// rad/s at which a joint's angle is put right, for the same reasons.
inline constexpr float FASTEST_JOINT_TURN = 30;
/// px. A joint that is open by more is torn. Less takes a heavy load for a tear, and damps it.
inline constexpr float TORN_OPENING = 8;
/// 1/s at which a torn joint's bodies lose the speed that closing it leaks. Lower lets a chain blow up.
inline constexpr float TORN_JOINT_DAMPING = 60;
/// Radians in a sub-step. A joint that turns less keeps its energy, and from the second on it damps as an implicit step
/// does. Lower ones slow a fast wheel, and higher ones let the tip of a whip blow up.
inline constexpr float FASTEST_LOSSLESS_TURN = 0.15F;
inline constexpr float SLOWEST_DAMPED_TURN = 0.4F;
/// Squared radians in a sub-step at which tension may swing a link to and fro. At 4 it blows up, and the load may grow
/// within a step. Less makes links sluggish, and ropes slow.
inline constexpr float MOST_LINK_RINGING = 0.5F;
/// In the link's own inertias. A lighter one would never be gone, and a heavier one overflows.
inline constexpr float LEAST_EXTRA_INERTIA = 0.01F;
inline constexpr float MOST_EXTRA_INERTIA = 1e9F;
/// A linkage that weighs up to this many times its lightest body can be left to sweeps, which take half the time. More
/// lets it stretch by over a percent.
inline constexpr float HEAVIEST_SWEPT_LINKAGE = 16;
/// A light linkage of up to this many joints is factored while it swings freely, so that it keeps its energy. A longer
/// one is a chain, which should die down. More welds than this make a beam, which sweeps would let sag.
inline constexpr std::size_t MOST_JOINTS_OF_A_PENDULUM = 5;
/// Multiplications that factoring a linkage may take, and more for each of its rows. Fewer leave a rag doll to the
/// sweeps, and more make a net slow.
inline constexpr std::size_t FACTORING_FOR_ANY_LINKAGE = 20000;
inline constexpr std::size_t FACTORING_FOR_EACH_ROW = 300;
/// Of a row's inverse effective mass. Less drowns in rounding, and more lets light links stretch under a heavy load.
inline constexpr float LEAST_COMPLIANCE_SHARE = 4e-6F;
/// Times in a pass that a linkage lets go of the limits that would pull. Fewer leave a rope ladder slack, and each
/// costs a factoring.
inline constexpr int MOST_LIMIT_ROUNDS = 4;
/// Sweeps over a program's own constraint in each pass. Its rows are not solved as a block, so one leaves it slack.
inline constexpr int PROGRAM_SWEEPS = 4;

// ---- Impacts

/// The share of their energy that rounding may add to an impact, or to a step of a linkage that nothing drives. Less
/// undoes sound impacts and drains a pendulum, and more lets a tangle build up.
inline constexpr float MOST_ENERGY_GAIN = 0.01F;
/// px/s from which a flat landing is taken as one impact. Higher lets boxes skid, and lower only costs time.
inline constexpr float SLOWEST_LANDING = 30;
/// Jointed bodies that take an impact with each struck one. More makes every touch of a chain cost its length.
inline constexpr std::size_t MOST_JOINTED_FOLLOWERS = 8;
/// Impacts in a dense pile never quite end. A body takes this many in a sub-step, and more in a scene with few
/// contacts, which share that many. What is left is absorbed.
inline constexpr std::size_t HITS_FOR_EACH_BODY = 4;
inline constexpr std::size_t HITS_FOR_ANY_SCENE = 20000;
/// A body in a large island that has more neighbours than this takes only one. Fewer stop a knock in a long row of
/// balls, and more only rattle unseen.
inline constexpr std::uint32_t MOST_LINKS_TO_RATTLE = 3;

// ---- Stillness

/// px/s gained in a step, from which a free body is falling. Less takes the rounding of balanced forces for a fall.
inline constexpr float FAINTEST_FALL = 1e-4F;

/// Of its weight: a body whose contacts and joints carry more is not in free flight. More takes a hanging body for a
/// falling one, and less a falling chain for a hanging one.
inline constexpr float LEAST_SUPPORT = 0.01F;

/// A body gathers speed if that grows by this share in a second, and is above that many px/s. More lets a box sleep on
/// its corner, and less takes the rounding in a pile for a start.
inline constexpr float SLOWEST_GROWTH = 0.5F;
inline constexpr float FAINTEST_START = 0.01F;

}  // namespace DaliDynamics::Internal
