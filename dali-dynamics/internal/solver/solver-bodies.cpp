#include <dali-dynamics/internal/solver/solver-bodies.h>

namespace DaliDynamics::Internal {
namespace {

// Tension swings a link into line like a spring. Where that would ring faster than the sub-steps can follow, the link
// is made harder to turn.
btMatrix3x3 GetStableInverseInertia(const Body& body, float stiffness, float subStep) {
  const btMatrix3x3 inverseTensor = body.GetInverseInertia();
  const float ringing =
      stiffness * subStep * subStep * std::max({inverseTensor[0][0], inverseTensor[1][1], inverseTensor[2][2]});
  return ringing > 0.5F ? inverseTensor * (0.5F / ringing) : inverseTensor;
}

}  // namespace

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
  mTurningStiffness.assign(count, 0);
  for (const Constraint& constraint : group.constraints) {
    if (const Joint* joint = constraint.joint) {
      const auto add = [&](std::uint32_t place, const btTransform& frame) {
        mTurningStiffness[place < awakeCount ? mSlots[place] : 0] += joint->force.Length() * frame.getOrigin().length();
      };
      add(constraint.placeA, joint->frameA);
      add(constraint.placeB, joint->frameB);
    }
  }
  bodies.resize(count);
  for (auto* array : {&velocity, &spin, &moved, &turned, &inverseMass, &flight}) {
    array->assign(count, Float4{});
  }
  inverseInertia.resize(planar ? 0 : count, btMatrix3x3(0, 0, 0, 0, 0, 0, 0, 0, 0));
  mFromForces.resize(count);
  mFromConstraints.resize(count);
  for (std::size_t slot = 1; slot < count; ++slot) {
    const Body& body = *(bodies[slot] = &all[group.places[slot - 1]]);
    velocity[slot] = PackLinear(body.velocity, body.spin);
    spin[slot] = PackAngular(body.spin);
    const btMatrix3x3 inverseTensor = GetStableInverseInertia(body, mTurningStiffness[slot], subStep);
    inverseMass[slot] = PackLinear(Splat(body.inverseMass), inverseTensor[2]);
    if (!planar) {
      inverseInertia[slot] = inverseTensor;
    }
    const btVector3 angular = inverseTensor * body.torque;
    mFromForces[slot] = {PackLinear(body.acceleration, angular) * subStep, PackAngular(angular) * subStep};
    flight[slot] = body.ballistic ? ToFloat4(body.acceleration) : Float4{};
  }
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
