#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/joint-solver.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

constexpr std::uint32_t NO_END = 0xFFFFFFFF;

Joint::AxisForces Scaled(const Joint::AxisForces& forces, float factor) {
  return {forces.lower * factor, forces.upper * factor, forces.spring * factor, forces.motor * factor,
          forces.relaxation * factor};
}

}  // namespace

void JointSolver::Prepare(const SolverGroup& group, const Setup& setup) {
  mSetup = setup;
  Clear(mEntries, mDofs, mEnds);
  mFirstEnds.assign(group.constraints.empty() ? 0 : mBodies.bodies.size(), NO_END);
  mPins.Begin(setup.softness, setup.subStep);
  mLinkages.Begin(setup.softness, setup.heavySoftness, setup.subStep, !group.constraints.empty());
  if (group.constraints.empty()) {
    return;
  }
  for (const Constraint& constraint : group.constraints) {
    if (constraint.joint == nullptr) {
      mLinkages.NoteDisturbed(mBodies.SlotOf(constraint.placeA));
      mLinkages.NoteDisturbed(mBodies.SlotOf(constraint.placeB));
      continue;
    }
    const std::uint32_t slotA = mBodies.SlotOf(constraint.placeA);
    const std::uint32_t slotB = mBodies.SlotOf(constraint.placeB);

    if (constraint.joint->IsPin()) {
      AddEnds(slotA, slotB, mPins.Add(constraint, slotA, slotB), true);
    } else {
      AddEntry(constraint, slotA, slotB);
    }
  }
  for (const PlacedLoad& load : group.loads) {
    mLinkages.NoteDisturbed(mBodies.SlotOf(load.place));
  }
  for (const Contact& contact : group.contacts) {
    if (contact.touching) {
      mLinkages.NoteTouched(contact.slotA);
      mLinkages.NoteTouched(contact.slotB);
    }
  }
  for (std::uint32_t slot = 1; slot < mBodies.bodies.size() && group.hasSoftBodies; ++slot) {
    mLinkages.NoteDisturbed(slot);
  }
  mLinkages.MakePlans();
  mPins.TakePlans();
  for (Entry& entry : mEntries) {
    entry.plan = mLinkages.GetPlan(entry.member);
    for (DegreeOfFreedom& dof : DofsOf(entry)) {
      dof.biasRate = entry.plan.biasRate;
    }
    Build(entry);
    ForEachLinkedRow(
        entry, [](const DegreeOfFreedom& dof, LinkageSolver::Row& row) { row.relaxation = dof.impulses.relaxation; });
  }
}

void JointSolver::AddEntry(const Constraint& constraint, std::uint32_t slotA, std::uint32_t slotB) {
  Joint& joint = *constraint.joint;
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
  const auto dofs = DofsOf(entry);
  entry.member = mLinkages.Add(joint, slotA, slotB,
                               static_cast<std::uint32_t>(std::ranges::count(dofs, true, &DegreeOfFreedom::bounded)));
  if (std::ranges::any_of(dofs, [](const auto& dof) { return dof.spring.stiffness > 0 || dof.strongestMotor > 0; })) {
    mLinkages.NoteDisturbed(slotA);
    mLinkages.NoteDisturbed(slotB);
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
  dof.bounded = !joint.settings.axes[axis].IsFree();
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

void JointSolver::Build(Entry& entry) {
  Joint& joint = *entry.joint;
  btTransform poseA = GetTransform(*entry.a, entry.slotA);
  btTransform poseB = GetTransform(*entry.b, entry.slotB);
  // Measured from B's start, which keeps small motions exact far from the origin.
  poseA.setOrigin(entry.a->transform.getOrigin() - entry.b->transform.getOrigin() +
                  mBodies.Linear(mBodies.moved[entry.slotA]));
  poseB.setOrigin(mBodies.Linear(mBodies.moved[entry.slotB]));
  const Joint::Reading reading = joint.Read(poseA, poseB);
  entry.armA = reading.pivotA - poseA.getOrigin();
  entry.armB = reading.pivotB - poseB.getOrigin();
  entry.offset = (reading.pivotB - reading.pivotA) * entry.b->GetLinearFactor();
  const auto dofs = DofsOf(entry);
  for (std::size_t i = 0; i < dofs.size(); ++i) {
    DegreeOfFreedom& dof = dofs[i];
    dof.direction = reading.directions[dof.axis];
    const auto [linear, aboutA, aboutB] = joint.GetLevers(reading, dof.axis, poseA.getOrigin(), poseB.getOrigin());
    ScalarRow& row = dof.row = mBodies.MakeRow(entry.slotA, entry.slotB, mBodies.MakeJacobian(linear, aboutA, aboutB));
    const JointSettings::Axis& limits = joint.settings.axes[dof.axis];
    const float position = reading.positions[dof.axis];
    dof.position = position - (dof.locked ? limits.lower : 0);
    dof.excess = dof.bounded ? std::max(limits.lower - position, position - limits.upper) : 0;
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
  WriteRows(entry);
}

void JointSolver::WriteRows(const Entry& entry) {
  ForEachLinkedRow(entry, [&](const DegreeOfFreedom& dof, LinkageSolver::Row& row) {
    row.row = dof.row;
    row.compliance = dof.row.mass > 0 ? entry.plan.GetCompliance(1 / dof.row.mass, Joint::IsAngular(dof.axis)) : 0;
  });
}

void JointSolver::ConvertImpulses(const Entry& entry, bool toRows) {
  const auto dofs = DofsOf(entry);
  for (std::size_t step = 0; step < entry.locks; ++step) {
    const std::size_t lock = toRows ? step : entry.locks - 1 - step;
    float taken = 0;
    for (std::size_t later = lock + 1; later < dofs.size(); ++later) {
      taken += dofs[later].shares[lock] * dofs[later].impulses.Total();
    }
    dofs[lock].impulses.lower += toRows ? taken : -taken;
  }
}

void JointSolver::WarmStart() {
  for (const DegreeOfFreedom& dof : mDofs) {
    mBodies.Apply(dof.row, dof.impulses.Total());
  }
  mPins.WarmStart();
}

void JointSolver::SolveBiased() { Solve(true); }

void JointSolver::SolveRelaxed() {
  // The impulses turn with their axes.
  for (Entry& entry : mEntries) {
    TurnImpulses(entry, -1);
    ConvertImpulses(entry, false);
    Build(entry);
    TurnImpulses(entry, 1);
  }
  mPins.Follow();
  mLinkages.NoteMoved();
  Solve(false);
  Tally();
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

float JointSolver::FindTargetSpeed(const DegreeOfFreedom& dof, float separation, float sign, bool biased) const {
  const float drift = biased ? sign * dof.drift : 0;
  if (separation > 0 && !dof.locked) {
    return -separation / mSetup.subStep - drift;
  }
  return biased ? -std::clamp(separation * dof.biasRate, -dof.fastest, dof.fastest) - drift : 0;
}

// `sign` is the way that the limit pushes. A lock has none, and pushes either way.
void JointSolver::SolveLimit(const DegreeOfFreedom& dof, float& impulse, float separation, float sign, bool biased) {
  float change = dof.row.mass * (FindTargetSpeed(dof, separation, sign, biased) - sign * mBodies.SpeedAlong(dof.row));
  if (biased && (separation <= 0 || dof.locked)) {
    change = change * mSetup.softness.massScale - impulse * mSetup.softness.impulseScale;
  }
  change = dof.locked ? change : std::max(change, -impulse);
  impulse += change;
  mBodies.Apply(dof.row, sign * change);
}

void JointSolver::SolveEntry(const Entry& entry, bool biased) {
  for (DegreeOfFreedom& dof : DofsOf(entry)) {
    if (dof.row.mass == 0 || (dof.locked && entry.IsLinked())) {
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
    // Of a limit that carries a load, its linkage knows better.
    if (dof.bounded && !(entry.IsLinked() && dof.impulses.lower > 0)) {
      SolveLimit(dof, dof.impulses.lower, dof.position - settings.lower, 1, biased);
    }
    if (dof.bounded && !(entry.IsLinked() && dof.impulses.upper > dof.impulses.lower)) {
      SolveLimit(dof, dof.impulses.upper, settings.upper - dof.position, -1, biased);
    }
  }
}

void JointSolver::AimRow(const Entry& entry, const DegreeOfFreedom& dof, LinkageSolver::Row& row, bool biased) const {
  const JointSettings::Axis& limits = entry.joint->settings.axes[dof.axis];
  const float toLower = dof.locked ? dof.position : dof.position - limits.lower;
  const float toUpper = limits.upper - dof.position;
  const bool upper = !dof.locked && (dof.impulses.upper != dof.impulses.lower ? dof.impulses.upper > dof.impulses.lower
                                                                              : toUpper < toLower);
  const float sign = upper ? -1 : 1;
  const float separation = upper ? toUpper : toLower;
  row.side = dof.locked ? 0 : sign;
  row.impulse = upper ? -dof.impulses.upper : dof.impulses.lower;
  row.targetSpeed = sign * FindTargetSpeed(dof, separation, sign, biased);
  // A limit that is reached is tried even without a load, so that a row of ropes goes taut at once.
  row.active = dof.row.mass > 0 &&
               (dof.locked || row.impulse != 0 || separation <= (Joint::IsAngular(dof.axis) ? 0 : TOUCH_SEPARATION));
}

void JointSolver::Solve(bool biased) {
  for (const Entry& entry : mEntries) {
    SolveEntry(entry, biased);
    ForEachLinkedRow(entry, [&](DegreeOfFreedom& dof, LinkageSolver::Row& row) { AimRow(entry, dof, row, biased); });
  }
  mPins.Solve(biased);
  mLinkages.Solve(biased);
  mPins.TakeImpulses(biased);
  for (const Entry& entry : mEntries) {
    ForEachLinkedRow(entry, [](DegreeOfFreedom& dof, const LinkageSolver::Row& row) {
      (row.side < 0 ? dof.impulses.upper : dof.impulses.lower) = row.side < 0 ? -row.impulse : row.impulse;
      dof.impulses.relaxation = row.relaxation;
    });
  }
}

void JointSolver::Tally() {
  const float share = 1 / static_cast<float>(mSetup.subSteps);
  for (const Entry& entry : mEntries) {
    ConvertImpulses(entry, false);
    for (const DegreeOfFreedom& dof : DofsOf(entry)) {
      (Joint::IsAngular(dof.axis) ? entry.joint->torque : entry.joint->force) +=
          FromBullet(dof.direction) * (dof.impulses.Total() * share / mSetup.subStep);
    }
    ConvertImpulses(entry, true);
  }
}

void JointSolver::Finish() {
  mPins.Finish(mSetup.subSteps);
  for (const Entry& entry : mEntries) {
    ConvertImpulses(entry, false);
    entry.joint->opening = 0;
    for (const DegreeOfFreedom& dof : DofsOf(entry)) {
      entry.joint->opening = std::max(entry.joint->opening, Joint::IsAngular(dof.axis) ? 0 : dof.excess);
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
