#pragma once

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>
#include <dali-dynamics/internal/bullet/body-store.h>

namespace DaliDynamics::Internal {

/// One of our joints, or a constraint that the program added.
struct JointRecord {
  BodyIndex Other(BodyIndex body) const { return body == a ? b : a; }
  bool IsGuest() const { return !own; }
  bool IsEnabled() const { return IsGuest() ? constraint->isEnabled() : !broken; }

  BodyIndex a = BodyIndex::NONE;
  BodyIndex b = BodyIndex::NONE;
  bool broken = false;
  btTypedConstraint* constraint = nullptr;
  std::unique_ptr<btTypedConstraint> own;
  Joint joint;  // of a guest's, only `settings.collide` is used
};

using JointStore = SlotArray<JointRecord, JointIndex>;

/// Whether a joint keeps the two from colliding.
inline bool AreJointedApart(const BodyStore& bodies, const JointStore& joints, const Body& a, const Body& b) {
  const Body& fewer = a.jointCount < b.jointCount ? a : b;
  const BodyIndex other = &fewer == &a ? b.index : a.index;
  return fewer.jointCount > 0 && std::ranges::any_of(bodies.JointsOf(fewer.index), [&](JointIndex joint) {
           return joints[joint].Other(fewer.index) == other && !joints[joint].joint.settings.collide;
         });
}

}  // namespace DaliDynamics::Internal
