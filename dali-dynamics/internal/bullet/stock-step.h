#pragma once

#include <dali-dynamics/internal/bullet/step.h>
#include <dali-dynamics/internal/bullet/typed-constraints.h>

#include <deque>

namespace DaliDynamics::Internal {

/// A stock world's step, in which Bullet's solver and integrator work on the btRigidBodies. This class prepares their
/// input, and reads back their results.
class StockStep final : public Step {
 public:
  explicit StockStep(const Parts& parts) : mParts(parts), mMotions(parts.bodies.motions) {}

  btConstraintSolver* GetSolver() override { return nullptr; }

  /// Solves island by island, with small islands in batches, as btDiscreteDynamicsWorld does.
  void Solve(ListingWorld& world, std::span<const PlacedLoad> loads) override;
  void Move(ListingWorld& world, std::vector<BodyIndex>& failed) override;
  void Conclude() override;
  void ReleaseScratch() override { Release(mItems, mBatchBodies, mBatchConstraints, mMoving); }

 private:
  /// A body, a pair or a constraint.
  struct Item {
    std::uint32_t island;
    btRigidBody* body = nullptr;
    PairIndex pair = PairIndex::NONE;
    btTypedConstraint* constraint = nullptr;
  };

  std::uint32_t GetIsland(BodyIndex a, BodyIndex b) const { return mMotions.Of(mMotions.Of(a).dynamic ? a : b).island; }
  btRigidBody& GetGround() const { return *mParts.bodies.OwnObjectOf(GROUND_INDEX); }
  void ListBodies();
  void ListPairs();
  void SolveItems(btConstraintSolver& solver, const btContactSolverInfo& info, btIDebugDraw* drawer);

  /// Reads a body's velocity from Bullet's solver. Returns false if the body would leave all bounds.
  bool TakeVelocity(Slot slot);

  /// Copies Bullet's manifolds again, with the impulses that its solver has left in them.
  void ReadImpulses(PairIndex index);

  Parts mParts;
  Motions& mMotions;
  std::vector<Item> mItems;
  std::deque<DriveConstraint> mDrives;
  std::deque<RollingConstraint> mRollings;
  std::vector<btCollisionObject*> mBatchBodies;
  btManifoldArray mBatchManifolds;
  std::vector<btTypedConstraint*> mBatchConstraints;
  std::vector<btRigidBody*> mMoving;
};

}  // namespace DaliDynamics::Internal
