#include <dali-dynamics/internal/bullet/awake-joints.h>
#include <dali-dynamics/internal/common/sort.h>

#include <algorithm>

namespace DaliDynamics::Internal {

// The program may enable or disable its own constraints at any time, so while it has any the plan is rebuilt in every
// step.
void AwakeJoints::Prepare() {
  if (!std::exchange(mJoints.needsPlan, false) && mJoints.guestCount == 0) {
    return;
  }
  mAwake.clear();
  for (const Body& body : mBodies.motions.GetAwakeBodies()) {
    for (const JointIndex index : body.GetJoints()) {
      JointRecord& record = mJoints[index];
      const Body& other = mBodies[record.Other(body.index)];
      if (body.IsDynamic() && record.IsEnabled() && !other.IsSleeping() &&
          (body.index == record.b || !other.IsDynamic())) {
        mAwake.push_back({record.IsGuest() ? nullptr : &record.joint, index, record.a, record.b});
        mIslands.Join(record.a, record.b);
      }
    }
  }
  Sort(mAwake, {}, [this](const PlannedJoint& joint) { return mJoints[joint.index].serial; });
  plan.Make(mAwake);
}

void AwakeJoints::Link(const Body& body) {
  for (const JointIndex index : body.GetJoints()) {
    if (const PlannedJoint* joint = plan.Find(index)) {
      mIslands.Join(joint->a, joint->b);
    }
  }
}

void AwakeJoints::Review() {
  const float step = mBodies.motions.GetStep();
  for (const PlannedJoint& planned : plan.joints) {
    Joint* joint = planned.joint;
    if (joint == nullptr) {
      continue;
    }
    if (planned.actuated) {
      joint->FollowMotors(mBodies[planned.a], mBodies[planned.b], step);
    }
    joint->displaced = joint->displaced && joint->IsTorn();
    if (joint->IsTorn()) {
      DampTornJoint(mBodies[planned.a], mBodies[planned.b], step);
    }
    if (planned.breakingForce < UNBOUNDED && joint->force.Length() * mUnit > planned.breakingForce) {
      JointRecord& record = mJoints[broken.emplace_back(planned.index)];
      record.broken = true;
      record.constraint->setEnabled(false);
      mJoints.needsPlan = true;
    }
  }
}

}  // namespace DaliDynamics::Internal
