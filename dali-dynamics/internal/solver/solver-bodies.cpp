#include <dali-dynamics/internal/solver/solver-bodies.h>

namespace DaliDynamics::Internal {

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
    const Body& body = *(bodies[slot] = &all[group.places[slot - 1]]);
    const btMatrix3x3 inverseTensor =
        body.jointCount > 0 || body.flywheel > 0 ? RefitFlywheel(slot) : body.GetInverseInertia();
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
