#include <dali-dynamics/internal/bullet/solver/joint-solver.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

constexpr float FASTEST_TURN = 30;  // rad/s, at which an angle is put right

bool IsAngular(std::size_t axis) { return axis >= 3 && axis < Joint::DISTANCE; }

float Total(const Joint::AxisForces& forces) { return forces.lower - forces.upper + forces.spring + forces.motor; }

Joint::AxisForces Scaled(const Joint::AxisForces& forces, float factor) {
  return {forces.lower * factor, forces.upper * factor, forces.spring * factor, forces.motor * factor};
}

// A tether of no length has no direction, so it pulls along each linear axis instead.
bool IsTethered(const JointSettings& settings, std::size_t axis) {
  return settings.tether && (settings.length > 0 ? axis == Joint::DISTANCE : axis < 3);
}

}  // namespace

void JointSolver::Prepare(std::span<btTypedConstraint* const> constraints, const Setup& setup) {
  mSetup = setup;
  mEntries.clear();
  mFreedoms.clear();
  mPins.Begin(setup.softness, setup.subStep);
  for (btTypedConstraint* constraint : constraints) {
    auto& joint = static_cast<Joint&>(*constraint);
    if (joint.IsPin()) {
      mPins.Add(joint);
      continue;
    }
    joint.setUserConstraintId(static_cast<int>(mEntries.size()));
    joint.force = joint.torque = {};
    Entry entry{
        &joint, mBodies.SlotOf(joint.a), mBodies.SlotOf(joint.b), static_cast<std::uint32_t>(mFreedoms.size()), 0, 0};
    for (const bool locked : {true, false}) {
      for (std::size_t axis = 0; axis < JointSettings::AXIS_COUNT; ++axis) {
        const JointSettings::Axis& settings = joint.settings.axes[axis];
        if (settings.IsLocked() == locked && (settings.IsActive() || IsTethered(joint.settings, axis)) &&
            joint.CanMoveAlong(axis)) {
          AddFreedom(entry, axis);
        }
      }
    }
    Build(entry);
    mEntries.push_back(entry);
  }
}

void JointSolver::AddFreedom(Entry& entry, std::size_t axis) {
  const Joint& joint = *entry.joint;
  const JointSettings::Axis& settings = joint.settings.axes[axis];
  const float toPixels = IsAngular(axis) ? 1 / (mSetup.unit * mSetup.unit) : 1 / mSetup.unit;
  Freedom& freedom = mFreedoms.emplace_back();
  freedom.axis = static_cast<std::uint8_t>(axis);
  freedom.locked = settings.IsLocked();
  freedom.fastest = IsAngular(axis) ? FASTEST_TURN : joint.GetFastestPull();
  if (IsTethered(joint.settings, axis)) {
    const float mass = 1 / (joint.a.getInvMass() + joint.b.getInvMass());
    freedom.stiffness = joint.settings.tether->stiffness * mass;
    freedom.damping = joint.settings.tether->damping * mass;
    freedom.rest = joint.settings.length;
  } else if (settings.spring && !freedom.locked) {
    freedom.stiffness = IsAngular(axis) ? settings.stiffness * toPixels : settings.stiffness;
    freedom.damping = -settings.damping;
    freedom.rest = settings.IsFree() ? 0 : settings.lower + (settings.upper - settings.lower) * settings.centre;
  }
  freedom.strongestMotor = settings.motor && !freedom.locked ? settings.motorForce * toPixels * mSetup.subStep : 0;
  freedom.impulses = Scaled(joint.forces[axis], mSetup.subStep);
  entry.locks += freedom.locked ? 1 : 0;
  ++entry.count;
}

btTransform JointSolver::GetTransform(const Body& body, std::uint32_t slot) const {
  const Vector3 turn = FromBullet(mBodies.Angular(mBodies.moved[slot], mBodies.turned[slot]));
  return btTransform(
      turn == Vector3::ZERO ? body.getWorldTransform().getBasis() : ToBullet(Turned(body.orientation, turn)),
      body.getWorldTransform().getOrigin() + mBodies.Linear(mBodies.moved[slot]));
}

void JointSolver::Build(const Entry& entry) {
  Joint& joint = *entry.joint;
  btTransform poseA = GetTransform(joint.a, entry.slotA);
  btTransform poseB = GetTransform(joint.b, entry.slotB);
  // Measured from B's start, which keeps small motions exact far from the origin.
  poseA.setOrigin(joint.a.getWorldTransform().getOrigin() - joint.b.getWorldTransform().getOrigin() +
                  mBodies.Linear(mBodies.moved[entry.slotA]));
  poseB.setOrigin(mBodies.Linear(mBodies.moved[entry.slotB]));
  const Joint::Reading reading = joint.Read(poseA, poseB);
  const auto freedoms = FreedomsOf(entry);
  for (std::size_t i = 0; i < freedoms.size(); ++i) {
    Freedom& freedom = freedoms[i];
    const btVector3& direction = freedom.direction = reading.directions[freedom.axis];
    const bool slides = freedom.axis != Joint::DISTANCE && !joint.HoldsPivots();
    const btVector3 armA = (slides ? reading.pivotB : reading.pivotA) - poseA.getOrigin();
    const btVector3 armB = reading.pivotB - poseB.getOrigin();
    ScalarRow& row = freedom.row = mBodies.MakeRow(
        entry.slotA, entry.slotB,
        IsAngular(freedom.axis) ? mBodies.MakeJacobian(Zero(), direction, direction)
                                : mBodies.MakeJacobian(direction, armA.cross(direction), armB.cross(direction)));
    freedom.position = reading.positions[freedom.axis] - (freedom.locked ? joint.settings.axes[freedom.axis].lower : 0);
    for (std::size_t lock = 0; lock < std::min<std::size_t>(i, entry.locks); ++lock) {
      const Freedom& held = freedoms[lock];
      const float share = freedom.shares[lock] = row.jacobian.Dot(held.row.response) * held.row.mass;
      row.jacobian.AddScaled(held.row.jacobian, -share);
      row.response.AddScaled(held.row.response, -share);
      freedom.position -= freedom.locked ? share * held.position : 0;
    }
    const float mobility = row.jacobian.Dot(row.response);
    row.mass = mobility * row.mass > 1e-9F ? 1 / mobility : 0;
    if (row.mass == 0) {
      freedom.impulses = {};
    }
  }
  ConvertImpulses(entry, true);
}

void JointSolver::ConvertImpulses(const Entry& entry, bool toRows) {
  const auto freedoms = FreedomsOf(entry);
  for (std::size_t step = 0; step < entry.locks; ++step) {
    const std::size_t lock = toRows ? step : entry.locks - 1 - step;
    float taken = 0;
    for (std::size_t later = lock + 1; later < freedoms.size(); ++later) {
      taken += freedoms[later].shares[lock] * Total(freedoms[later].impulses);
    }
    freedoms[lock].impulses.lower += toRows ? taken : -taken;
  }
}

void JointSolver::ApplyImpulses(float sign) {
  for (const Freedom& freedom : mFreedoms) {
    mBodies.Apply(freedom.row, sign * Total(freedom.impulses));
  }
}

void JointSolver::WarmStart() {
  ApplyImpulses(1);
  mPins.WarmStart();
}

void JointSolver::Push() {
  Solve(true);
  mPins.Push();
}

void JointSolver::Relax() {
  // The impulses turn with their axes.
  ApplyImpulses(-1);
  for (const Entry& entry : mEntries) {
    ConvertImpulses(entry, false);
    Build(entry);
  }
  ApplyImpulses(1);
  Solve(false);
  Tally();
  mPins.Relax();
}

void JointSolver::SolveSpring(Freedom& freedom) {
  const float step = mSetup.subStep;
  const float mass = freedom.row.mass;
  const float damping =
      freedom.damping < 0 ? -2 * freedom.damping * std::sqrt(freedom.stiffness * mass) : freedom.damping;
  // Looking ahead keeps a stiff spring stable, but would damp a soft one, so it grows with the stiffness.
  const float ahead = std::min(1.0F, freedom.stiffness * step * step / mass);
  const float drag = (damping + ahead * freedom.stiffness * step) * step;
  const float pull = freedom.stiffness * (freedom.position - freedom.rest) * step;
  const float change = -(pull + drag * mBodies.SpeedAlong(freedom.row) + freedom.impulses.spring) / (1 + drag / mass);
  freedom.impulses.spring += change;
  mBodies.Apply(freedom.row, change);
}

// `sign` is the way that the limit pushes. A lock has none, and pushes either way.
void JointSolver::SolveLimit(const Freedom& freedom, float& impulse, float gap, float sign, bool push) {
  const float speed = sign * mBodies.SpeedAlong(freedom.row);
  float change = -freedom.row.mass * speed;
  if (gap > 0 && !freedom.locked) {
    change -= freedom.row.mass * gap / mSetup.subStep;
  } else if (push) {
    const float bias = std::clamp(gap * mSetup.softness.biasRate, -freedom.fastest, freedom.fastest);
    change = (change - freedom.row.mass * bias) * mSetup.softness.massScale - impulse * mSetup.softness.impulseScale;
  }
  change = freedom.locked ? change : std::max(change, -impulse);
  impulse += change;
  mBodies.Apply(freedom.row, sign * change);
}

void JointSolver::Solve(bool push) {
  for (const Entry& entry : mEntries) {
    for (Freedom& freedom : FreedomsOf(entry)) {
      if (freedom.row.mass == 0) {
        continue;
      }
      if (freedom.locked) {
        SolveLimit(freedom, freedom.impulses.lower, freedom.position, 1, push);
        continue;
      }
      const JointSettings::Axis& settings = entry.joint->settings.axes[freedom.axis];
      if (freedom.stiffness > 0 && push) {
        SolveSpring(freedom);
      }
      if (freedom.strongestMotor > 0) {
        // A motor that has reached its limit stops, rather than fight it with all its force.
        const float speed =
            settings.IsFree()
                ? settings.motorVelocity
                : std::clamp(settings.motorVelocity, std::min(0.0F, settings.lower - freedom.position) / mSetup.subStep,
                             std::max(0.0F, settings.upper - freedom.position) / mSetup.subStep);
        const float wanted = freedom.impulses.motor + freedom.row.mass * (speed - mBodies.SpeedAlong(freedom.row));
        const float impulse = std::clamp(wanted, -freedom.strongestMotor, freedom.strongestMotor);
        mBodies.Apply(freedom.row, impulse - std::exchange(freedom.impulses.motor, impulse));
      }
      if (!settings.IsFree()) {
        SolveLimit(freedom, freedom.impulses.lower, freedom.position - settings.lower, 1, push);
        SolveLimit(freedom, freedom.impulses.upper, settings.upper - freedom.position, -1, push);
      }
    }
  }
}

void JointSolver::Tally() {
  const float share = 1 / static_cast<float>(mSetup.subSteps);
  for (const Entry& entry : mEntries) {
    ConvertImpulses(entry, false);
    for (const Freedom& freedom : FreedomsOf(entry)) {
      (IsAngular(freedom.axis) ? entry.joint->torque : entry.joint->force) +=
          FromBullet(freedom.direction) * (Total(freedom.impulses) * share / mSetup.subStep);
    }
    ConvertImpulses(entry, true);
  }
}

void JointSolver::Finish() {
  mPins.Finish(mSetup.subSteps);
  for (const Entry& entry : mEntries) {
    ConvertImpulses(entry, false);
    entry.joint->strained = false;
    for (const Freedom& freedom : FreedomsOf(entry)) {
      const JointSettings::Axis& limits = entry.joint->settings.axes[freedom.axis];
      const float beyond = freedom.locked ? std::abs(freedom.position)
                                          : std::max(limits.lower - freedom.position, freedom.position - limits.upper);
      entry.joint->strained =
          entry.joint->strained || (!IsAngular(freedom.axis) && !limits.IsFree() && beyond > WIDEST_GAP);
      entry.joint->forces[freedom.axis] = Scaled(freedom.impulses, 1 / mSetup.subStep);
    }
  }
}

void JointSolver::ListRigidRows(const Body& body, std::vector<ScalarRow>& rows) const {
  for (const Joint* joint : body.joints) {
    mPins.ListRows(*joint, rows);
    const auto index = static_cast<std::size_t>(joint->getUserConstraintId());
    if (index < mEntries.size() && mEntries[index].joint == joint) {
      for (const Freedom& freedom : std::span(mFreedoms).subspan(mEntries[index].first, mEntries[index].count)) {
        if (freedom.locked || freedom.impulses.lower > 0 || freedom.impulses.upper > 0) {
          rows.push_back(freedom.row);
        }
      }
    }
  }
}

}  // namespace DaliDynamics::Internal
