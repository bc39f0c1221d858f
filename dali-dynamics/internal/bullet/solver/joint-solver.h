#pragma once

#include <dali-dynamics/internal/bullet/solver/pin-solver.h>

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

  void Prepare(std::span<btTypedConstraint* const> constraints, const Setup& setup);
  /// Applies the impulses of the last step.
  void WarmStart();
  void SolveBiased();
  /// Follows the bodies to where they are now, and takes back the speed that pushing added.
  void SolveRelaxed();
  void Finish();
  void ReleaseScratch() {
    Release(mEntries, mDofs);
    mPins.ReleaseScratch();
  }
  /// The rows that an impact to that body must not move: locked axes, and limits that carry a load.
  void ListRigidRows(const Body& body, std::vector<ScalarRow>& rows) const;

 private:
  static constexpr std::size_t MOST_LOCKS = 6;

  struct DegreeOfFreedom {
    ScalarRow row;
    btVector3 direction;
    std::array<float, MOST_LOCKS> shares;  // of each earlier lock's row that was taken out of this one
    float position;
    float stiffness;  // kg/s², or the angular kind; 0 without a spring
    float damping;    // per unit of speed; if negative, a share of critical damping
    float rest;
    float fastest;         // that a separation closes
    float strongestMotor;  // impulse
    Joint::AxisForces impulses;
    std::uint8_t axis;
    bool locked;
  };
  struct Entry {
    Joint* joint;
    std::uint32_t slotA;
    std::uint32_t slotB;
    std::uint32_t first;
    std::uint32_t locks;
    std::uint32_t count;
  };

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
};

}  // namespace DaliDynamics::Internal
