#include <dali-dynamics/internal/bullet/joint.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

btTransform FrameIn(const Body& body, const JointSettings::Frame& frame) {
  if (!body.geometry) {
    return btTransform(ToBullet(frame.orientation), ToBullet(frame.pivot));
  }
  Vector3 pivot = frame.pivot * body.geometry->recipe.scale - body.geometry->centreOfMass;
  return btTransform(ToBullet(frame.orientation), ToBullet(pivot));
}

float Nearest(float angle, float near) { return angle + SIMD_2_PI * std::floor((near - angle) / SIMD_2_PI + 0.5F); }

}  // namespace

Joint::Joint(Body& first, Body& second, const JointSettings& source)
    : btGeneric6DofSpring2Constraint(first, second, btTransform::getIdentity(), btTransform::getIdentity()),
      a(first),
      b(second),
      settings(source) {}

void Joint::Refresh() {
  m_frameInA = FrameIn(a, settings.frameA);
  m_frameInB = FrameIn(b, settings.frameB);
  mFlat =
      b.planar && std::abs(m_frameInA.getBasis()[2][2]) > 0.9999F && std::abs(m_frameInB.getBasis()[2][2]) > 0.9999F;
  ChooseRotationOrder();
  forces = {};
  pinForce = {};
  displaced = true;
  const auto holds = [this](std::size_t axis) {
    return settings.axes[axis].IsLocked() && settings.axes[axis].lower == 0;
  };
  mHoldsPivots = holds(0) && holds(1) && (mFlat || holds(2));
  mStiff = settings.axes[5].IsLocked() && (mFlat || (settings.axes[3].IsLocked() && settings.axes[4].IsLocked()));
  const bool pin =
      mFlat && mHoldsPivots && !settings.axes[5].IsActive() && !settings.axes[DISTANCE].IsActive() && !settings.tether;
  if (std::exchange(mPin, pin) || pin) {
    mAngles = {};  // nothing follows a pin's angle
    torque = {};
  }
  for (std::size_t axis = 0; axis < mAngles.size(); ++axis) {
    const JointSettings::Axis& limits = settings.axes[3 + axis];
    if (!limits.IsFree() && (mAngles[axis] < limits.lower - 1 || mAngles[axis] > limits.upper + 1)) {
      mAngles[axis] = (limits.lower + limits.upper) / 2;
    }
  }
}

// The middle one of three Euler angles must stay within a quarter turn, so the axis that turns least goes there.
void Joint::ChooseRotationOrder() {
  const auto range = [this](std::size_t axis) {
    const JointSettings::Axis& limits = settings.axes[3 + axis];
    return limits.IsFree() ? (limits.IsActive() ? 20.0F : 10.0F)
                           : std::max(std::abs(limits.lower), std::abs(limits.upper));
  };
  if (range(1) <= std::min(range(0), range(2))) {
    setRotationOrder(RO_XYZ);
  } else {
    setRotationOrder(range(0) <= range(2) ? RO_YXZ : RO_XZY);
  }
}

Joint::Reading Joint::Read(const btTransform& poseA, const btTransform& poseB) {
  Reading reading;
  reading.pivotA = poseA * m_frameInA.getOrigin();
  reading.pivotB = poseB * m_frameInB.getOrigin();
  const btVector3 offset = (reading.pivotB - reading.pivotA) * b.getLinearFactor();
  const btMatrix3x3 axes = (poseA.getBasis() * m_frameInA.getBasis()).transpose();
  for (int axis = 0; axis < 3; ++axis) {
    reading.directions[axis] = reading.directions[3 + axis] = axes[axis];
    reading.positions[axis] = offset.dot(axes[axis]);
  }
  reading.positions[DISTANCE] = offset.length();
  reading.directions[DISTANCE] = UnitOr(offset, axes[1]);

  if (mFlat) {
    const btVector3 turned = poseB.getBasis() * m_frameInB.getBasis().getColumn(0);
    reading.positions[5] = std::atan2(turned.dot(axes[1]), turned.dot(axes[0]));
  } else {
    calculateTransforms(poseA, poseB);
    for (int axis = 0; axis < 3; ++axis) {
      reading.directions[3 + axis] = getAxis(axis).length2() < 2 ? getAxis(axis) : axes[axis];  // NaN at the pole
      reading.positions[3 + axis] = -getAngle(axis);  // Bullet measures A from B
    }
  }
  for (std::size_t axis = 0; axis < mAngles.size(); ++axis) {
    const JointSettings::Axis& limits = settings.axes[3 + axis];
    float& angle = reading.positions[3 + axis];
    angle = mAngles[axis] = limits.IsFree() && !limits.spring ? angle : Nearest(angle, mAngles[axis]);
  }
  return reading;
}

float Joint::GetOwnForce() const {
  float sum = 0;
  if (mPin) {
    return sum;
  }
  for (const std::size_t axis : std::array<std::size_t, 4>{0, 1, 2, DISTANCE}) {
    sum += std::abs(forces[axis].spring + forces[axis].motor);
  }
  return sum;
}

bool Joint::HasRunningMotor() const {
  return !mPin && std::any_of(settings.axes.begin(), settings.axes.end(), [](const JointSettings::Axis& axis) {
    return axis.motor && axis.motorVelocity != 0 && axis.motorForce > 0 && !axis.IsLocked();
  });
}

}  // namespace DaliDynamics::Internal
