#pragma once

#include <dali-dynamics/internal/solver/pin-solver.h>

namespace DaliDynamics::Internal {

/// Solves joints. Each row is freed of what the joint's locked axes already hold, which solves those axes as a block
/// and gives limits, springs and motors their true mass. A bob on a long arm would otherwise hardly converge.
class JointSolver {
 public:
  struct Setup {
    Softness softness;
    float subStep;
    int subSteps;
    float unit;  // metres in a pixel
  };

  explicit JointSolver(SolverBodies& bodies) : mBodies(bodies) {}

  void Prepare(std::span<const Constraint> constraints, const Setup& setup);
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
    float position;
    Joint::AxisSpring spring;
    float fastest;         // that a separation closes
    float strongestMotor;  // impulse
    Joint::AxisForces impulses;
    std::uint8_t axis;
    bool locked;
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
  void Build(const Entry& entry);
  void ApplyImpulses(float sign);
  void Solve(bool biased);
  /// Adds this sub-step to the joints' readouts.
  void Tally();
  /// Between impulses along the joint's own axes and along the freed rows.
  void ConvertImpulses(const Entry& entry, bool toRows);
  void SolveSpring(DegreeOfFreedom& dof);
  void SolveLimit(const DegreeOfFreedom& dof, float& impulse, float separation, float sign, bool biased);
  btTransform GetTransform(const Body& body, std::uint32_t slot) const;

  SolverBodies& mBodies;
  PinSolver mPins{mBodies};
  Setup mSetup{};
  std::vector<Entry> mEntries;
  std::vector<DegreeOfFreedom> mDofs;
  std::vector<std::uint32_t> mFirstEnds;  // by slot; empty if there are no joints
  std::vector<End> mEnds;
};

}  // namespace DaliDynamics::Internal
