#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <dali-dynamics/internal/bullet/broadphase.h>

namespace DaliDynamics::Internal {

/// Bullet's world, with constant-time insertion into and removal from its lists of objects and constraints. Bullet's
/// own methods search a list for the item to remove.
class ListingWorld : public btDiscreteDynamicsWorld {
 public:
  ListingWorld(btDispatcher& dispatcher, Broadphase& broadphase, btConstraintSolver* solver,
               btCollisionConfiguration& configuration)
      : btDiscreteDynamicsWorld(&dispatcher, &broadphase, solver, &configuration), mBroadphase(broadphase) {}

  /// The object gets a broadphase proxy, but no pairs yet.
  void ListObject(const Body& body, btCollisionObject& object, int group, int mask);
  /// The body must have no pairs left.
  void UnlistObject(BodyIndex body, btCollisionObject& object);
  /// Adds a body to Bullet's list of non-static bodies, or removes it.
  void ListAsMoving(BodyIndex body, btCollisionObject& object, bool moving);
  void ListConstraint(JointIndex joint, btTypedConstraint& constraint, bool apart);
  void UnlistConstraint(JointIndex joint, btTypedConstraint& constraint);

  // A stock world's step calls this.
  using btDiscreteDynamicsWorld::integrateTransformsInternal;

 private:
  Broadphase& mBroadphase;
  // These have the same order as Bullet's lists, and so give an item's position there.
  IndexSet<BodyIndex> mMoving;
  IndexSet<JointIndex> mJoints;
};

}  // namespace DaliDynamics::Internal
