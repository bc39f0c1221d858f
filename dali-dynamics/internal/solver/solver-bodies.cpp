#include <dali-dynamics/internal/solver/solver-bodies.h>

namespace DaliDynamics::Internal {
namespace {

float GetLargestDiagonal(const btMatrix3x3& matrix) { return std::max({matrix[0][0], matrix[1][1], matrix[2][2]}); }

// The inertia that a pivot adds against a turn of the body, since the turn must move the other body too.
float FindBracing(const Body& body, const btVector3& arm, const Body& other, const btVector3& otherArm) {
  const float give = body.inverseMass * static_cast<float>(body.jointCount) + other.inverseMass +
                     otherArm.length2() * GetLargestDiagonal(other.GetInverseInertia());
  return give > 0 ? arm.length2() / give : 0;
}

// What is added to a flywheel starts at rest, so that it brings no energy.
btVector3 FindSpinLoss(const btVector3& spin, const btMatrix3x3& inverseTensor, float added) {
  return inverseTensor * spin * added;
}

}  // namespace

void SolverBodies::WeighTension(std::span<const Constraint> constraints, std::size_t count) {
  mLinks.assign(constraints.empty() ? 0 : count, {});
  for (const Constraint& constraint : constraints) {
    if (const Joint* joint = constraint.joint) {
      const float tension = joint->force.Length();
      const auto add = [&](std::uint32_t place, const btVector3& arm, std::uint32_t other, const btVector3& otherArm) {
        Link& link = mLinks[place < mSlots.size() ? mSlots[place] : 0];
        link.stiffness += tension * arm.length();
        link.bracing += joint->HoldsPivots() ? FindBracing(mAll[place], arm, mAll[other], otherArm) : 0;
      };
      add(constraint.placeA, joint->frameA.getOrigin(), constraint.placeB, joint->frameB.getOrigin());
      add(constraint.placeB, joint->frameB.getOrigin(), constraint.placeA, joint->frameA.getOrigin());
    }
  }
}

btMatrix3x3 SolverBodies::FitFlywheel(std::size_t slot, float least) {
  Body& body = *bodies[slot];
  const btMatrix3x3 inverse = body.GetInverseInertia();
  const float lightest = GetLargestDiagonal(inverse);
  body.flywheel = 0;
  if (body.jointCount == 0 || mLinks.empty() || lightest == 0) {
    return inverse;
  }
  Link& link = mLinks[slot];
  const float own = 1 / lightest + link.bracing;
  const float needed = std::max(least, link.stiffness * mSubStep * mSubStep / MOST_LINK_RINGING - own);
  body.flywheel = needed * lightest > LIGHTEST_FLYWHEEL ? std::min(needed, HEAVIEST_FLYWHEEL / lightest) : 0;
  link.mostMoment = MOST_LINK_RINGING * (own + body.flywheel) / mSubStep;
  return body.flywheel > 0 ? (btMatrix3x3::getIdentity() + inverse * body.flywheel).inverse() * inverse : inverse;
}

void SolverBodies::Load(std::span<Body> all, std::size_t awakeCount, const SolverGroup& group, bool inPlane,
                        float subStep) {
  mAll = all;
  planar = inPlane;
  mSubStep = subStep;
  const std::size_t count = group.places.size() + 1;
  mSlots.assign(awakeCount, 0);
  for (std::uint32_t slot = 1; slot < count; ++slot) {
    mSlots[group.places[slot - 1]] = slot;
  }
  WeighTension(group.constraints, count);
  bodies.resize(count);
  for (auto* array : {&velocity, &spin, &moved, &turned, &inverseMass, &flight}) {
    array->assign(count, Float4{});
  }
  inverseInertia.resize(planar ? 0 : count, btMatrix3x3(0, 0, 0, 0, 0, 0, 0, 0, 0));
  mFromForces.resize(count);
  mFromConstraints.resize(count);
  for (std::size_t slot = 1; slot < count; ++slot) {
    Body& body = *(bodies[slot] = &all[group.places[slot - 1]]);
    const float before = body.flywheel;
    const btMatrix3x3 inverseTensor = FitFlywheel(slot, before * FLYWHEEL_KEPT);
    if (body.flywheel > before) {
      body.spin -= FindSpinLoss(body.spin, inverseTensor, body.flywheel - before);
    }
    velocity[slot] = PackLinear(body.velocity, body.spin);
    spin[slot] = PackAngular(body.spin);

    inverseMass[slot] = PackLinear(Splat(body.inverseMass), inverseTensor[2]);
    if (!planar) {
      inverseInertia[slot] = inverseTensor;
    }
    const btVector3 angular = inverseTensor * body.torque;
    mFromForces[slot] = {PackLinear(body.acceleration, angular) * subStep, PackAngular(angular) * subStep};
    flight[slot] = body.ballistic ? ToFloat4(body.acceleration) : Float4{};
  }
  for (const std::uint32_t place : group.level) {
    btMatrix3x3& inverse = inverseInertia[mSlots[place]];
    inverse[0] = inverse[1] = Zero();
  }
}

void SolverBodies::RaiseFlywheel(std::uint32_t slot, float stiffness) {
  const Body& body = *bodies[slot];
  const float before = body.flywheel;
  mLinks[slot].stiffness = stiffness;
  const btMatrix3x3 inverseTensor = FitFlywheel(slot, before);
  inverseMass[slot] = PackLinear(Splat(body.inverseMass), inverseTensor[2]);
  if (!planar) {
    inverseInertia[slot] = inverseTensor;
  }
  const auto slow = [&](Float4& linear, Float4& angular) {
    const btVector3 loss = FindSpinLoss(Angular(linear, angular), inverseTensor, body.flywheel - before);
    linear -= PackLinear(Zero(), loss);
    angular -= PackAngular(loss);
  };
  slow(velocity[slot], spin[slot]);
  slow(mFromForces[slot].velocity, mFromForces[slot].spin);
  slow(mFromConstraints[slot].velocity, mFromConstraints[slot].spin);
}

std::uint32_t SolverBodies::Append(const Body& body) {
  velocity.push_back(PackLinear(body.velocity, body.spin));
  spin.push_back(PackAngular(body.spin));
  for (auto* array : {&moved, &turned, &inverseMass, &flight}) {
    array->push_back(Float4{});
  }
  if (!planar) {
    inverseInertia.emplace_back(0, 0, 0, 0, 0, 0, 0, 0, 0);
  }
  return static_cast<std::uint32_t>(velocity.size() - 1);
}

void SolverBodies::IntegrateVelocities() {
  // A whole sub-step at the new velocity would overshoot the parabola by this much.
  const float overshoot = mSubStep * mSubStep / 2;
  for (std::size_t slot = 1; slot < bodies.size(); ++slot) {
    velocity[slot] += mFromForces[slot].velocity;
    moved[slot] -= flight[slot] * overshoot;
  }
  for (std::size_t slot = 1; slot < bodies.size() && !planar; ++slot) {
    spin[slot] += mFromForces[slot].spin;
  }
}

void SolverBodies::IntegratePositions(float subStep) {
  for (std::size_t slot = 1; slot < velocity.size(); ++slot) {
    moved[slot] += velocity[slot] * subStep;
  }
  for (std::size_t slot = 1; slot < spin.size() && !planar; ++slot) {
    turned[slot] += spin[slot] * subStep;
  }
}

void SolverBodies::BeginWarmStart(bool repeat) {
  for (std::size_t slot = 1; slot < bodies.size(); ++slot) {
    const Gain last = std::exchange(mFromConstraints[slot], {velocity[slot], spin[slot]});
    if (repeat) {
      velocity[slot] += last.velocity;
      spin[slot] += last.spin;
    }
  }
}

void SolverBodies::EndSubStep() {
  for (std::size_t slot = 1; slot < bodies.size(); ++slot) {
    Gain& gain = mFromConstraints[slot];
    gain = {velocity[slot] - gain.velocity, spin[slot] - gain.spin};
  }
}

ScalarRow SolverBodies::MakeRow(std::uint32_t slotA, std::uint32_t slotB, const ScalarRow::Vector& jacobian) const {
  const auto turn = [this](std::uint32_t slot, const Float4& torque) {
    return planar ? Float4{} : ToFloat4(inverseInertia[slot] * btVector3(torque[0], torque[1], torque[2]));
  };
  const ScalarRow::Vector response{jacobian.linearA * inverseMass[slotA], turn(slotA, jacobian.angularA),
                                   jacobian.linearB * inverseMass[slotB], turn(slotB, jacobian.angularB)};
  const float inverseEffectiveMass = jacobian.Dot(response);
  return {jacobian, response, slotA, slotB, inverseEffectiveMass > 1e-30F ? 1 / inverseEffectiveMass : 0};
}

}  // namespace DaliDynamics::Internal
