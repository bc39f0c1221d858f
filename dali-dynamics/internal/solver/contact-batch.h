#pragma once

#include <dali-dynamics/internal/solver/space-motions.h>

#include <variant>

namespace DaliDynamics::Internal {

/// Names a contact, which is where two convex parts meet, for as long as it has a lane.
enum class ContactIndex : std::uint32_t { NONE = 0xFFFFFFFF };

enum ContactFlag : std::uint32_t {
  FIRST_POINT = 1,               // it has that point; three more bits follow
  ANY_POINT = 15 * FIRST_POINT,  //
  FIRST_IDLE_POINT = 1U << 4U,   // that point is not solved; three more bits follow
  FLIPPED = 1U << 8U,            // the lane's A is its pair's B
  LEADS_PAIR = 1U << 9U,         // it is the first contact of its pair
  DIRECT = 1U << 10U,            // the vector routine finds its points
  TOUCHING = 1U << 11U,          // as it was last judged
  SUPPRESSED = 1U << 12U,        // left out of this step
  PUSHED = 1U << 13U,            // in this step
  HIT = 1U << 14U,               // it bounced in this step
  LAGGING = 1U << 15U,           // its next points are to be those of the step's start, and not of midway
  CONVEYS = 1U << 16U,           // a surface velocity acts in it
  GRIPS = 1U << 17U,             // in this step, its friction takes back what it has slipped
};

template <typename Space, typename T>
using OnlyInSpace = std::conditional_t<Space::IS_PLANAR, std::monostate, T>;

/// Eight contacts side by side. A contact keeps its lane, with its forces, from step to step. If one of its bodies is
/// not dynamic, that is A.
template <typename Space>
struct ContactBatch {
  using Linear = Vec<FloatLanes, Space::LINEAR>;

  struct Point {
    Linear onA;  // from A's centre of mass, along the world's axes
    Linear onB;
    FloatLanes separation;
    FloatLanes force;  // at the end of the last step, which is where the next one starts from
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
  std::uint8_t count;   // of its lanes that are in use, which come first
  std::uint8_t points;  // the most that any of them has
  std::uint8_t stage;   // batches of one stage share no dynamic body
  bool fixed;           // no A is dynamic

  std::uint8_t tested = 0;  // how many the vector narrowphase took

  // A kernel leaves here a bit for each lane that needs more than it can do.
  std::uint8_t stale = 0;     // its points must be found again, one pair at a time
  std::uint8_t distant = 0;   // it can give up its lane
  std::uint8_t sliding = 0;   // it conveys or grips
  std::uint8_t rolling = 0;   // it resists that
  std::uint8_t watched = 0;   // for hits
  std::uint8_t due = 0;       // it may bounce in this sub-step
  std::uint8_t small = 0;     // it is in a small island
  std::uint8_t loaded = 0;    // it carries a force
  std::uint8_t pressed = 0;   // it is in a small island, and its load may call for more sub-steps
  std::uint8_t stacked = 0;   // each of its bodies lies flat on the middle of the other
  std::uint8_t changed = 0;   // it may have begun or ceased to touch
  std::uint8_t squeezed = 0;  // into a body that cannot give way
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
    Angular turnA;  // the spin that a unit of impulse gives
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
  FloatLanes pull;   // the acceleration apart, of bodies in flight
  FloatLanes total;  // normal impulse over the step
  Tangent tangents[TANGENTS];
  [[no_unique_address]] OnlyInSpace<Space, Vec<Linear, 2>> directions;
  Point points[Space::MOST_POINTS];
  [[no_unique_address]] OnlyInSpace<Space, Tangent> twist;
  [[no_unique_address]] OnlyInSpace<Space, FloatLanes> twistRadius;

  // Only where a lane can bounce or land.
  FloatLanes slowestBounce;  // that would be seen
  FloatLanes slowestHit;     // that is resolved as an impact
  IntLanes watched;          // for hits in every sub-step
};

/// How a constraint gives way like a stiff, heavily damped spring, which keeps deep piles calm.
struct Softness {
  /// One implicit step of a spring that rings at that share of the rate of sub-steps.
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
  PREPARE,  // makes the rows, and adds the impulses of the last step to the bodies' gains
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
  float leastPressure = 0;  // px/s², from which a contact counts as pressed
  bool startsTick = true;
};

/// Pairs of rounded boxes that have no contact yet.
struct GapBatch {
  IntLanes bodyA;
  IntLanes bodyB;
  FloatLanes gap;
  std::uint8_t near;  // a bit for each that needs a contact in this step
};

}  // namespace DaliDynamics::Internal
