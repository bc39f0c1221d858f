#include <dali-dynamics/internal/solver/solver-bodies.h>

namespace DaliDynamics::Internal {

namespace {

// Each of these leaves out slot 0, and goes as far as its first array.
void AddScaled(std::span<Float4> sums, std::span<const Float4> added, float factor) {
  for (std::size_t slot = 1; slot < sums.size(); ++slot) {
    sums[slot] += added[slot] * factor;
  }
}

void NoteAndAdd(std::span<Float4> gains, std::span<Float4> velocities, bool add) {
  for (std::size_t slot = 1; slot < gains.size(); ++slot) {
    const Float4 last = std::exchange(gains[slot], velocities[slot]);
    if (add) {
      velocities[slot] += last;
    }
  }
}

void FindGains(std::span<Float4> noted, std::span<const Float4> velocities) {
  for (std::size_t slot = 1; slot < noted.size(); ++slot) {
    noted[slot] = velocities[slot] - noted[slot];
  }
}

}  // namespace

void SolverBodies::Load(std::span<Body> all, std::size_t awakeCount, const SolverGroup& group, bool inPlane,
                        float subStep, const Workers& workers) {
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
  for (auto* array : {&velocity, &spin, &moved, &turned, &inverseMass, &flight, &mFromForces.velocity,
                      &mFromForces.spin, &mFromConstraints.velocity, &mFromConstraints.spin}) {
    array->resize(count);
    array->front() = Float4{};
  }
  inverseInertia.resize(planar ? 0 : count, btMatrix3x3(0, 0, 0, 0, 0, 0, 0, 0, 0));
  workers.ForEachChunk(group.places.size(), LEAST_BODIES_IN_A_CHUNK, [&](const Chunk& chunk) {
    for (std::size_t at = chunk.begin; at < chunk.end; ++at) {
      LoadSlot(at + 1, all[group.places[at]]);
    }
  });
  for (const std::uint32_t place : group.level) {
    btMatrix3x3& inverse = inverseInertia[mSlots[place]];
    inverse[0] = inverse[1] = Zero();
  }
}

inline void SolverBodies::LoadSlot(std::size_t slot, Body& body) {
  bodies[slot] = &body;
  const bool linked = body.jointCount > 0 || body.flywheel > 0;
  if (planar && !linked) {
    const float inverse = body.settings.rotationLocked ? 0 : body.geometry->inverseInertia[2][2] * body.inverseMass;
    inverseMass[slot] = Float4{body.inverseMass, body.inverseMass, inverse, 0};
    mFromForces.velocity[slot] =
        Float4{body.acceleration.x(), body.acceleration.y(), inverse * body.torque.z(), 0} * mSubStep;
  } else {
    const btMatrix3x3 inverseTensor = linked ? RefitFlywheel(slot) : body.GetInverseInertia();
    inverseMass[slot] = PackLinear(Splat(body.inverseMass), inverseTensor[2]);
    if (!planar) {
      inverseInertia[slot] = inverseTensor;
    }
    const btVector3 angular = inverseTensor * body.torque;
    mFromForces.velocity[slot] = PackLinear(body.acceleration, angular) * mSubStep;
    mFromForces.spin[slot] = PackAngular(angular) * mSubStep;
  }
  velocity[slot] = PackLinear(body.velocity, body.spin);
  spin[slot] = PackAngular(body.spin);
  moved[slot] = turned[slot] = Float4{};
  flight[slot] = body.ballistic ? ToFloat4(body.acceleration) : Float4{};
}

std::uint32_t SolverBodies::Append(const Float4& linear, const Float4& angular) {
  velocity.push_back(linear);
  spin.push_back(angular);
  for (auto* array : {&moved, &turned, &inverseMass, &flight}) {
    array->push_back(Float4{});
  }
  if (!planar) {
    inverseInertia.emplace_back(0, 0, 0, 0, 0, 0, 0, 0, 0);
  }
  return static_cast<std::uint32_t>(velocity.size() - 1);
}

std::uint32_t SolverBodies::AddGround() {
  for (std::size_t padding = sizeof(Float4); padding < SHARING_DISTANCE; padding += sizeof(Float4)) {
    Append(Float4{}, Float4{});
  }
  return Append(Float4{}, Float4{});
}

void SolverBodies::IntegrateVelocities() {
  AddScaled(std::span(velocity).first(bodies.size()), mFromForces.velocity, 1);
  // A whole sub-step at the new velocity would overshoot the parabola by this much.
  AddScaled(std::span(moved).first(bodies.size()), flight, -mSubStep * mSubStep / 2);
  if (!planar) {
    AddScaled(std::span(spin).first(bodies.size()), mFromForces.spin, 1);
  }
}

void SolverBodies::IntegratePositions(float subStep) {
  AddScaled(moved, velocity, subStep);
  if (!planar) {
    AddScaled(turned, spin, subStep);
  }
}

void SolverBodies::BeginWarmStart(bool repeat) {
  NoteAndAdd(mFromConstraints.velocity, velocity, repeat);
  if (!planar) {
    NoteAndAdd(mFromConstraints.spin, spin, repeat);
  }
}

void SolverBodies::EndSubStep() {
  FindGains(mFromConstraints.velocity, velocity);
  if (!planar) {
    FindGains(mFromConstraints.spin, spin);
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
