#pragma once

#include <dali-dynamics/internal/solver/extra-inertia.h>
#include <dali-dynamics/internal/solver/linkage-solver.h>

namespace DaliDynamics::Internal {

/// Makes and aims the rows of joints of any kind, one joint at a time. Each row is freed of what the joint's locked
/// axes already hold, which solves those axes as a block and gives limits, springs and motors their true mass. A bob on
/// a long arm would otherwise hardly converge.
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

  /// Its rows begin at its place. Gives how many it has.
  std::uint32_t Add(PlannedJoint& planned, const Linkage::Approach& approach);

  /// Where the bodies are now, with the inertias that they have now.
  void Build();

  /// Gives whether a body needed a heavier extraInertia.
  bool Steady(ExtraInertia<Space>& extraInertia);

  /// Before forces change the velocities.
  void AimBiased();

  /// Follows the bodies to where they have got to, and aims for the relaxation.
  void Follow();

  /// After a sweep: tells the linkages which limits to hold.
  void ChooseLimits();

  /// After a pass: reads the impulses back from the lanes. A relaxation also counts toward the joints' readouts.
  void TakeImpulses(bool relaxed);

  void Finish();

  /// The rows of the joint with that number that an impact must not move: locks, and limits that carry a load.
  void ListRigidRows(std::uint32_t number, std::vector<ScalarRow<Space>>& rows) const;

 private:
  using Twist = typename Space::Twist;
  static constexpr std::size_t MOST_LOCKS = 6;

  /// Its rows are those of a lock; or else of its spring, its motor, and its lower and upper limit, if it has them.
  struct DegreeOfFreedom {
    bool HasSpring() const { return spring.stiffness > 0; }
    bool HasMotor() const { return strongestMotor > 0; }
    RowPlace GetMotorRow() const { return place + (HasSpring() ? 1 : 0); }
    RowPlace GetLowerRow() const { return GetMotorRow() + (HasMotor() ? 1 : 0); }
    RowPlace GetUpperRow() const { return GetLowerRow() + 1; }
    std::uint32_t CountRows() const { return GetLowerRow().row - place.row + (locked ? 1 : (bounded ? 2 : 0)); }

    ScalarRow<Space> row;
    btVector3 direction = Zero();
    std::array<float, MOST_LOCKS> shares{};  // of each earlier lock's row that was taken out of this one
    float mass = 0;
    float position = 0;  // of a lock, along its freed row
    float excess = 0;    // beyond its lock or limits, along its own axis
    float drift = 0;     // the speed at which its position changes beyond what its row says
    Joint::AxisSpring spring;
    float fastest = 0;         // that a separation closes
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

  /// The share that is lossless waits for the next sub-step.
  void TurnImpulses(const Entry& entry, float sign);

  /// Between impulses along the joint's own axes and along the freed rows.
  void ConvertImpulses(const Entry& entry, bool toRows);

  void Aim(const Entry& entry, const DegreeOfFreedom& dof, bool biased);
  void AimSpring(const DegreeOfFreedom& dof);

  /// `sign` is the way that the limit pushes. A lock pushes either way.
  void AimLimit(const Entry& entry, const DegreeOfFreedom& dof, float separation, float sign, bool biased);

  SpaceMotions<Space>& mMotions;
  JointLanes<Space>& mLanes;
  LinkageSolver<Space>& mLinkages;
  Setup mSetup{};
  std::vector<Entry> mEntries;
  std::vector<DegreeOfFreedom> mDofs;
};

}  // namespace DaliDynamics::Internal
