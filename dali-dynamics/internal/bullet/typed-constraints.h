#pragma once

#include <dali-dynamics/internal/bullet/body-store.h>
#include <dali-dynamics/internal/bullet/joint-store.h>

// Our joints, drives and rolling resistance as Bullet's solvers see them.
namespace DaliDynamics::Internal {

/// A kind of constraint that Bullet has no name for, and that has none of its parameters.
class OwnConstraint : public btTypedConstraint {
 public:
  OwnConstraint(btRigidBody& a, btRigidBody& b) : btTypedConstraint(MAX_CONSTRAINT_TYPE, a, b) {}

  void setParam(int name, btScalar value, int axis) override;
  btScalar getParam(int name, int axis) const override;
};

/// Gives a row for each lock, limit, spring and motor of a joint. Those of btGeneric6DofSpring2Constraint cap a
/// spring's stiffness, turn the other way, and know no distance, which ropes need.
class JointConstraint final : public OwnConstraint {
 public:
  JointConstraint(btRigidBody& a, btRigidBody& b, JointIndex index, JointStore& joints, const BodyStore& bodies,
                  float unit);

  /// Gives the joint the force and the torque that Bullet's solver has reported.
  void ReportLoad() const;
  /// In Bullet's world.
  std::pair<btTransform, btTransform> GetFrames() const;

  void getInfo1(btConstraintInfo1* info) override;
  void getInfo2(btConstraintInfo2* info) override;

 private:
  JointIndex mIndex;
  JointStore& mJoints;
  const BodyStore& mBodies;
  float mUnit;
  btJointFeedback mFeedback{Zero(), Zero(), Zero(), Zero()};
};

/// Holds a body's velocities at those of its drive, for one step.
class DriveConstraint final : public OwnConstraint {
 public:
  DriveConstraint(btRigidBody& ground, btRigidBody& driven, const Body& body)
      : OwnConstraint(ground, driven), mBody(body) {}

  void getInfo1(btConstraintInfo1* info) override;
  void getInfo2(btConstraintInfo2* info) override;

 private:
  const Body& mBody;
};

/// Resists the turning of two bodies on each other with up to an angular impulse, for one step. Bullet's own rolling
/// friction is capped at a figure that is meant for metres.
class RollingConstraint final : public OwnConstraint {
 public:
  RollingConstraint(btRigidBody& a, btRigidBody& b, float radius, float impulse)
      : OwnConstraint(a, b), mRadius(radius), mImpulse(impulse) {}

  void getInfo1(btConstraintInfo1* info) override { *info = {3, 0}; }
  void getInfo2(btConstraintInfo2* info) override;

 private:
  float mRadius;
  float mImpulse;
};

}  // namespace DaliDynamics::Internal
