#pragma once

#include <dali-dynamics/internal/solver/extra-inertia.h>
#include <dali-dynamics/internal/solver/linkage-solver.h>

namespace DaliDynamics::Internal {

/// Builds the rows of joints of any kind and sets their targets, one joint at a time. Each row is "freed": made
/// orthogonal to the joint's earlier locked rows, in the metric of the inverse mass. That solves the locked axes as a
/// block, and gives limits, springs and motors their true effective mass. A bob on a long arm would otherwise hardly
/// converge.
template <typename Space>
class AxisJoints {
 public:
  struct Setup {
    Softness softness;
    float subStep;
    int subSteps;
    float unit;  // metres in a pixel
  };

  AxisJoints(SpaceMotions<Space>& motions, JointLanes<Space>& lanes, LinkageSolver<Space>& linkages)
      : mMotions(motions), mLanes(lanes), mLinkages(linkages) {}

  void Begin(const Setup& setup);

  /// Adds a joint, whose rows begin at `planned.place`. Returns how many rows it has.
  std::uint32_t Add(PlannedJoint& planned, const Linkage::Approach& approach);

  /// Builds the rows from the bodies' current poses and inertias.
  void Build();

  /// Raises the extra inertia of the bodies whose joints' current impulses call for it. Returns whether any did.
  bool Steady(ExtraInertia<Space>& extraInertia);

  /// Sets the targets of the biased pass. Call before forces change the velocities.
  void AimBiased();

  /// Rebuilds the rows at the bodies' new poses, and sets the targets of the relaxation pass.
  void Follow();

  /// After a sweep: tells the linkages which limits to hold.
  void ChooseLimits();

  /// After a pass: reads the impulses back from the lanes. A relaxation pass also adds them to the force and torque
  /// that each joint reports.
  void TakeImpulses(bool relaxed);

  void Finish();

  /// Appends those rows of joint `number` whose speed an impact must not change: locks, and limits that carry a load.
  void ListRigidRows(std::uint32_t number, std::vector<ScalarRow<Space>>& rows) const;

 private:
  using Twist = typename Space::Twist;
  static constexpr std::size_t MOST_LOCKS = 6;

  /// One axis of a joint. A locked axis has one row. Any other has a row for each of its spring, motor, lower limit and
  /// upper limit that exists, in that order.
  struct DegreeOfFreedom {
    bool HasSpring() const { return spring.stiffness > 0; }
    bool HasMotor() const { return strongestMotor > 0; }
    RowPlace GetMotorRow() const { return place + (HasSpring() ? 1 : 0); }
    RowPlace GetLowerRow() const { return GetMotorRow() + (HasMotor() ? 1 : 0); }
    RowPlace GetUpperRow() const { return GetLowerRow() + 1; }
    std::uint32_t CountRows() const { return GetLowerRow().row - place.row + (locked ? 1 : (bounded ? 2 : 0)); }

    ScalarRow<Space> row;
    btVector3 direction = Zero();
    std::array<float, MOST_LOCKS> shares{};  // the multiple of each earlier lock's row subtracted from this row
    float mass = 0;
    float position = 0;  // of a lock, along its freed row
    float excess = 0;    // beyond its lock or limits, along its own axis
    float drift = 0;     // the speed at which its position changes beyond what its row says
    Joint::AxisSpring spring;
    float fastest = 0;         // the top speed at which an error is corrected
    float strongestMotor = 0;  // impulse
    Joint::AxisForces impulses;
    RowPlace place;
    std::uint32_t column = 0;  // if it is bounded, and its linkage is solved exactly
    std::uint8_t axis = 0;
    bool locked = false;
    bool bounded = false;  // it is locked or has limits
  };

  struct Entry {
    const PlannedJoint* planned;
    Joint* joint;
    Linkage::Approach approach;
    Slot slotA;
    Slot slotB;
    std::uint32_t first;
    std::uint32_t locks = 0;
    std::uint32_t count = 0;
    float losslessShare = 0;
    btVector3 armA = Zero();
    btVector3 armB = Zero();
    btVector3 offset = Zero();  // from A's pivot to B's
  };

  std::span<DegreeOfFreedom> DofsOf(const Entry& entry) { return std::span(mDofs).subspan(entry.first, entry.count); }

  btTransform GetTransform(BodyIndex body, const Twist& way) const;
  void Build(Entry& entry);
  void WriteRows(const Entry& entry, const DegreeOfFreedom& dof);
  void ReadImpulses(DegreeOfFreedom& dof);
  void FindDrifts(Entry& entry);

  /// Adds or removes, by `sign`, the effect of a joint's impulses along its current rows. The lossless share (see
  /// GetLosslessShare()) is deferred to the next sub-step.
  void TurnImpulses(const Entry& entry, float sign);

  /// Converts between impulses along the joint's own axes and impulses along the freed rows.
  void ConvertImpulses(const Entry& entry, bool toRows);

  void Aim(const Entry& entry, const DegreeOfFreedom& dof, bool biased);
  void AimSpring(const DegreeOfFreedom& dof);

  /// `sign` is the direction in which the limit pushes. A lock pushes either way.
  void AimLimit(const Entry& entry, const DegreeOfFreedom& dof, float separation, float sign, bool biased);

  SpaceMotions<Space>& mMotions;
  JointLanes<Space>& mLanes;
  LinkageSolver<Space>& mLinkages;
  Setup mSetup{};
  std::vector<Entry> mEntries;
  std::vector<DegreeOfFreedom> mDofs;
};

}  // namespace DaliDynamics::Internal
