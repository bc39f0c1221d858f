#pragma once

#include <dali-dynamics/internal/bullet/continuous-collision.h>
#include <dali-dynamics/internal/bullet/grips.h>
#include <dali-dynamics/internal/bullet/internal-edges.h>
#include <dali-dynamics/internal/bullet/program-rows.h>
#include <dali-dynamics/internal/bullet/step.h>

namespace DaliDynamics::Internal {

/// A tuned world's step. It is also that world's btConstraintSolver, which takes its bodies, contacts and joints from
/// where they lie, rather than from lists.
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

  /// It is none of Bullet's, whose types are each one bit.
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  btConstraintSolverType getSolverType() const override { return {}; }

  /// Tells the islands what carries and powers them.
  void NoteIslands(std::span<const PlacedLoad> loads);
  void TurnSagIntoSlack(const Body& body);
  void ChooseTiers();
  void ChooseGrips();
  void LevelIslands(std::span<const PlacedLoad> loads);
  bool ActsLevel(const Island& island);

  /// Hands on what the solve has left for the pairs of soft bodies and of Bullet's algorithms.
  void ShareResults();

  Parts mParts;
  Motions& mMotions;
  std::unique_ptr<Solver> mSolver;
  Seams mSeams{mParts.bodies, mParts.pairs};
  Grips mGrips{mParts.bodies, mParts.pairs};
  ProgramRows mProgramRows{mParts.joints, mParts.plan};
  ContinuousCollision mContinuous{mParts.settings, mParts.clock, mParts.bodies, mParts.pairs, mParts.broadphase};
  std::optional<Solver::Job> mJob;  // while it is due
  Solver::Outcome mOutcome;
  std::vector<Slot> mRetiered;
  std::vector<Slot> mLevel;
  std::vector<PairIndex> mLevelPairs;
  Motions::FollowUps mFollowUps;
  Gatherer<Motions::FollowUps> mAdvancing;
};

}  // namespace DaliDynamics::Internal
