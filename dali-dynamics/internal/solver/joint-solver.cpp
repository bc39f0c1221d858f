#include <dali-dynamics/internal/solver/joint-solver.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

constexpr std::uint32_t NO_END = 0xFFFFFFFF;

float Total(const Joint::AxisForces& forces) { return forces.lower - forces.upper + forces.spring + forces.motor; }

Joint::AxisForces Scaled(const Joint::AxisForces& forces, float factor) {
  return {forces.lower * factor, forces.upper * factor, forces.spring * factor, forces.motor * factor};
}

}  // namespace

void JointSolver::Prepare(std::span<const Constraint> constraints, const Setup& setup) {
  mSetup = setup;
  mEntries.clear();
  mDofs.clear();
  mEnds.clear();
  mFirstEnds.assign(constraints.empty() ? 0 : mBodies.bodies.size(), NO_END);
  mPins.Begin(setup.softness, setup.subStep);
  for (const Constraint& constraint : constraints) {
    if (constraint.joint == nullptr) {
      continue;
    }
    Joint& joint = *constraint.joint;
    const std::uint32_t slotA = mBodies.SlotOf(constraint.placeA);
    const std::uint32_t slotB = mBodies.SlotOf(constraint.placeB);
    if (joint.IsPin()) {
      AddEnds(slotA, slotB, mPins.Add(constraint, slotA, slotB), true);
      continue;
    }
    AddEnds(slotA, slotB, static_cast<std::uint32_t>(mEntries.size()), false);
    joint.force = joint.torque = {};
    Entry& entry =
        mEntries.emplace_back(Entry{&joint, &mBodies.GetBody(constraint.placeA), &mBodies.GetBody(constraint.placeB),
                                    slotA, slotB, static_cast<std::uint32_t>(mDofs.size()), 0, 0});
    for (const bool locked : {true, false}) {
      for (std::size_t axis = 0; axis < JointSettings::AXIS_COUNT; ++axis) {
        if (joint.settings.axes[axis].IsLocked() == locked && joint.ActsAlong(axis)) {
          AddDof(entry, axis);
        }
      }
    }
    Build(entry);
  }
}

void JointSolver::AddEnds(std::uint32_t slotA, std::uint32_t slotB, std::uint32_t number, bool pin) {
  for (const std::uint32_t slot : {slotA, slotB}) {
    if (mBodies.IsDynamic(slot)) {
      mEnds.push_back({number, pin, std::exchange(mFirstEnds[slot], static_cast<std::uint32_t>(mEnds.size()))});
    }
  }
}

void JointSolver::AddDof(Entry& entry, std::size_t axis) {
  const Joint& joint = *entry.joint;
  DegreeOfFreedom& dof = mDofs.emplace_back();
  dof.axis = static_cast<std::uint8_t>(axis);
  dof.locked = joint.settings.axes[axis].IsLocked();
  dof.fastest = joint.GetFastestCorrection(axis);
  dof.spring = joint.GetSpring(axis, mSetup.unit, entry.a->inverseMass + entry.b->inverseMass);
  dof.strongestMotor = joint.GetMotorForce(axis, mSetup.unit) * mSetup.subStep;
  dof.impulses = Scaled(joint.forces[axis], mSetup.subStep);
  entry.locks += dof.locked ? 1 : 0;
  ++entry.count;
}

btTransform JointSolver::GetTransform(const Body& body, std::uint32_t slot) const {
  const Vector3 turn = FromBullet(mBodies.Angular(mBodies.moved[slot], mBodies.turned[slot]));
  return btTransform(turn == Vector3::ZERO ? body.transform.getBasis() : ToBullet(Turned(body.orientation, turn)),
                     body.transform.getOrigin() + mBodies.Linear(mBodies.moved[slot]));
}

void JointSolver::Build(const Entry& entry) {
  Joint& joint = *entry.joint;
  btTransform poseA = GetTransform(*entry.a, entry.slotA);
  btTransform poseB = GetTransform(*entry.b, entry.slotB);
  // Measured from B's start, which keeps small motions exact far from the origin.
  poseA.setOrigin(entry.a->transform.getOrigin() - entry.b->transform.getOrigin() +
                  mBodies.Linear(mBodies.moved[entry.slotA]));
  poseB.setOrigin(mBodies.Linear(mBodies.moved[entry.slotB]));
  const Joint::Reading reading = joint.Read(poseA, poseB);
  const auto dofs = DofsOf(entry);
  for (std::size_t i = 0; i < dofs.size(); ++i) {
    DegreeOfFreedom& dof = dofs[i];
    dof.direction = reading.directions[dof.axis];
    const auto [linear, aboutA, aboutB] = joint.GetLevers(reading, dof.axis, poseA.getOrigin(), poseB.getOrigin());
    ScalarRow& row = dof.row = mBodies.MakeRow(entry.slotA, entry.slotB, mBodies.MakeJacobian(linear, aboutA, aboutB));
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
  const float damping = dof.spring.GetDamping(mass);
  // Looking ahead keeps a stiff spring stable, but would damp a soft one, so it grows with the stiffness.
  const float ahead = std::min(1.0F, dof.spring.stiffness * step * step / mass);
  const float drag = (damping + ahead * dof.spring.stiffness * step) * step;
  const float pull = dof.spring.stiffness * (dof.position - dof.spring.rest) * step;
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
      if (dof.spring.stiffness > 0 && biased) {
        SolveSpring(dof);
      }
      if (dof.strongestMotor > 0) {
        const float speed = entry.joint->GetMotorSpeed(dof.axis, dof.position, mSetup.subStep);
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
      (Joint::IsAngular(dof.axis) ? entry.joint->torque : entry.joint->force) +=
          FromBullet(dof.direction) * (Total(dof.impulses) * share / mSetup.subStep);
    }
    ConvertImpulses(entry, true);
  }
}

void JointSolver::Finish() {
  mPins.Finish(mSetup.subSteps);
  for (const Entry& entry : mEntries) {
    ConvertImpulses(entry, false);
    entry.joint->torn = false;
    for (const DegreeOfFreedom& dof : DofsOf(entry)) {
      const JointSettings::Axis& limits = entry.joint->settings.axes[dof.axis];
      const float beyond =
          dof.locked ? std::abs(dof.position) : std::max(limits.lower - dof.position, dof.position - limits.upper);
      entry.joint->torn =
          entry.joint->torn || (!Joint::IsAngular(dof.axis) && !limits.IsFree() && beyond > STRAINED_SEPARATION);
      entry.joint->forces[dof.axis] = Scaled(dof.impulses, 1 / mSetup.subStep);
    }
  }
}

void JointSolver::ListRigidRows(std::uint32_t slot, std::vector<ScalarRow>& rows) const {
  for (std::uint32_t at = mFirstEnds.empty() ? NO_END : mFirstEnds[slot]; at != NO_END; at = mEnds[at].next) {
    const End& end = mEnds[at];
    if (end.pin) {
      mPins.ListRows(end.number, rows);
      continue;
    }
    for (const DegreeOfFreedom& dof :
         std::span(mDofs).subspan(mEntries[end.number].first, mEntries[end.number].count)) {
      if (dof.locked || dof.impulses.lower > 0 || dof.impulses.upper > 0) {
        rows.push_back(dof.row);
      }
    }
  }
}

}  // namespace DaliDynamics::Internal
