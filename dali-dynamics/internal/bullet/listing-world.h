#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <dali-dynamics/internal/bullet/broadphase.h>

namespace DaliDynamics::Internal {

/// Bullet's world, with ways in and out of its lists that cost the same however long those are. Bullet's own search
/// them for what is to go.
class ListingWorld : public btDiscreteDynamicsWorld {
 public:
  ListingWorld(btDispatcher& dispatcher, Broadphase& broadphase, btConstraintSolver* solver,
               btCollisionConfiguration& configuration)
      : btDiscreteDynamicsWorld(&dispatcher, &broadphase, solver, &configuration), mBroadphase(broadphase) {}

  /// It gets its proxy, but no pairs yet.
  void ListObject(const Body& body, btCollisionObject& object, int group, int mask);
  /// It has no pairs left.
  void UnlistObject(BodyIndex body, btCollisionObject& object);
  /// Keeps the list of bodies that are not static true.
  void ListAsMoving(BodyIndex body, btCollisionObject& object, bool moving);
  void ListConstraint(JointIndex joint, btTypedConstraint& constraint, bool apart);
  void UnlistConstraint(JointIndex joint, btTypedConstraint& constraint);

  // A stock world's step calls this.
  using btDiscreteDynamicsWorld::integrateTransformsInternal;

 private:
  Broadphase& mBroadphase;
  // In the order of Bullet's lists.
  IndexSet<BodyIndex> mMoving;
  IndexSet<JointIndex> mJoints;
};

}  // namespace DaliDynamics::Internal
