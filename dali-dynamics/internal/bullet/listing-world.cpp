#include <dali-dynamics/internal/bullet/listing-world.h>

namespace DaliDynamics::Internal {
namespace {

template <typename Index, typename Item>
void RemoveFromBoth(Index index, IndexSet<Index>& places, btAlignedObjectArray<Item*>& items) {
  items.swap(static_cast<int>(places.PlaceOf(index)), items.size() - 1);
  items.pop_back();
  places.Remove(index);
}

}  // namespace

// NOLINTBEGIN(bugprone-parent-virtual-call): World's overrides are for the program's calls, and lead here
void ListingWorld::ListObject(const Body& body, btCollisionObject& object, int group, int mask) {
  mBroadphase.changing = body.index;
  btCollisionWorld::addCollisionObject(&object, group, mask);
  mBroadphase.changing = BodyIndex::NONE;
  ListAsMoving(body.index, object, body.motion != Motion::STATIC);
}

void ListingWorld::UnlistObject(BodyIndex body, btCollisionObject& object) {
  ListAsMoving(body, object, false);
  mBroadphase.changing = body;
  btCollisionWorld::removeCollisionObject(&object);
  mBroadphase.changing = BodyIndex::NONE;
}
// NOLINTEND(bugprone-parent-virtual-call)

void ListingWorld::ListAsMoving(BodyIndex body, btCollisionObject& object, bool moving) {
  if (moving && !mMoving.Contains(body)) {
    mMoving.Add(body);
    m_nonStaticRigidBodies.push_back(btRigidBody::upcast(&object));
  } else if (!moving && mMoving.Contains(body)) {
    RemoveFromBoth(body, mMoving, m_nonStaticRigidBodies);
  }
}

void ListingWorld::ListConstraint(JointIndex joint, btTypedConstraint& constraint, bool apart) {
  mJoints.Add(joint);
  btDiscreteDynamicsWorld::addConstraint(&constraint, apart);
}

void ListingWorld::UnlistConstraint(JointIndex joint, btTypedConstraint& constraint) {
  RemoveFromBoth(joint, mJoints, m_constraints);
  constraint.getRigidBodyA().removeConstraintRef(&constraint);
  constraint.getRigidBodyB().removeConstraintRef(&constraint);
}

}  // namespace DaliDynamics::Internal
