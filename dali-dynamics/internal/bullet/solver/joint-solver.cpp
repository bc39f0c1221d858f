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
  mDofs.clear();
  mPins.Begin(setup.softness, setup.subStep);
  for (btTypedConstraint* constraint : constraints) {
    auto& joint = static_cast<Joint&>(*constraint);
    if (joint.IsPin()) {
      mPins.Add(joint);
      continue;
    }
    joint.setUserConstraintId(static_cast<int>(mEntries.size()));
    joint.force = joint.torque = {};
    Entry entry{&joint, mBodies.SlotOf(joint.a), mBodies.SlotOf(joint.b), static_cast<std::uint32_t>(mDofs.size()), 0,
                0};
    for (const bool locked : {true, false}) {
      for (std::size_t axis = 0; axis < JointSettings::AXIS_COUNT; ++axis) {
        const JointSettings::Axis& settings = joint.settings.axes[axis];
        if (settings.IsLocked() == locked && (settings.IsActive() || IsTethered(joint.settings, axis)) &&
            joint.CanMoveAlong(axis)) {
          AddDof(entry, axis);
        }
      }
    }
    Build(entry);
    mEntries.push_back(entry);
  }
}

void JointSolver::AddDof(Entry& entry, std::size_t axis) {
  const Joint& joint = *entry.joint;
  const JointSettings::Axis& settings = joint.settings.axes[axis];
  const float toPixels = IsAngular(axis) ? 1 / (mSetup.unit * mSetup.unit) : 1 / mSetup.unit;
  DegreeOfFreedom& dof = mDofs.emplace_back();
  dof.axis = static_cast<std::uint8_t>(axis);
  dof.locked = settings.IsLocked();
  dof.fastest = IsAngular(axis) ? FASTEST_TURN : joint.GetFastestPull();
  if (IsTethered(joint.settings, axis)) {
    const float mass = 1 / (joint.a.getInvMass() + joint.b.getInvMass());
    dof.stiffness = joint.settings.tether->stiffness * mass;
    dof.damping = joint.settings.tether->damping * mass;
    dof.rest = joint.settings.length;
  } else if (settings.spring && !dof.locked) {
    dof.stiffness = IsAngular(axis) ? settings.stiffness * toPixels : settings.stiffness;
    dof.damping = -settings.damping;
    dof.rest = settings.IsFree() ? 0 : settings.lower + (settings.upper - settings.lower) * settings.centre;
  }
  dof.strongestMotor = settings.motor && !dof.locked ? settings.motorForce * toPixels * mSetup.subStep : 0;
  dof.impulses = Scaled(joint.forces[axis], mSetup.subStep);
  entry.locks += dof.locked ? 1 : 0;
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
  const auto dofs = DofsOf(entry);
  for (std::size_t i = 0; i < dofs.size(); ++i) {
    DegreeOfFreedom& dof = dofs[i];
    const btVector3& direction = dof.direction = reading.directions[dof.axis];
    const bool slides = dof.axis != Joint::DISTANCE && !joint.HoldsPivots();
    const btVector3 armA = (slides ? reading.pivotB : reading.pivotA) - poseA.getOrigin();
    const btVector3 armB = reading.pivotB - poseB.getOrigin();
    ScalarRow& row = dof.row = mBodies.MakeRow(
        entry.slotA, entry.slotB,
        IsAngular(dof.axis) ? mBodies.MakeJacobian(Zero(), direction, direction)
                            : mBodies.MakeJacobian(direction, armA.cross(direction), armB.cross(direction)));
    dof.position = reading.positions[dof.axis] - (dof.locked ? joint.settings.axes[dof.axis].lower : 0);
    for (std::size_t lock = 0; lock < std::min<std::size_t>(i, entry.locks); ++lock) {
      const DegreeOfFreedom& held = dofs[lock];
      const float share = dof.shares[lock] = row.jacobian.Dot(held.row.response) * held.row.mass;
      row.jacobian.AddScaled(held.row.jacobian, -share);
      row.response.AddScaled(held.row.response, -share);
      dof.position -= dof.locked ? share * held.position : 0;
    }
    const float inverseEffectiveMass = row.jacobian.Dot(row.response);
    row.mass = inverseEffectiveMass * row.mass > 1e-9F ? 1 / inverseEffectiveMass : 0;
    if (row.mass == 0) {
      dof.impulses = {};
    }
  }
  ConvertImpulses(entry, true);
}

void JointSolver::ConvertImpulses(const Entry& entry, bool toRows) {
  const auto dofs = DofsOf(entry);
  for (std::size_t step = 0; step < entry.locks; ++step) {
    const std::size_t lock = toRows ? step : entry.locks - 1 - step;
    float taken = 0;
    for (std::size_t later = lock + 1; later < dofs.size(); ++later) {
      taken += dofs[later].shares[lock] * Total(dofs[later].impulses);
    }
    dofs[lock].impulses.lower += toRows ? taken : -taken;
  }
}

void JointSolver::ApplyImpulses(float sign) {
  for (const DegreeOfFreedom& dof : mDofs) {
    mBodies.Apply(dof.row, sign * Total(dof.impulses));
  }
}

void JointSolver::WarmStart() {
  ApplyImpulses(1);
  mPins.WarmStart();
}

void JointSolver::SolveBiased() {
  Solve(true);
  mPins.SolveBiased();
}

void JointSolver::SolveRelaxed() {
  // The impulses turn with their axes.
  ApplyImpulses(-1);
  for (const Entry& entry : mEntries) {
    ConvertImpulses(entry, false);
    Build(entry);
  }
  ApplyImpulses(1);
  Solve(false);
  Tally();
  mPins.SolveRelaxed();
}

void JointSolver::SolveSpring(DegreeOfFreedom& dof) {
  const float step = mSetup.subStep;
  const float mass = dof.row.mass;
  const float damping = dof.damping < 0 ? -2 * dof.damping * std::sqrt(dof.stiffness * mass) : dof.damping;
  // Looking ahead keeps a stiff spring stable, but would damp a soft one, so it grows with the stiffness.
  const float ahead = std::min(1.0F, dof.stiffness * step * step / mass);
  const float drag = (damping + ahead * dof.stiffness * step) * step;
  const float pull = dof.stiffness * (dof.position - dof.rest) * step;
  const float change = -(pull + drag * mBodies.SpeedAlong(dof.row) + dof.impulses.spring) / (1 + drag / mass);
  dof.impulses.spring += change;
  mBodies.Apply(dof.row, change);
}

// `sign` is the way that the limit pushes. A lock has none, and pushes either way.
void JointSolver::SolveLimit(const DegreeOfFreedom& dof, float& impulse, float separation, float sign, bool biased) {
  const float speed = sign * mBodies.SpeedAlong(dof.row);
  float change = -dof.row.mass * speed;
  if (separation > 0 && !dof.locked) {
    change -= dof.row.mass * separation / mSetup.subStep;
  } else if (biased) {
    const float bias = std::clamp(separation * mSetup.softness.biasRate, -dof.fastest, dof.fastest);
    change = (change - dof.row.mass * bias) * mSetup.softness.massScale - impulse * mSetup.softness.impulseScale;
  }
  change = dof.locked ? change : std::max(change, -impulse);
  impulse += change;
  mBodies.Apply(dof.row, sign * change);
}

void JointSolver::Solve(bool biased) {
  for (const Entry& entry : mEntries) {
    for (DegreeOfFreedom& dof : DofsOf(entry)) {
      if (dof.row.mass == 0) {
        continue;
      }
      if (dof.locked) {
        SolveLimit(dof, dof.impulses.lower, dof.position, 1, biased);
        continue;
      }
      const JointSettings::Axis& settings = entry.joint->settings.axes[dof.axis];
      if (dof.stiffness > 0 && biased) {
        SolveSpring(dof);
      }
      if (dof.strongestMotor > 0) {
        // A motor that has reached its limit stops, rather than fight it with all its force.
        const float speed =
            settings.IsFree()
                ? settings.motorVelocity
                : std::clamp(settings.motorVelocity, std::min(0.0F, settings.lower - dof.position) / mSetup.subStep,
                             std::max(0.0F, settings.upper - dof.position) / mSetup.subStep);
        const float wanted = dof.impulses.motor + dof.row.mass * (speed - mBodies.SpeedAlong(dof.row));
        const float impulse = std::clamp(wanted, -dof.strongestMotor, dof.strongestMotor);
        mBodies.Apply(dof.row, impulse - std::exchange(dof.impulses.motor, impulse));
      }
      if (!settings.IsFree()) {
        SolveLimit(dof, dof.impulses.lower, dof.position - settings.lower, 1, biased);
        SolveLimit(dof, dof.impulses.upper, settings.upper - dof.position, -1, biased);
      }
    }
  }
}

void JointSolver::Tally() {
  const float share = 1 / static_cast<float>(mSetup.subSteps);
  for (const Entry& entry : mEntries) {
    ConvertImpulses(entry, false);
    for (const DegreeOfFreedom& dof : DofsOf(entry)) {
      (IsAngular(dof.axis) ? entry.joint->torque : entry.joint->force) +=
          FromBullet(dof.direction) * (Total(dof.impulses) * share / mSetup.subStep);
    }
    ConvertImpulses(entry, true);
  }
}

void JointSolver::Finish() {
  mPins.Finish(mSetup.subSteps);
  for (const Entry& entry : mEntries) {
    ConvertImpulses(entry, false);
    entry.joint->strained = false;
    for (const DegreeOfFreedom& dof : DofsOf(entry)) {
      const JointSettings::Axis& limits = entry.joint->settings.axes[dof.axis];
      const float beyond =
          dof.locked ? std::abs(dof.position) : std::max(limits.lower - dof.position, dof.position - limits.upper);
      entry.joint->strained =
          entry.joint->strained || (!IsAngular(dof.axis) && !limits.IsFree() && beyond > STRAINED_SEPARATION);
      entry.joint->forces[dof.axis] = Scaled(dof.impulses, 1 / mSetup.subStep);
    }
  }
}

void JointSolver::ListRigidRows(const Body& body, std::vector<ScalarRow>& rows) const {
  for (const Joint* joint : body.joints) {
    mPins.ListRows(*joint, rows);
    const auto index = static_cast<std::size_t>(joint->getUserConstraintId());
    if (index < mEntries.size() && mEntries[index].joint == joint) {
      for (const DegreeOfFreedom& dof : std::span(mDofs).subspan(mEntries[index].first, mEntries[index].count)) {
        if (dof.locked || dof.impulses.lower > 0 || dof.impulses.upper > 0) {
          rows.push_back(dof.row);
        }
      }
    }
  }
}

}  // namespace DaliDynamics::Internal
