#pragma once

#include <dali-dynamics/internal/solver/pin-solver.h>

namespace DaliDynamics::Internal {

/// Solves joints. Each row is freed of what the joint's locked axes already hold, which solves those axes as a block
/// and gives limits, springs and motors their true mass. A bob on a long arm would otherwise hardly converge.
class JointSolver {
 public:
  struct Setup {
    Softness softness;
    Softness heavySoftness;  // of a heavy linkage
    float subStep;
    int subSteps;
    float unit;  // metres in a pixel
  };

  explicit JointSolver(SolverBodies& bodies) : mBodies(bodies) {}

  void Prepare(const SolverGroup& group, const Setup& setup);
  /// Before forces change the velocities.
  void BeginSubStep();
  /// Applies the impulses of the last step.
  void WarmStart();
  void SolveBiased();
  /// Follows the bodies to where they are now, and takes back the speed that the bias added.
  void SolveRelaxed();
  void Finish();

  /// The rows that an impact to the body in that slot must not move: locked axes, and limits that carry a load.
  void ListRigidRows(std::uint32_t slot, std::vector<ScalarRow>& rows) const;

 private:
  static constexpr std::size_t MOST_LOCKS = 6;

  struct DegreeOfFreedom {
    ScalarRow row;
    btVector3 direction;
    std::array<float, MOST_LOCKS> shares;  // of each earlier lock's row that was taken out of this one
    float position;                        // of a lock, along its freed row
    float excess;                          // beyond its lock or limits, along its own axis
    float drift;                           // the speed at which its position changes beyond what its row says
    Joint::AxisSpring spring;
    float biasRate;
    float fastest;         // that a separation closes
    float strongestMotor;  // impulse
    Joint::AxisForces impulses;
    std::uint8_t axis;
    bool locked;
    bool bounded;  // it is locked or has limits
  };
  struct Entry {
    Joint* joint;
    const Body* a;
    const Body* b;
    std::uint32_t slotA;
    std::uint32_t slotB;
    std::uint32_t first;
    std::uint32_t locks;
    std::uint32_t count;
    std::uint32_t member = 0;  // of the linkage solver
    LinkageSolver::Plan plan{};
    float losslessShare = 0;
    btVector3 armA = Zero();
    btVector3 armB = Zero();
    btVector3 offset = Zero();  // from A's pivot to B's

    bool IsLinked() const { return plan.method == LinkageSolver::Method::TOGETHER; }
  };

  /// One end of a joint, in the list of its body's.
  struct End {
    std::uint32_t number;  // of its pin or its entry
    bool pin;
    std::uint32_t next;
  };

  void AddEnds(std::uint32_t slotA, std::uint32_t slotB, std::uint32_t number, bool pin);
  std::span<DegreeOfFreedom> DofsOf(const Entry& entry) { return std::span(mDofs).subspan(entry.first, entry.count); }
  void AddDof(Entry& entry, std::size_t axis);
  void AddEntry(const Constraint& constraint, std::uint32_t slotA, std::uint32_t slotB);
  void Build(Entry& entry);
  void FindDrifts(Entry& entry);
  /// Gives whether a body needed a heavier flywheel.
  bool SteadyLinks();
  /// The share that is lossless waits for the next warm start.
  void TurnImpulses(const Entry& entry, float sign);
  void Solve(bool biased);
  void SolveEntry(const Entry& entry, bool biased);
  /// Visits the locks and limits of a joint that is left to its linkage, with their rows there.
  template <typename Visitor>
  void ForEachLinkedRow(const Entry& entry, const Visitor& visit) {
    std::uint32_t next = entry.plan.firstRow;
    for (DegreeOfFreedom& dof : entry.IsLinked() ? DofsOf(entry) : std::span<DegreeOfFreedom>()) {
      if (dof.bounded) {
        visit(dof, mLinkages[next++]);
      }
    }
  }
  void WriteRows(const Entry& entry);
  void AimRow(const Entry& entry, const DegreeOfFreedom& dof, LinkageSolver::Row& row, bool biased) const;
  /// The least speed at which a limit may open, or the speed of a lock.
  float FindTargetSpeed(const DegreeOfFreedom& dof, float separation, float sign, bool biased) const;
  /// Adds this sub-step to the joints' readouts.
  void Tally();
  /// Between impulses along the joint's own axes and along the freed rows.
  void ConvertImpulses(const Entry& entry, bool toRows);
  void SolveSpring(DegreeOfFreedom& dof);
  void SolveLimit(const DegreeOfFreedom& dof, float& impulse, float separation, float sign, bool biased);
  btTransform GetTransform(const Body& body, std::uint32_t slot) const;

  SolverBodies& mBodies;
  LinkageSolver mLinkages{mBodies};
  PinSolver mPins{mBodies, mLinkages};
  Setup mSetup{};
  std::vector<Entry> mEntries;
  std::vector<DegreeOfFreedom> mDofs;
  std::vector<std::uint32_t> mFirstEnds;  // by slot; empty if there are no joints
  std::vector<End> mEnds;
};

}  // namespace DaliDynamics::Internal
