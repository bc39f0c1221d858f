#pragma once

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>
#include <dali-dynamics/internal/common/slot-array.h>
#include <dali-dynamics/internal/solver/joint.h>

namespace DaliDynamics::Internal {

/// One of our joints, or a constraint that the program added.
struct JointRecord {
  BodyIndex Other(BodyIndex body) const { return body == a ? b : a; }
  bool IsGuest() const { return !own; }
  bool IsEnabled() const { return IsGuest() ? constraint->isEnabled() : !broken; }

  BodyIndex a = BodyIndex::NONE;
  BodyIndex b = BodyIndex::NONE;
  std::uint32_t serial = 0;  // the order in which joints were added to the world
  bool broken = false;
  btTypedConstraint* constraint = nullptr;
  std::unique_ptr<btTypedConstraint> own;
  Joint joint;  // for a guest, only `settings.collide` is used
};

class JointStore : public SlotArray<JointRecord, JointIndex> {
 public:
  /// Whether a joint keeps the two bodies from colliding.
  bool AreJointedApart(const Body& a, const Body& b) const {
    const Body& fewer = a.GetJoints().size() < b.GetJoints().size() ? a : b;
    const BodyIndex other = &fewer == &a ? b.index : a.index;
    return std::ranges::any_of(fewer.GetJoints(), [&](JointIndex joint) {
      return (*this)[joint].Other(fewer.index) == other && !(*this)[joint].joint.settings.collide;
    });
  }

  /// Call when a body has changed, woken or come to rest.
  void NoteChanged(const Body& body) { needsPlan = needsPlan || body.IsJointed(); }

  std::uint32_t serialsGiven = 0;
  std::size_t guestCount = 0;
  bool needsPlan = false;
};

}  // namespace DaliDynamics::Internal
