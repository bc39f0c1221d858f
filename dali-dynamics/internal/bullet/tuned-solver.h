#pragma once

#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>
#include <dali-dynamics/internal/bullet/contact-graph.h>
#include <dali-dynamics/internal/solver/energy-balance.h>
#include <dali-dynamics/internal/solver/islands.h>

namespace DaliDynamics::Internal {

/// Seats our solver in Bullet's world. It is handed a step's awake bodies, the manifolds that Bullet's algorithms found
/// and every constraint, and takes the compact contacts from the step's islands.
class TunedSolver final : public btConstraintSolver {
 public:
  TunedSolver(const WorldSettings& settings, BodyStore& bodies, const PairCache& pairs, Islands& islands,
              SoftSolver& soft, const Workers& workers);

  /// Leaves the velocities in the bodies, the impulses in the manifolds and constraints, and the ways in
  /// `displacements`.
  btScalar solveGroup(btCollisionObject** objects, int objectCount, btPersistentManifold** manifolds, int manifoldCount,
                      btTypedConstraint** constraints, int constraintCount, const btContactSolverInfo& info,
                      btIDebugDraw* drawer, btDispatcher* dispatcher) override;
  /// Frees its buffers.
  void reset() override;
  /// It is none of Bullet's, whose types are each one bit.
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  btConstraintSolverType getSolverType() const override { return {}; }

  std::vector<Displacement> displacements;  // by place

 private:
  void MakeRows(SolverGroup& group, std::span<btTypedConstraint* const> constraints, const btContactSolverInfo& info);
  void ShareImpulses(std::span<btPersistentManifold* const> manifolds) const;

  const WorldSettings& mSettings;
  BodyStore& mBodies;
  const PairCache& mPairs;
  Islands& mIslands;
  SoftSolver& mSoft;
  const Workers& mWorkers;
  std::optional<Solver> mSolver;
  EnergyBalance mBalance;
  std::vector<ConstraintRow> mRows;
  std::vector<int> mRowCounts;
};

}  // namespace DaliDynamics::Internal
