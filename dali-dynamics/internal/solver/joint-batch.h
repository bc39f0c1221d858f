#pragma once

#include <dali-dynamics/internal/solver/contact-batch.h>

namespace DaliDynamics::Internal {

/// One constraint row for each of eight joints, in SIMD lanes. Locks, limits, springs, motors and the rows of user
/// code's own constraints all have this form. They differ only in their bounds and their "aim": target, gain and give.
///
/// A Gauss-Seidel sweep adds `gain × (target - speed) - give × impulse` to the impulse, and clamps the sum to the
/// bounds. A row that the LinkageSolver solves exactly has zero gain and give, so sweeps leave it alone.
template <typename Space>
struct JointRow {
  using Linear = Vec<FloatLanes, Space::LINEAR>;
  using Angular = Vec<FloatLanes, Space::ANGULAR>;

  Linear linearA;  // its Jacobian
  Linear linearB;
  Angular angularA;
  Angular angularB;
  Angular turnA;  // the angular velocity that a unit impulse gives
  Angular turnB;
  FloatLanes target;
  FloatLanes gain;
  FloatLanes give;
  FloatLanes lowest;
  FloatLanes highest;
  FloatLanes impulse;
};

/// Which code builds a joint's rows.
enum class JointKind : std::uint8_t {
  PIN,      // a free hinge in a planar world, which is the commonest joint: PinKernels
  AXES,     // any other joint of this library: AxisJoints
  PROGRAM,  // a btTypedConstraint that user code added
};

/// Up to eight joints of one kind, no two of which share a dynamic body.
struct JointBatch {
  IntLanes slotA;
  IntLanes slotB;
  FloatLanes inverseMassA;
  FloatLanes inverseMassB;
  std::uint32_t firstRow;
  std::uint32_t rowCount;  // the most rows that any of the joints has
  std::uint32_t count;
  std::uint32_t colour;
  JointKind kind;
};

enum PinFlag : std::uint32_t {
  EXACT = 1,     // the LinkageSolver solves it
  LOSSLESS = 2,  // it conserves energy: see GetLosslessShare()
};

/// What the rows of a batch of pins are made from.
struct PinBatch {
  using Linear = Vec<FloatLanes, 2>;

  std::uint32_t batch;
  IntLanes flags;
  Linear startArmA;
  Linear startArmB;
  Linear between;  // from A's centre of mass to B's, as the step begins
  Linear lead;     // what external forces add to the pivots' relative velocity in half a sub-step
  FloatLanes fastestPull;
  FloatLanes biasRate;

  Linear armA;
  Linear armB;
  Linear separation;
  FloatLanes share;  // the multiple of the x row that is subtracted from the y row, to decouple them
  FloatLanes masses[2];
  FloatLanes losslessShare;
  Linear total;  // impulse over the step
};

enum class JointPass : std::uint8_t {
  WARM_START,  // adds the impulses of the last step to the bodies' warm-start deltas
  SWEEP,

  // These are for batches of pins.
  BUILD_PINS,
  AIM_PINS,     // for the biased pass
  FOLLOW_PINS,  // rebuilds the rows at the bodies' new poses, and aims them for the relaxation
  TALLY_PINS,
};

template <typename Space>
struct JointWork {
  MotionArrays<Space> bodies;
  JointBatch* batches = nullptr;
  JointRow<Space>* rows = nullptr;
  PinBatch* pins = nullptr;
  Softness softness{};
  float subStep = 0;
};

/// The location of one row of one joint.
struct RowPlace {
  RowPlace operator+(std::uint32_t rows) const { return {batch, row + rows, lane}; }

  std::uint32_t batch = 0;
  std::uint32_t row = 0;
  std::uint32_t lane = 0;
};

/// The joint batches of one solve, for code that works on one row at a time.
template <typename Space>
struct JointLanes {
  using Twist = typename Space::Twist;

  ScalarRow<Space> Read(const RowPlace& place) const {
    const JointBatch& batch = batches[place.batch];
    const JointRow<Space>& row = rows[place.row];
    const std::size_t lane = place.lane;
    const auto linearA = GetLane(row.linearA, lane);
    const auto linearB = GetLane(row.linearB, lane);
    return {Twist::From(linearA, GetLane(row.angularA, lane)),
            Twist::From(linearB, GetLane(row.angularB, lane)),
            Twist::From(linearA * batch.inverseMassA[lane], GetLane(row.turnA, lane)),
            Twist::From(linearB * batch.inverseMassB[lane], GetLane(row.turnB, lane)),
            batch.slotA[lane],
            batch.slotB[lane]};
  }

  void Write(const RowPlace& place, const ScalarRow<Space>& from) {
    JointRow<Space>& row = rows[place.row];
    WriteLane(FromBullet(from.onA.GetLinear()), row.linearA, place.lane);
    WriteLane(FromBullet(from.onB.GetLinear()), row.linearB, place.lane);
    WriteLane(FromBullet(from.onA.GetAngular()), row.angularA, place.lane);
    WriteLane(FromBullet(from.onB.GetAngular()), row.angularB, place.lane);
    WriteLane(FromBullet(from.responseA.GetAngular()), row.turnA, place.lane);
    WriteLane(FromBullet(from.responseB.GetAngular()), row.turnB, place.lane);
  }

  void Bound(const RowPlace& place, float lowest, float highest) {
    rows[place.row].lowest[place.lane] = lowest;
    rows[place.row].highest[place.lane] = highest;
  }

  void Aim(const RowPlace& place, float target, float gain, float give) {
    rows[place.row].target[place.lane] = target;
    rows[place.row].gain[place.lane] = gain;
    rows[place.row].give[place.lane] = give;
  }

  float GetTarget(const RowPlace& place) const { return rows[place.row].target[place.lane]; }
  float& Impulse(const RowPlace& place) { return rows[place.row].impulse[place.lane]; }

  std::vector<JointBatch> batches;
  std::vector<JointRow<Space>> rows;
};

}  // namespace DaliDynamics::Internal
