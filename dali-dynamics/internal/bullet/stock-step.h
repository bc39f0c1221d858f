#pragma once

#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>
#include <dali-dynamics/internal/bullet/contact-graph.h>
#include <dali-dynamics/internal/bullet/typed-constraints.h>
#include <dali-dynamics/internal/solver/islands.h>

#include <deque>

namespace DaliDynamics::Internal {

/// In a stock world Bullet's solver and integrator work on the btRigidBodies. This hands them a step, and reads back
/// what they made of it.
class StockStep {
 public:
  StockStep(BodyStore& bodies, JointStore& joints, Dispatcher& dispatcher)
      : mBodies(bodies), mJoints(joints), mDispatcher(dispatcher) {}

  /// Island by island, and small ones in batches, as btDiscreteDynamicsWorld does.
  void Solve(btConstraintSolver& solver, const ContactGraph& graph, const Islands& islands, btRigidBody& ground,
             const btContactSolverInfo& info, btIDebugDraw* drawer);
  /// Gives the bodies that Bullet is to move, and adds those that would leave all bounds to `lost`.
  std::span<btRigidBody*> BeginIntegration(float step, std::vector<BodyIndex>& lost);
  void EndIntegration(float step);

 private:
  /// A body, a pair or a constraint.
  struct Item {
    std::uint32_t island;
    btRigidBody* body = nullptr;
    std::optional<PairIndex> pair{};
    btTypedConstraint* constraint = nullptr;
  };

  void ListItems(const ContactGraph& graph, const Islands& islands, btRigidBody& ground, float step);
  btRigidBody& RigidBodyAt(std::size_t place) const {
    return static_cast<btRigidBody&>(*mBodies.AwakeObjects()[place]);
  }

  BodyStore& mBodies;
  JointStore& mJoints;
  Dispatcher& mDispatcher;
  std::vector<Item> mItems;
  std::deque<DriveConstraint> mDrives;

  std::deque<RollingConstraint> mRollings;
  std::vector<btCollisionObject*> mBatchBodies;
  btManifoldArray mBatchManifolds;
  std::vector<btTypedConstraint*> mBatchConstraints;
  std::vector<btRigidBody*> mMoving;
};

}  // namespace DaliDynamics::Internal
