#pragma once

#include <dali-dynamics/internal/bullet/body-store.h>
#include <dali-dynamics/internal/bullet/joint-store.h>

// Our joints, drives and rolling resistance as Bullet's solvers see them.
namespace DaliDynamics::Internal {

/// The base of our constraints. They have no Bullet constraint type, and none of Bullet's parameters.
class OwnConstraint : public btTypedConstraint {
 public:
  OwnConstraint(btRigidBody& a, btRigidBody& b) : btTypedConstraint(MAX_CONSTRAINT_TYPE, a, b) {}

  void setParam(int name, btScalar value, int axis) override;
  btScalar getParam(int name, int axis) const override;
};

/// Gives Bullet's solver a row for each lock, limit, spring and motor of a joint. btGeneric6DofSpring2Constraint will
/// not do: it caps a spring's stiffness, measures angles the other way round, and has no distance constraint, which
/// ropes need.
class JointConstraint final : public OwnConstraint {
 public:
  JointConstraint(btRigidBody& a, btRigidBody& b, JointIndex index, JointStore& joints, const BodyStore& bodies,
                  float unit);

  /// Gives the joint the force and the torque that Bullet's solver has reported.
  void ReportLoad() const;
  /// The joint's two frames, in the coordinates of Bullet's world.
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

/// Resists the relative rotation of two bodies with a limited angular impulse, for one step. Bullet's own rolling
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
