#pragma once

#include <dali-dynamics/internal/bullet/continuous-collision.h>
#include <dali-dynamics/internal/bullet/grips.h>
#include <dali-dynamics/internal/bullet/internal-edges.h>
#include <dali-dynamics/internal/bullet/program-rows.h>
#include <dali-dynamics/internal/bullet/step.h>

namespace DaliDynamics::Internal {

/// A tuned world's step. It is also that world's btConstraintSolver, but it ignores Bullet's lists and reads the
/// bodies, contacts and joints from the engine's own arrays.
class TunedStep final : public Step, private btConstraintSolver {
 public:
  explicit TunedStep(const Parts& parts);

  btConstraintSolver* GetSolver() override { return this; }
  void Solve(ListingWorld& world, std::span<const PlacedLoad> loads) override;
  void Move(ListingWorld& world, std::vector<BodyIndex>& failed) override;
  void Conclude() override;
  void ReleaseScratch() override;

 private:
  btScalar solveGroup(btCollisionObject** objects, int objectCount, btPersistentManifold** manifolds, int manifoldCount,
                      btTypedConstraint** constraints, int constraintCount, const btContactSolverInfo& info,
                      btIDebugDraw* drawer, btDispatcher* dispatcher) override;
  void reset() override {}

  /// Returns 0, since this is none of Bullet's solver types, which each have one bit.
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  btConstraintSolverType getSolverType() const override { return {}; }

  /// Marks the islands that a kinematic body carries, and those that a pair or a load can add energy to.
  void NoteIslands(std::span<const PlacedLoad> loads);
  void TurnSagIntoSlack(const Body& body);
  void ChooseTiers();
  void ChooseGrips();
  void LevelIslands(std::span<const PlacedLoad> loads);
  bool ActsLevel(const Island& island);

  /// Copies the solver's results to the pairs of soft bodies, and to the manifolds of Bullet's algorithms.
  void ShareResults();

  Parts mParts;
  Motions& mMotions;
  std::unique_ptr<Solver> mSolver;
  Seams mSeams{mParts.bodies, mParts.pairs};
  Grips mGrips{mParts.bodies, mParts.pairs};
  ProgramRows mProgramRows{mParts.joints, mParts.plan};
  ContinuousCollision mContinuous{mParts.settings, mParts.clock, mParts.bodies, mParts.pairs, mParts.broadphase};
  std::optional<Solver::Job> mJob;  // set by Solve(), and taken by solveGroup()
  Solver::Outcome mOutcome;
  std::vector<Slot> mRetiered;
  std::vector<Slot> mLevel;
  std::vector<PairIndex> mLevelPairs;
  Motions::FollowUps mFollowUps;
  Gatherer<Motions::FollowUps> mAdvancing;
};

}  // namespace DaliDynamics::Internal
