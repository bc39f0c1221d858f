#pragma once

#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>
#include <dali-dynamics/internal/bullet/soft/soft-solver.h>
#include <dali-dynamics/internal/bullet/solver/bounce-solver.h>
#include <dali-dynamics/internal/bullet/solver/contact-solver.h>

namespace DaliDynamics::Internal {

/// A contact is as stiff as a spring that rings at this share of the solver's rate.
inline constexpr float STIFFNESS_SHARE = 0.25F;

/// Takes the place of Bullet's solver. It cuts a step into `m_numIterations` sub-steps, in each of which bounces are
/// resolved, soft constraints push, bodies move, and a rigid pass takes back the speed that pushing added.
class Solver : public btConstraintSolver {
 public:
  explicit Solver(const WorldSettings& settings);

  /// The next group's contacts, which take the place of Bullet's manifolds.
  void SetContacts(std::span<Contact> contacts) { mContacts = contacts; }
  /// Leaves the result in GetBodies().
  btScalar solveGroup(btCollisionObject** objects, int objectCount, btPersistentManifold** manifolds, int manifoldCount,
                      btTypedConstraint** constraints, int constraintCount, const btContactSolverInfo& info,
                      btIDebugDraw* drawer, btDispatcher* dispatcher) override;
  /// Frees its buffers.
  void reset() override;
  btConstraintSolverType getSolverType() const override { return BT_SEQUENTIAL_IMPULSE_SOLVER; }

  const SolverBodies& GetBodies() const { return mBodies; }
  SoftSolver& GetSoftSolver() { return mSoft; }

 private:
  struct Driven {
    std::uint32_t slot;
    btVector3 linear;  // the changes of velocity so far in this sub-step
    btVector3 angular;
  };

  template <typename Contacts>
  void Run(Contacts& contacts, int subSteps, float subStep);
  void SolveDrives(float subStep);

  const WorldSettings& mSettings;
  std::span<Contact> mContacts;
  SolverBodies mBodies;
  JointSolver mJoints{mBodies};
  BounceSolver mBounces{mBodies, mJoints};
  SoftSolver mSoft{mBodies};
  ContactSolver<true> mPlanarContacts;
  ContactSolver<false> mSpatialContacts;
  std::vector<Driven> mDriven;
};

}  // namespace DaliDynamics::Internal
