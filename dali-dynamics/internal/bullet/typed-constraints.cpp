#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/bullet/typed-constraints.h>
#include <dali-dynamics/internal/common/call.h>

namespace DaliDynamics::Internal {
namespace {

class RowWriter {
 public:
  // Bullet drops a row whose inverse effective mass is below its epsilon, and in px that happens to the angular rows of
  // a large body. So angular rows are scaled to describe the motion of a rim at `radius`.
  RowWriter(btTypedConstraint::btConstraintInfo2& info, float radius) : mInfo(info), mRadius(std::max(radius, 1.0F)) {}

  // Adds a row that makes B move along the levers at `speed`, relative to A.
  void Add(const Joint::Levers& levers, float speed, float lowestImpulse, float highestImpulse) {
    const float scale = levers.linear.isZero() ? mRadius : 1;
    for (int axis = 0; axis < 3; ++axis) {
      mInfo.m_J1linearAxis[mAt + axis] = -levers.linear[axis];
      mInfo.m_J2linearAxis[mAt + axis] = levers.linear[axis];
      mInfo.m_J1angularAxis[mAt + axis] = -levers.aboutA[axis] * scale;
      mInfo.m_J2angularAxis[mAt + axis] = levers.aboutB[axis] * scale;
    }
    mInfo.m_constraintError[mAt] = speed * scale;
    mInfo.m_lowerLimit[mAt] = lowestImpulse / scale;
    mInfo.m_upperLimit[mAt] = highestImpulse / scale;
    mAt += mInfo.rowskip;
  }

 private:
  btTypedConstraint::btConstraintInfo2& mInfo;
  float mRadius;
  int mAt = 0;
};

float GetTurningRadius(const Body& body) { return body.IsDynamic() ? body.geometry->outerRadius : UNBOUNDED; }

// The spring's impulse over one implicit step. Bullet's iteration diverges on a row that is as soft as a spring, so the
// impulse is computed here and the row is fixed to it.
float FindSpringImpulse(const Joint::AxisSpring& spring, float position, const Joint::Levers& levers, const Body& a,
                        const Body& b, float step) {
  const auto speedOf = [&](const Body& body, const btVector3& about) {
    const auto [linear, angular] = body.GetVelocity();
    const btVector3& force = btRigidBody::upcast(body.object)->getTotalForce();
    return levers.linear.dot(linear + force * (body.inverseMass * step)) + about.dot(angular);
  };
  const float inverseMass = levers.linear.length2() * (a.inverseMass + b.inverseMass) +
                            levers.aboutA.dot(a.GetInverseInertia() * levers.aboutA) +
                            levers.aboutB.dot(b.GetInverseInertia() * levers.aboutB);
  if (!(inverseMass > 0)) {
    return 0;
  }
  const float ahead = std::min(1.0F, spring.stiffness * step * step * inverseMass);
  const float drag = (spring.GetDamping(1 / inverseMass) + ahead * spring.stiffness * step) * step;
  const float speed = speedOf(b, levers.aboutB) - speedOf(a, levers.aboutA);
  return -(spring.stiffness * (position - spring.rest) * step + drag * speed) / (1 + drag * inverseMass);
}

}  // namespace

void OwnConstraint::setParam(int /*name*/, btScalar /*value*/, int /*axis*/) {
  Call("btTypedConstraint::setParam").Refuse("this constraint is a DynamicsJoint; change it through that handle");
}

btScalar OwnConstraint::getParam(int /*name*/, int /*axis*/) const {
  Call("btTypedConstraint::getParam").Refuse("this constraint is a DynamicsJoint; read it through that handle");
}

JointConstraint::JointConstraint(btRigidBody& a, btRigidBody& b, JointIndex index, JointStore& joints,
                                 const BodyStore& bodies, float unit)
    : OwnConstraint(a, b), mIndex(index), mJoints(joints), mBodies(bodies), mUnit(unit) {
  setJointFeedback(&mFeedback);
  setOverrideNumSolverIterations(STOCK_JOINT_ITERATIONS);
}

std::pair<btTransform, btTransform> JointConstraint::GetFrames() const {
  const Joint& joint = mJoints[mIndex].joint;
  return {m_rbA.getWorldTransform() * joint.frameA, m_rbB.getWorldTransform() * joint.frameB};
}

void JointConstraint::ReportLoad() const {
  JointRecord& record = mJoints[mIndex];
  const btVector3 arm = mBodies[record.b].GetTransform().getBasis() * record.joint.frameB.getOrigin();
  const btVector3& force = mFeedback.m_appliedForceBodyB;
  record.joint.force = FromBullet(force);
  record.joint.torque = FromBullet((mFeedback.m_appliedTorqueBodyB - arm.cross(force)) * m_rbB.getAngularFactor());
}

void JointConstraint::getInfo1(btConstraintInfo1* info) {
  const Joint& joint = mJoints[mIndex].joint;
  *info = {0, 0};
  for (std::size_t axis = 0; axis < JointSettings::AXIS_COUNT; ++axis) {
    const JointSettings::Axis& own = joint.settings.axes[axis];
    if (joint.ActsAlong(axis)) {
      info->m_numConstraintRows += (own.IsLocked() ? 1 : (own.IsFree() ? 0 : 2)) +
                                   (joint.GetSpring(axis, mUnit, 1, 1).stiffness > 0 ? 1 : 0) +
                                   (joint.GetMotorForce(axis, mUnit) > 0 ? 1 : 0);
    }
  }
}

void JointConstraint::getInfo2(btConstraintInfo2* info) {
  JointRecord& record = mJoints[mIndex];
  Joint& joint = record.joint;
  const Body& a = mBodies[record.a];
  const Body& b = mBodies[record.b];
  const float step = 1 / info->fps;
  const Joint::Reading reading = joint.Read(a.GetTransform(), b.GetTransform());
  RowWriter rows(*info, std::min({GetTurningRadius(a), GetTurningRadius(b), Limits::COORDINATE}));
  joint.opening = 0;
  for (std::size_t axis = 0; axis < JointSettings::AXIS_COUNT; ++axis) {
    if (!joint.ActsAlong(axis)) {
      continue;
    }
    const JointSettings::Axis& own = joint.settings.axes[axis];
    const Joint::Levers levers = joint.GetLevers(reading, axis, a.GetCentre(), b.GetCentre());
    const float position = reading.positions[axis];
    const auto correction = [&](float error) {
      joint.opening = std::max(joint.opening, JointSettings::IsAngular(axis) ? 0 : std::abs(error));
      const float fastest = joint.GetFastestCorrection(axis);
      return std::clamp(-error * info->erp * info->fps, -fastest, fastest);
    };
    if (joint.GetSpring(axis, mUnit, 1, 1).stiffness > 0) {
      const Joint::AxisSpring spring = joint.GetSpring(axis, mUnit, a.inverseMass, b.inverseMass);
      const float impulse = FindSpringImpulse(spring, position, levers, a, b, step);
      rows.Add(levers, 0, impulse, impulse);
    }
    if (const float most = joint.GetMotorForce(axis, mUnit) * step; joint.GetMotorForce(axis, mUnit) > 0) {
      rows.Add(levers, joint.GetMotorSpeed(axis, position, step), -most, most);
    }
    if (own.IsLocked()) {
      rows.Add(levers, correction(position - own.lower), -SIMD_INFINITY, SIMD_INFINITY);
    } else if (!own.IsFree()) {
      const float below = position - own.lower;
      const float above = position - own.upper;
      rows.Add(levers, below > 0 ? -below * info->fps : correction(below), 0, SIMD_INFINITY);
      rows.Add(levers, above < 0 ? -above * info->fps : correction(above), -SIMD_INFINITY, 0);
    }
  }
}

void DriveConstraint::getInfo1(btConstraintInfo1* info) { *info = {mBody.planar ? 3 : 6, 0}; }

void DriveConstraint::getInfo2(btConstraintInfo2* info) {
  const Drive& drive = *mBody.FindDrive();
  const btMatrix3x3 inverseInertia = mBody.GetInverseInertia();
  RowWriter rows(*info, mBody.geometry->outerRadius);
  for (int axis = 0; axis < 3; ++axis) {
    const btVector3& way = btMatrix3x3::getIdentity()[axis];
    if (!mBody.planar || axis < 2) {
      const float most = drive.maxAcceleration / (mBody.inverseMass * info->fps);
      rows.Add({way, Zero(), Zero()}, ToBullet(drive.velocity)[axis], -most, most);
    }
    if (!mBody.planar || axis == 2) {
      const float inverse = inverseInertia[axis][axis];
      const float most = inverse > 0 ? drive.maxAngularAcceleration / (inverse * info->fps) : 0;
      rows.Add({Zero(), way, way}, ToBullet(drive.spin)[axis], -most, most);
    }
  }
}

void RollingConstraint::getInfo2(btConstraintInfo2* info) {
  std::array<btVector3, 3> axes{UnitOr(m_rbB.getAngularVelocity() - m_rbA.getAngularVelocity(), {0, 0, 1})};
  btPlaneSpace1(axes[0], axes[1], axes[2]);
  RowWriter rows(*info, mRadius);
  for (const btVector3& axis : axes) {
    rows.Add({Zero(), axis, axis}, 0, -mImpulse, mImpulse);
  }
}

}  // namespace DaliDynamics::Internal
