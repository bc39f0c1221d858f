#include <BulletDynamics/ConstraintSolver/btGeneric6DofSpring2Constraint.h>
#include <dali-dynamics/internal/collision/tuning.h>
#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/solver/joint.h>
#include <dali-dynamics/internal/solver/motions.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

constexpr std::array<std::size_t, 4> LINEAR_AXES{0, 1, 2, Joint::DISTANCE};

btTransform FrameIn(const Body& body, const JointSettings::Frame& frame) {
  const Vector3 pivot = frame.pivot * body.geometry->recipe.scale - body.geometry->centreOfMass;
  return btTransform(ToBullet(frame.orientation), ToBullet(pivot));
}

// Joint settings give forces in N and torques in N·m.
float ToPixels(std::size_t axis, float unit) { return JointSettings::IsAngular(axis) ? 1 / (unit * unit) : 1 / unit; }

bool IsRunning(const JointSettings::Axis& axis) {
  return axis.motor && axis.motorVelocity != 0 && axis.motorForce > 0 && !axis.IsLocked();
}

float Nearest(float angle, float near) { return angle + SIMD_2_PI * std::floor((near - angle) / SIMD_2_PI + 0.5F); }

}  // namespace

void Joint::Refresh(const Body& a, const Body& b) {
  frameA = FrameIn(a, settings.frameA);
  frameB = FrameIn(b, settings.frameB);
  mFlat = b.planar && std::abs(frameA.getBasis()[2][2]) > 0.9999F && std::abs(frameB.getBasis()[2][2]) > 0.9999F;
  mPlanar = b.planar;
  ChooseRotationOrder();
  forces = {};
  pinForce = pinRelaxation = {};
  displaced = true;
  const auto holds = [this](std::size_t axis) {
    return settings.axes[axis].IsLocked() && settings.axes[axis].lower == 0;
  };
  mHoldsPivots = holds(0) && holds(1) && (mFlat || holds(2));
  mWeld = settings.axes[5].IsLocked() && (mFlat || (settings.axes[3].IsLocked() && settings.axes[4].IsLocked()));
  mPassive = !settings.tether && std::ranges::none_of(settings.axes, [](const JointSettings::Axis& axis) {
    return axis.spring || axis.motor;
  });
  mMotorised = std::ranges::any_of(settings.axes, IsRunning);
  mMotorMarks.reset();
  mStalledSeconds = mLaggingSeconds = 0;

  const bool pin =
      mFlat && mHoldsPivots && !settings.axes[5].IsActive() && !settings.axes[DISTANCE].IsActive() && !settings.tether;
  if (std::exchange(mPin, pin) || pin) {
    mAngles = {};  // a pin's angle is not tracked
    torque = {};
  }
  for (std::size_t axis = 0; axis < mAngles.size(); ++axis) {
    const JointSettings::Axis& limits = settings.axes[3 + axis];
    if (!limits.IsFree() && (mAngles[axis] < limits.lower - 1 || mAngles[axis] > limits.upper + 1)) {
      mAngles[axis] = (limits.lower + limits.upper) / 2;
    }
  }
}

// The middle one of three Euler angles must stay within ±90°, so the axis with the smallest range goes there.
void Joint::ChooseRotationOrder() {
  const auto range = [this](std::size_t axis) {
    const JointSettings::Axis& limits = settings.axes[3 + axis];
    return limits.IsFree() ? (limits.IsActive() ? 20.0F : 10.0F)
                           : std::max(std::abs(limits.lower), std::abs(limits.upper));
  };
  if (range(1) <= std::min(range(0), range(2))) {
    mOrder = RotationOrder::XYZ;
  } else {
    mOrder = range(0) <= range(2) ? RotationOrder::YXZ : RotationOrder::XZY;
  }
}

void Joint::ReadEulerAngles(const btMatrix3x3& basisA, const btMatrix3x3& basisB, Reading& reading) const {
  const btMatrix3x3 relative = basisA.inverse() * basisB;
  btVector3 angles = Zero();
  std::array<int, 3> order{0, 1, 2};
  if (mOrder == RotationOrder::XYZ) {
    btGeneric6DofSpring2Constraint::matrixToEulerXYZ(relative, angles);
  } else if (mOrder == RotationOrder::YXZ) {
    btGeneric6DofSpring2Constraint::matrixToEulerYXZ(relative, angles);
    order = {1, 0, 2};
  } else {
    btGeneric6DofSpring2Constraint::matrixToEulerXZY(relative, angles);
    order = {0, 2, 1};
  }
  // The first angle is about an axis of B, and the last about an axis of A. Each direction here is chosen so that its
  // row measures only its own angle.
  const auto [first, middle, last] = order;
  const btVector3 ofB = basisB.getColumn(first);
  const btVector3 ofA = basisA.getColumn(last);
  const btVector3 across = ofA.cross(ofB);
  std::array<btVector3, 3> directions;
  directions[first] = across.cross(ofA);
  directions[middle] = mOrder == RotationOrder::XYZ ? across : -across;
  directions[last] = ofB.cross(across);
  for (int axis = 0; axis < 3; ++axis) {
    reading.directions[3 + axis] = UnitOr(directions[axis], reading.directions[3 + axis]);  // zero in gimbal lock
    reading.positions[3 + axis] = -angles[axis];                                            // Bullet measures A from B
  }
}

Joint::Reading Joint::Read(const btTransform& poseA, const btTransform& poseB) {
  Reading reading;
  reading.pivotA = poseA * frameA.getOrigin();
  reading.pivotB = poseB * frameB.getOrigin();
  const btVector3 offset = (reading.pivotB - reading.pivotA) * btVector3(1, 1, mPlanar ? 0 : 1);
  const btMatrix3x3 axes = (poseA.getBasis() * frameA.getBasis()).transpose();
  for (int axis = 0; axis < 3; ++axis) {
    reading.directions[axis] = reading.directions[3 + axis] = axes[axis];
    reading.positions[axis] = offset.dot(axes[axis]);
  }
  reading.positions[DISTANCE] = offset.length();
  reading.directions[DISTANCE] = UnitOr(offset, axes[1]);

  if (mFlat) {
    const btVector3 turned = poseB.getBasis() * frameB.getBasis().getColumn(0);
    reading.positions[5] = Elementary::Atan2(turned.dot(axes[1]), turned.dot(axes[0]));
  } else {
    ReadEulerAngles(poseA.getBasis() * frameA.getBasis(), poseB.getBasis() * frameB.getBasis(), reading);
  }
  for (std::size_t axis = 0; axis < mAngles.size(); ++axis) {
    const JointSettings::Axis& limits = settings.axes[3 + axis];
    float& angle = reading.positions[3 + axis];
    angle = mAngles[axis] = limits.IsFree() && !limits.spring ? angle : Nearest(angle, mAngles[axis]);
  }
  return reading;
}

Joint::Levers Joint::GetLevers(const Reading& reading, std::size_t axis, const btVector3& centreA,
                               const btVector3& centreB) const {
  const btVector3& direction = reading.directions[axis];
  if (JointSettings::IsAngular(axis)) {
    return {Zero(), direction, direction};
  }
  const bool slides = axis != DISTANCE && !mHoldsPivots;
  const btVector3 armA = (slides ? reading.pivotB : reading.pivotA) - centreA;
  return {direction, armA.cross(direction), (reading.pivotB - centreB).cross(direction)};
}

// A tether of no length has no direction, so it pulls along each linear axis instead.
bool Joint::IsTethered(std::size_t axis) const {
  if (settings.suspension) {
    return settings.tether && axis == 0;
  }
  return settings.tether && (settings.length > 0 ? axis == DISTANCE : axis < 3);
}

Joint::AxisSpring Joint::GetSpring(std::size_t axis, float unit, float inverseMassA, float inverseMassB) const {
  const JointSettings::Axis& own = settings.axes[axis];
  if (IsTethered(axis)) {
    const float mass = 1 / (settings.suspension && inverseMassA > 0 ? inverseMassA : inverseMassA + inverseMassB);
    return {settings.tether->stiffness * mass, settings.tether->damping * mass, 0, settings.length};
  }
  if (!own.spring || own.IsLocked()) {
    return {};
  }
  return {JointSettings::IsAngular(axis) ? own.stiffness * ToPixels(axis, unit) : own.stiffness, 0, own.damping,
          own.IsFree() ? 0 : own.lower + (own.upper - own.lower) * own.centre};
}

float Joint::GetMotorForce(std::size_t axis, float unit) const {
  const JointSettings::Axis& own = settings.axes[axis];
  return own.motor && !own.IsLocked() ? own.motorForce * ToPixels(axis, unit) : 0;
}

float Joint::GetMotorSpeed(std::size_t axis, float position, float step) const {
  const JointSettings::Axis& own = settings.axes[axis];
  return own.IsFree() ? own.motorVelocity
                      : std::clamp(own.motorVelocity, std::min(0.0F, own.lower - position) / step,
                                   std::max(0.0F, own.upper - position) / step);
}

float Joint::GetPace(const Body& a, const Body& b) const {
  const Velocity ofA = a.GetVelocity();
  const Velocity ofB = b.GetVelocity();
  const bool spans = ActsAlong(DISTANCE);
  const bool slides = !mHoldsPivots && !spans;
  float squared = std::max(frameA.getOrigin().isZero() && !slides ? 0 : ofA.angular.length2(),
                           frameB.getOrigin().isZero() ? 0 : ofB.angular.length2());
  if (spans) {
    const btVector3 offset =
        (b.GetTransform() * frameB.getOrigin() - a.GetTransform() * frameA.getOrigin()) * b.GetLinearFactor();
    const float length = std::max({offset.length(), settings.length, 1.0F});
    // Extra inertia cannot steady a rope, so it needs sub-steps instead. Its frequency is scaled so that
    // MOST_LINK_RINGING corresponds to FASTEST_LOSSLESS_TURN.
    const float ringing = stiffened ? 2 * force.Length() * (a.inverseMass + b.inverseMass) / length : 0;
    squared = std::max({squared, ((ofB.linear - ofA.linear).cross(offset) / (length * length)).length2(),
                        ringing * FASTEST_LOSSLESS_TURN * FASTEST_LOSSLESS_TURN / MOST_LINK_RINGING});
  }
  return std::sqrt(squared);
}

float Joint::GetOwnForce() const {
  float sum = 0;
  for (const std::size_t axis : LINEAR_AXES) {
    sum += std::abs(forces[axis].spring + forces[axis].motor);
  }
  return sum;
}

void Joint::FollowMotors(const Body& a, const Body& b, float step) {
  if (!mMotorised) {
    return;
  }
  const Reading reading = Read(a.GetTransform(), b.GetTransform());
  const float radius =
      std::max(a.IsDynamic() ? a.geometry->outerRadius : 0, b.IsDynamic() ? b.geometry->outerRadius : 0);
  bool moved = !mMotorMarks;
  bool gained = moved;
  std::array<float, DISTANCE> lags{};
  for (std::size_t axis = 0; axis < DISTANCE && mMotorMarks; ++axis) {
    if (!IsRunning(settings.axes[axis])) {
      continue;
    }
    const float speed = settings.axes[axis].motorVelocity;
    const float mark = (*mMotorMarks)[axis];
    const float position =
        JointSettings::IsAngular(axis) ? Nearest(reading.positions[axis], mark) : reading.positions[axis];
    const float pixels = JointSettings::IsAngular(axis) ? radius : 1;
    const float gone = speed > 0 ? position - mark : mark - position;
    const float least = std::min(TOUCH_SEPARATION / pixels, std::abs(speed) * TIME_TO_SLEEP / 4);
    // A motor that its load drives backward counts as moving too.
    moved = moved || gone > least || -gone * pixels > PARTING_SEPARATION;
    gained = gained || gone > mMotorLags[axis] + least;
    lags[axis] = std::max(0.0F, mMotorLags[axis] - gone);
  }
  mStalledSeconds = moved ? 0 : mStalledSeconds + step;
  mLaggingSeconds = gained ? 0 : mLaggingSeconds + step;
  if (moved) {
    std::copy_n(reading.positions.begin(), DISTANCE, mMotorMarks.emplace().begin());
    mMotorLags = lags;
  }
}

void Joint::Serialize(Archive& archive) {
  Vector3 angles(mAngles[0], mAngles[1], mAngles[2]);
  archive.Number("angles", angles);
  mAngles = {angles.x, angles.y, angles.z};
  archive.Number("force", force);
  archive.Number("torque", torque);
  archive.Flag("displaced", displaced);
  archive.Number("stalledSeconds", mStalledSeconds, Ranges::NOT_NEGATIVE);
  archive.Warm([&] {
    archive.Counts(stiffened);
    archive.Plain(Ranges::FINITE, pinForce, pinRelaxation, opening, forces, mMotorLags, mLaggingSeconds);
    archive.Optional(ITEM, mMotorMarks, [&archive](auto& marks) { archive.Plain(Ranges::FINITE, marks); });
  });
}

void DampTornJoint(const Body& a, const Body& b, float step) {
  const float kept = 1 / (1 + TORN_JOINT_DAMPING * step);
  const btVector3 impulse =
      (b.GetVelocity().linear - a.GetVelocity().linear) * ((1 - kept) / (a.inverseMass + b.inverseMass));
  for (const Body* body : {&a, &b}) {
    if (body->IsDynamic() && body->IsAwake()) {
      const auto [linear, angular] = body->GetVelocity();
      body->motions->SetVelocity(body->motions->SlotOf(body->index),
                                 {linear + (body == &a ? impulse : -impulse) * body->inverseMass, angular * kept});
    }
  }
}

}  // namespace DaliDynamics::Internal
