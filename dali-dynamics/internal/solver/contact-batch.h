#pragma once

#include <dali-dynamics/internal/solver/space-motions.h>

#include <variant>

namespace DaliDynamics::Internal {

/// Names a contact, which is where two convex parts meet, for as long as it has a lane.
enum class ContactIndex : std::uint32_t { NONE = 0xFFFFFFFF };

enum ContactFlag : std::uint32_t {
  FIRST_POINT = 1,               // the first point exists; the next three bits are for the other points
  ANY_POINT = 15 * FIRST_POINT,  //
  FIRST_IDLE_POINT = 1U << 4U,   // the first point is not solved; likewise followed by three bits
  FLIPPED = 1U << 8U,            // the lane's A is its pair's B
  LEADS_PAIR = 1U << 9U,         // it is the first contact of its pair
  DIRECT = 1U << 10U,            // the SIMD narrowphase finds its points: see HaveDirectRoutine()
  TOUCHING = 1U << 11U,          // as of the last test for touching
  SUPPRESSED = 1U << 12U,        // left out of this step
  PUSHED = 1U << 13U,            // in this step
  HIT = 1U << 14U,               // it bounced in this step
  LAGGING = 1U << 15U,           // its next points must be found at the step's start, not midway through it
  CONVEYS = 1U << 16U,           // a surface velocity acts in it
  GRIPS = 1U << 17U,             // in this step, friction also undoes the slip of earlier steps: see Grips
};

template <typename Space, typename T>
using OnlyInSpace = std::conditional_t<Space::IS_PLANAR, std::monostate, T>;

/// Eight contacts as a structure of arrays. Each contact occupies one SIMD lane, which is the same element of every
/// field, and stays in a lane from step to step, with its forces. If one of a contact's bodies is not dynamic, it is A.
template <typename Space>
struct ContactBatch {
  using Linear = Vec<FloatLanes, Space::LINEAR>;

  struct Point {
    Linear onA;  // from A's centre of mass, along the world's axes
    Linear onB;
    FloatLanes separation;
    FloatLanes force;  // at the end of the last step, for warm starting
  };

  IntLanes contact;
  IntLanes bodyA;
  IntLanes bodyB;
  IntLanes flags;

  FloatLanes friction;
  FloatLanes elasticity;
  FloatLanes rollingLever;  // px: the most torque against rolling, for a unit of normal force

  // These are as in a Manifold.
  FloatLanes slack;
  FloatLanes startSeparation;
  FloatLanes impulse;
  FloatLanes tickImpulse;
  FloatLanes hitSpeed;

  FloatLanes leeway;  // px that its bodies may still travel before its points are found again
  Linear normal;
  Linear frictionForce;
  Vec<FloatLanes, Space::ANGULAR> rollingTorque;
  [[no_unique_address]] OnlyInSpace<Space, FloatLanes> twistForce;
  Point points[Space::MOST_POINTS];
};

/// A batch, as one step sees it.
template <typename Space>
struct PlannedBatch {
  PlannedBatch(ContactBatch<Space>& contacts, std::size_t lanes, std::size_t mostPoints, std::size_t stageNumber,
               bool isFixed)
      : batch(&contacts),
        count(static_cast<std::uint8_t>(lanes)),
        points(static_cast<std::uint8_t>(mostPoints)),
        stage(static_cast<std::uint8_t>(stageNumber)),
        fixed(isFixed) {}

  ContactBatch<Space>* batch;
  std::uint8_t count;   // the number of lanes in use, which come first
  std::uint8_t points;  // the most points that a lane can have
  std::uint8_t stage;   // batches of one stage share no dynamic body
  bool fixed;           // body A is not dynamic in any lane

  std::uint8_t tested = 0;  // how many lanes the SIMD narrowphase handled

  // The kernels' results, as masks with a bit for each lane. Each comment describes a lane whose bit is set.
  std::uint8_t stale = 0;     // its points must be found again, one pair at a time
  std::uint8_t distant = 0;   // its bodies are far enough apart to drop the contact
  std::uint8_t sliding = 0;   // it has CONVEYS or GRIPS, so its friction has a target speed
  std::uint8_t rolling = 0;   // it has rolling resistance
  std::uint8_t watched = 0;   // it is tested for impacts in every sub-step
  std::uint8_t due = 0;       // it may bounce in this sub-step
  std::uint8_t small = 0;     // it is in a small island
  std::uint8_t loaded = 0;    // it carries a force
  std::uint8_t pressed = 0;   // it is in a small island, and its load may call for more sub-steps
  std::uint8_t stacked = 0;   // its bodies lie face to face, each centred on the contact
  std::uint8_t changed = 0;   // it may have begun or ceased to touch
  std::uint8_t squeezed = 0;  // its bodies overlap deeply
};

/// What the passes of a solve need of a batch. It is worked out once in each step.
template <typename Space>
struct ContactRows {
  using Linear = Vec<FloatLanes, Space::LINEAR>;
  using Angular = Vec<FloatLanes, Space::ANGULAR>;
  static constexpr std::size_t TANGENTS = Space::LINEAR - 1;

  struct Row {
    Angular armA;  // lever × direction
    Angular armB;
    Angular turnA;  // the angular velocity that a unit impulse gives
    Angular turnB;
    FloatLanes mass;
    FloatLanes impulse;
  };

  struct Point {
    Row row;
    FloatLanes startSeparation;
    FloatLanes separation;
  };

  /// Friction acts once for a contact, at its middle.
  struct Tangent {
    Row row;
    FloatLanes targetSpeed;
  };

  Vec<float, Space::LINEAR> GetTangent([[maybe_unused]] std::size_t at, std::size_t lane) const {
    if constexpr (Space::IS_PLANAR) {
      return {{-normal[1][lane], normal[0][lane]}};
    } else {
      return GetLane(directions[at], lane);
    }
  }

  IntLanes slotA;
  IntLanes slotB;
  FloatLanes inverseMassA;
  FloatLanes inverseMassB;
  Linear normal;
  FloatLanes friction;
  FloatLanes pull;   // relative acceleration along the normal, of the bodies that are in flight
  FloatLanes total;  // normal impulse over the step
  Tangent tangents[TANGENTS];
  [[no_unique_address]] OnlyInSpace<Space, Vec<Linear, 2>> directions;
  Point points[Space::MOST_POINTS];
  [[no_unique_address]] OnlyInSpace<Space, Tangent> twist;
  [[no_unique_address]] OnlyInSpace<Space, FloatLanes> twistRadius;

  // Only where a lane can bounce or land.
  FloatLanes slowestBounce;  // the slowest approach whose bounce would be visible
  FloatLanes slowestHit;     // the slowest approach that is resolved as an impact
  IntLanes watched;          // a mask of the lanes that are tested for impacts in every sub-step
};

/// The coefficients of a soft constraint, which yields like a stiff, heavily damped spring and so keeps deep piles
/// calm.
struct Softness {
  /// For one implicit step of a spring whose frequency is `stiffnessShare` times the sub-step rate.
  static Softness Of(float dampingRatio, float stiffnessShare, float subStep) {
    const float phase = SIMD_2_PI * stiffnessShare;
    const float resistance = 2 * dampingRatio + phase;
    const float give = 1 / (1 + phase * resistance);
    return {phase / (resistance * subStep), 1 - give, give};
  }

  float biasRate;
  float massScale;
  float impulseScale;
};

enum class ContactPass : std::uint8_t {
  COLLIDE,  // finds the points of direct contacts, and tells which others are stale
  PREPARE,  // makes the rows, and adds the impulses of the last step to the bodies' warm-start deltas
  FIND_HITS,
  ROLL,    // resists rolling
  BIASED,  // stops approach and undoes overlap, by the separations that the last pass measured
  MEASURE_AND_BIASED,
  RELAXATION,  // takes back the speed that the bias added
  FINISH,      // leaves forces and separations in the batches
};

template <typename Space>
struct ContactWork {
  MotionArrays<Space> bodies;
  PlannedBatch<Space>* plan = nullptr;
  ContactRows<Space>* rows = nullptr;  // in the same order
  Softness softness{};
  float subStep = 0;
  float leastPressure = 0;  // px/s²: a contact with more force per effective mass counts as pressed
  bool startsTick = true;
};

/// Pairs of rounded boxes that have no contact yet.
struct GapBatch {
  IntLanes bodyA;
  IntLanes bodyB;
  FloatLanes gap;
  std::uint8_t near;  // a bit for each pair that needs a contact in this step
};

}  // namespace DaliDynamics::Internal
