#include <dali-dynamics/internal/collision/tuning.h>
#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/axis-joints.h>

namespace DaliDynamics::Internal {
namespace {

Joint::AxisForces Scaled(const Joint::AxisForces& forces, float factor) {
  return {forces.lower * factor, forces.upper * factor, forces.spring * factor, forces.motor * factor,
          forces.relaxation * factor};
}

}  // namespace

template <typename Space>
void AxisJoints<Space>::Begin(const Setup& setup) {
  mSetup = setup;
  Clear(mEntries, mDofs);
}

template <typename Space>
std::uint32_t AxisJoints<Space>::Add(PlannedJoint& planned, const Linkage::Approach& approach) {
  Joint& joint = *planned.joint;
  joint.force = joint.torque = {};
  planned.builder = static_cast<std::uint32_t>(mEntries.size());
  Entry& entry = mEntries.emplace_back(Entry{&planned, &joint, approach, mMotions.SlotOf(planned.a),
                                             mMotions.SlotOf(planned.b), static_cast<std::uint32_t>(mDofs.size())});
  const float inverseMassA = mMotions.inverseMasses[entry.slotA].GetLinear();
  const float inverseMassB = mMotions.inverseMasses[entry.slotB].GetLinear();
  std::uint32_t rows = 0;
  std::uint32_t column = planned.firstColumn;
  for (const bool locked : {true, false}) {
    for (std::size_t axis = 0; axis < JointSettings::AXIS_COUNT; ++axis) {
      if (joint.settings.axes[axis].IsLocked() != locked || !joint.ActsAlong(axis)) {
        continue;
      }
      DegreeOfFreedom& dof = mDofs.emplace_back();
      dof.axis = static_cast<std::uint8_t>(axis);
      dof.locked = locked;
      dof.bounded = !joint.settings.axes[axis].IsFree();
      dof.fastest = joint.GetFastestCorrection(axis);
      dof.spring = locked ? Joint::AxisSpring() : joint.GetSpring(axis, mSetup.unit, inverseMassA, inverseMassB);
      dof.strongestMotor = joint.GetMotorForce(axis, mSetup.unit) * mSetup.subStep;
      dof.impulses = Scaled(joint.forces[axis], mSetup.subStep);
      dof.place = planned.place + rows;
      rows += dof.CountRows();
      if (dof.bounded && approach.IsExact()) {
        dof.column = column++;
        mLinkages[dof.column] = {.place = dof.GetLowerRow(), .relaxation = dof.impulses.relaxation};
      }
      entry.locks += locked ? 1 : 0;
      ++entry.count;
    }
  }
  return rows;
}

template <typename Space>
btTransform AxisJoints<Space>::GetTransform(BodyIndex body, const Twist& way) const {
  auto place = mMotions.GetPlace(body);
  if (way.GetAngularSquared() > 0) {
    place.Turn(way);
  }
  return btTransform(place.GetBasis(), way.GetLinear());
}

template <typename Space>
void AxisJoints<Space>::Build(Entry& entry) {
  // Positions are relative to where B began the step, which keeps small motions exact far from the origin.
  Joint& joint = *entry.joint;
  const BodyIndex a = entry.planned->a;
  const BodyIndex b = entry.planned->b;
  const btTransform poseA = GetTransform(a, mMotions.moved[entry.slotA] + mMotions.GetWayBetween(b, a));
  const btTransform poseB = GetTransform(b, mMotions.moved[entry.slotB]);
  const Joint::Reading reading = joint.Read(poseA, poseB);
  entry.armA = reading.pivotA - poseA.getOrigin();
  entry.armB = reading.pivotB - poseB.getOrigin();
  entry.offset = Twist::From(reading.pivotB - reading.pivotA, Zero()).GetLinear();

  const auto dofs = DofsOf(entry);
  for (std::size_t i = 0; i < dofs.size(); ++i) {
    DegreeOfFreedom& dof = dofs[i];
    dof.direction = reading.directions[dof.axis];
    const auto [linear, aboutA, aboutB] = joint.GetLevers(reading, dof.axis, poseA.getOrigin(), poseB.getOrigin());
    dof.row = mMotions.MakeRow(entry.slotA, entry.slotB, linear, aboutA, aboutB);
    const float wholeMass = dof.row.GetMass();

    const JointSettings::Axis& limits = joint.settings.axes[dof.axis];
    const float position = reading.positions[dof.axis];
    dof.position = position - (dof.locked ? limits.lower : 0);
    dof.excess = dof.bounded ? std::max(limits.lower - position, position - limits.upper) : 0;
    for (std::size_t lock = 0; lock < std::min<std::size_t>(i, entry.locks); ++lock) {
      const DegreeOfFreedom& held = dofs[lock];
      const float share = dof.shares[lock] = dof.row.GetCoupling(held.row) * held.mass;
      dof.row.AddScaled(held.row, -share);
      dof.position -= dof.locked ? share * held.position : 0;
    }
    const float inverseMass = dof.row.GetCoupling(dof.row);
    dof.mass = inverseMass * wholeMass > 1e-9F ? 1 / inverseMass : 0;
    if (dof.mass == 0) {
      dof.impulses = {};
    }
  }
  ConvertImpulses(entry, true);
  for (const DegreeOfFreedom& dof : dofs) {
    WriteRows(entry, dof);
  }
}

template <typename Space>
void AxisJoints<Space>::WriteRows(const Entry& entry, const DegreeOfFreedom& dof) {
  const auto write = [&](const RowPlace& place, float impulse, float lowest, float highest) {
    mLanes.Write(place, dof.row);
    mLanes.Bound(place, lowest, highest);
    mLanes.Impulse(place) = impulse;
  };
  if (dof.HasSpring()) {
    write(dof.place, dof.impulses.spring, -UNBOUNDED, UNBOUNDED);
  }
  if (dof.HasMotor()) {
    write(dof.GetMotorRow(), dof.impulses.motor, -dof.strongestMotor, dof.strongestMotor);
  }
  if (dof.bounded) {
    write(dof.GetLowerRow(), dof.impulses.lower, dof.locked ? -UNBOUNDED : 0, UNBOUNDED);
  }
  if (dof.bounded && !dof.locked) {
    write(dof.GetUpperRow(), -dof.impulses.upper, -UNBOUNDED, 0);
  }
  if (dof.bounded && entry.approach.IsExact()) {
    const float ofWhole =
        JointSettings::IsAngular(dof.axis) ? entry.approach.inverseInertia : entry.approach.inverseMass;
    mLinkages[dof.column].compliance = dof.mass > 0 ? entry.approach.GetCompliance(1 / dof.mass, ofWhole) : 0;
  }
}

template <typename Space>
void AxisJoints<Space>::ReadImpulses(DegreeOfFreedom& dof) {
  dof.impulses.spring = dof.HasSpring() ? mLanes.Impulse(dof.place) : 0;
  dof.impulses.motor = dof.HasMotor() ? mLanes.Impulse(dof.GetMotorRow()) : 0;
  dof.impulses.lower = dof.bounded ? mLanes.Impulse(dof.GetLowerRow()) : 0;
  dof.impulses.upper = dof.bounded && !dof.locked ? -mLanes.Impulse(dof.GetUpperRow()) : 0;
}

template <typename Space>
void AxisJoints<Space>::ConvertImpulses(const Entry& entry, bool toRows) {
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

// A degree of freedom that has not been built has no shares, so its impulses are along its own axis.
template <typename Space>
void AxisJoints<Space>::Build() {
  for (Entry& entry : mEntries) {
    ConvertImpulses(entry, false);
    Build(entry);
  }
}

template <typename Space>
bool AxisJoints<Space>::Steady(ExtraInertia<Space>& extraInertia) {
  bool changed = false;
  for (const Entry& entry : mEntries) {
    if (entry.approach.IsExact()) {
      float squared = 0;
      float bending = 0;
      for (const DegreeOfFreedom& dof : DofsOf(entry)) {
        (JointSettings::IsAngular(dof.axis) ? bending : squared) += dof.impulses.Total() * dof.impulses.Total();
      }
      bending = Space::IS_PLANAR ? 0 : bending;
      changed = extraInertia.Steady(entry.slotA, squared * entry.armA.length2() + bending, mSetup.subStep) || changed;
      changed = extraInertia.Steady(entry.slotB, squared * entry.armB.length2() + bending, mSetup.subStep) || changed;
    }
  }
  return changed;
}

// Finds the second-order terms of the linear axes, which the rows miss: the pivots move along arcs, and the axes
// rotate.
template <typename Space>
void AxisJoints<Space>::FindDrifts(Entry& entry) {
  const Twist& ofA = mMotions.velocities[entry.slotA];
  const Twist& ofB = mMotions.velocities[entry.slotB];
  const btVector3 spinA = ofA.GetAngular();
  const btVector3 spinB = ofB.GetAngular();
  const btVector3 swingA = spinA.cross(entry.armA);
  const btVector3 swingB = spinB.cross(entry.armB);
  const btVector3 parting = (ofB - ofA).GetLinear() + swingB - swingA;
  const btVector3 inward = spinB.cross(swingB) - spinA.cross(swingA);
  const btVector3 lead = entry.approach.swingsFreely
                             ? (mMotions.accelerations[entry.slotB] - mMotions.accelerations[entry.slotA]).GetLinear()
                             : Zero();

  const auto dofs = DofsOf(entry);
  float fastest = std::max(swingA.isZero() ? 0 : spinA.length2(), swingB.isZero() ? 0 : spinB.length2());
  for (DegreeOfFreedom& dof : dofs) {
    dof.drift = JointSettings::IsAngular(dof.axis) ? 0 : inward.dot(dof.direction);
    if (dof.axis == Joint::DISTANCE) {
      const float length = std::max(entry.offset.length(), PARTING_SEPARATION);
      const float across = parting.cross(dof.direction).length2() / length;
      dof.drift += across;
      fastest = std::max(fastest, across / length);
    } else if (!JointSettings::IsAngular(dof.axis) && !entry.joint->HoldsPivots()) {
      const btVector3 turning = spinA.cross(dof.direction);
      dof.drift += 2 * turning.dot(parting) + spinA.cross(turning).dot(entry.offset);
      fastest = std::max(fastest, turning.length2());
    }
  }

  entry.losslessShare = GetLosslessShare(std::sqrt(fastest) * mSetup.subStep);
  for (std::size_t i = 0; i < dofs.size(); ++i) {
    DegreeOfFreedom& dof = dofs[i];
    const float early = JointSettings::IsAngular(dof.axis) ? 0 : lead.dot(dof.direction);
    dof.drift = (dof.drift * entry.losslessShare - early) * mSetup.subStep / 2;
    for (std::size_t lock = 0; lock < std::min<std::size_t>(i, entry.locks); ++lock) {
      dof.drift -= dof.shares[lock] * dofs[lock].drift;
    }
  }
}

// One implicit step of the spring. Using the position at the end of the sub-step keeps a stiff spring stable, but would
// damp a soft one, so the implicit share, `ahead`, grows with the stiffness.
template <typename Space>
void AxisJoints<Space>::AimSpring(const DegreeOfFreedom& dof) {
  const float step = mSetup.subStep;
  const float ahead = std::clamp(dof.spring.stiffness * step * step / dof.mass, 1e-6F, 1.0F);
  const float drag = std::max((dof.spring.GetDamping(dof.mass) + ahead * dof.spring.stiffness * step) * step, 1e-30F);
  const float pull = dof.spring.stiffness * (dof.position - dof.spring.rest) * step;
  const float give = 1 / (1 + drag / dof.mass);
  mLanes.Aim(dof.place, -pull / drag, drag * give, give);
}

template <typename Space>
void AxisJoints<Space>::AimLimit(const Entry& entry, const DegreeOfFreedom& dof, float separation, float sign,
                                 bool biased) {
  const bool open = separation > 0 && !dof.locked;
  float target = biased ? -dof.drift : 0;
  if (open) {
    target -= sign * separation / mSetup.subStep;
  } else if (biased) {
    target -= sign * std::clamp(separation * entry.approach.biasRate, -dof.fastest, dof.fastest);
  }

  // In a linkage that is solved exactly, sweeps leave locks and loaded limits to the LinkageSolver.
  const bool loaded = dof.locked || (sign > 0 ? dof.impulses.lower > 0 : dof.impulses.upper > dof.impulses.lower);
  const RowPlace place = sign > 0 ? dof.GetLowerRow() : dof.GetUpperRow();
  if (entry.approach.IsExact() && loaded) {
    mLanes.Aim(place, target, 0, 0);
  } else if (biased && !open) {
    mLanes.Aim(place, target, dof.mass * mSetup.softness.massScale, mSetup.softness.impulseScale);
  } else {
    mLanes.Aim(place, target, dof.mass, 0);
  }
}

template <typename Space>
void AxisJoints<Space>::Aim(const Entry& entry, const DegreeOfFreedom& dof, bool biased) {
  if (dof.HasSpring() && biased && dof.mass > 0) {
    AimSpring(dof);
  } else if (dof.HasSpring()) {
    mLanes.Aim(dof.place, 0, 0, 0);
  }
  if (dof.HasMotor()) {
    mLanes.Aim(dof.GetMotorRow(), entry.joint->GetMotorSpeed(dof.axis, dof.position, mSetup.subStep), dof.mass, 0);
  }
  const JointSettings::Axis& limits = entry.joint->settings.axes[dof.axis];
  if (dof.locked) {
    AimLimit(entry, dof, dof.position, 1, biased);
  } else if (dof.bounded) {
    AimLimit(entry, dof, dof.position - limits.lower, 1, biased);
    AimLimit(entry, dof, limits.upper - dof.position, -1, biased);
  }
}

template <typename Space>
void AxisJoints<Space>::AimBiased() {
  for (Entry& entry : mEntries) {
    if (entry.approach.keepsEnergy) {
      FindDrifts(entry);
    }
    for (const DegreeOfFreedom& dof : DofsOf(entry)) {
      Aim(entry, dof, true);
    }
  }
}

template <typename Space>
void AxisJoints<Space>::TurnImpulses(const Entry& entry, float sign) {
  ScalarRow<Space> change{.slotA = entry.slotA, .slotB = entry.slotB};
  for (const DegreeOfFreedom& dof : DofsOf(entry)) {
    change.AddScaled(dof.row, sign * dof.impulses.Total());
  }
  mMotions.Apply(change, 1 - entry.losslessShare);
  mMotions.Apply(change, -entry.losslessShare, mMotions.warmStartDeltas);
}

// The accumulated impulses rotate with their axes.
template <typename Space>
void AxisJoints<Space>::Follow() {
  for (Entry& entry : mEntries) {
    TurnImpulses(entry, -1);
    ConvertImpulses(entry, false);
    Build(entry);
    TurnImpulses(entry, 1);
    for (const DegreeOfFreedom& dof : DofsOf(entry)) {
      Aim(entry, dof, false);
    }
  }
}

template <typename Space>
void AxisJoints<Space>::ChooseLimits() {
  for (const Entry& entry : mEntries) {
    for (DegreeOfFreedom& dof : DofsOf(entry)) {
      if (!dof.bounded || !entry.approach.IsExact()) {
        continue;
      }
      auto& column = mLinkages[dof.column];
      column.active = dof.mass > 0;
      if (dof.locked) {
        continue;
      }
      ReadImpulses(dof);
      const JointSettings::Axis& limits = entry.joint->settings.axes[dof.axis];
      const float toLower = dof.position - limits.lower;
      const float toUpper = limits.upper - dof.position;
      const bool upper =
          dof.impulses.upper != dof.impulses.lower ? dof.impulses.upper > dof.impulses.lower : toUpper < toLower;
      column.place = upper ? dof.GetUpperRow() : dof.GetLowerRow();
      column.side = upper ? -1 : 1;
      // A limit that is reached is tried even without a load, so that a row of ropes goes taut at once.
      const bool reached = (upper ? toUpper : toLower) <= (JointSettings::IsAngular(dof.axis) ? 0 : TOUCH_SEPARATION);
      column.active = column.active && (reached || mLanes.Impulse(column.place) != 0);
    }
  }
}

template <typename Space>
void AxisJoints<Space>::TakeImpulses(bool relaxed) {
  const float share = 1 / (static_cast<float>(mSetup.subSteps) * mSetup.subStep);
  for (const Entry& entry : mEntries) {
    for (DegreeOfFreedom& dof : DofsOf(entry)) {
      ReadImpulses(dof);
    }
    if (relaxed) {
      ConvertImpulses(entry, false);
      for (const DegreeOfFreedom& dof : DofsOf(entry)) {
        (JointSettings::IsAngular(dof.axis) ? entry.joint->torque : entry.joint->force) +=
            FromBullet(dof.direction) * (dof.impulses.Total() * share);
      }
      ConvertImpulses(entry, true);
    }
  }
}

template <typename Space>
void AxisJoints<Space>::Finish() {
  for (const Entry& entry : mEntries) {
    ConvertImpulses(entry, false);
    entry.joint->opening = 0;
    for (DegreeOfFreedom& dof : DofsOf(entry)) {
      if (dof.bounded && entry.approach.IsExact()) {
        dof.impulses.relaxation = mLinkages[dof.column].relaxation;
      }
      entry.joint->opening = std::max(entry.joint->opening, JointSettings::IsAngular(dof.axis) ? 0 : dof.excess);
      entry.joint->forces[dof.axis] = Scaled(dof.impulses, 1 / mSetup.subStep);
    }
  }
}

template <typename Space>
void AxisJoints<Space>::ListRigidRows(std::uint32_t number, std::vector<ScalarRow<Space>>& rows) const {
  for (const DegreeOfFreedom& dof : std::span(mDofs).subspan(mEntries[number].first, mEntries[number].count)) {
    if (dof.mass > 0 && (dof.locked || dof.impulses.lower > 0 || dof.impulses.upper > 0)) {
      rows.push_back(dof.row);
    }
  }
}

template class AxisJoints<Planar>;
template class AxisJoints<Spatial>;

}  // namespace DaliDynamics::Internal
