#pragma once

#include <dali-dynamics/internal/solver/bounce-solver.h>
#include <dali-dynamics/internal/solver/contact-solver.h>
#include <dali-dynamics/internal/solver/integration.h>
#include <dali-dynamics/internal/solver/load-solver.h>
#include <dali-dynamics/internal/solver/rolling-solver.h>
#include <dali-dynamics/internal/solver/row-solver.h>

namespace DaliDynamics::Internal {

/// Something else that acts on the bodies within the solver's sub-steps.
class SubStepper {
 public:
  virtual ~SubStepper() = default;
  virtual void Prepare(SolverBodies& bodies, std::span<const Constraint> constraints, float subStep) = 0;
  virtual void Solve() = 0;
  virtual void Finish() = 0;
};

/// Catto's soft step (Solver2D, 2024), with impacts at their true moments. In each sub-step impacts are resolved, a
/// biased pass of soft constraints undoes errors, the bodies move, and a relaxation pass takes back the speed that the
/// bias added.
class Solver {
 public:
  Solver(const WorldSettings& settings, const Workers& workers);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// Gives the group's bodies the velocities of the step's end, and writes how far each gets into `displacements`, by
  /// place. `bodies` has the awake ones first, and `displacements` room for those.
  void Solve(std::span<Body> bodies, SolverGroup& group, float step, std::span<Displacement> displacements,
             SubStepper* extra = nullptr);

 private:
  struct Driven {
    std::uint32_t slot;
    btVector3 linear;  // the changes of velocity so far in this sub-step
    btVector3 angular;
  };

  template <typename Contacts>
  void Run(Contacts& contacts, const SolverGroup& group, float subStep, SubStepper* extra);
  void SolveDrives(float subStep);

  const Workers& mWorkers;
  bool mPlanar;
  float mUnit;
  SolverBodies mBodies;
  JointSolver mJoints{mBodies};
  RowSolver mRows{mBodies};
  LoadSolver mLoads{mBodies};
  RollingSolver mRolling{mBodies};
  BounceSolver mBounces{mBodies, mJoints};
  ContactSolver<true> mPlanarContacts;
  ContactSolver<false> mSpatialContacts;
  std::vector<Driven> mDriven;
};

}  // namespace DaliDynamics::Internal
