#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/solver/load-solver.h>

namespace DaliDynamics::Internal {

template <typename Space>
void LoadSolver<Space>::Prepare(std::span<const PlacedLoad> loads, std::size_t tier, float subStep) {
  mSubStep = subStep;
  mEntries.clear();
  for (const auto& [slot, load] : loads) {
    if (mMotions[slot].tier != tier) {
      continue;
    }
    // The arm is taken midway through the step. Otherwise the load would act late, and add energy to a rocking body.
    const Vector3 turn = FromBullet(mMotions.velocities[slot].GetAngular()) * (mMotions.GetStep() / 2);
    const Vector3 arm = Quaternion::FromRotationVector(turn).Rotate(load->arm);
    const auto [first, second] = GetTangents(load->down, Space::IS_PLANAR);
    const std::array directions{load->down, first, second};
    Entry& entry = mEntries.emplace_back(Entry{load, {}, 0});
    for (const Vector3& way : std::span(directions).first(Space::LINEAR)) {
      const auto row = mMotions.MakeRow(RESTING_SLOT, slot, ToBullet(way), Zero(), ToBullet(arm.Cross(way)));
      const float impulse = load->last ? load->last->force.Dot(way) * subStep : 0;
      entry.axes.push_back({row, way, row.GetMass(), mMotions.GetSpeed(row) - load->skid.Dot(way), impulse});
      mMotions.Apply(row, impulse, mMotions.warmStartDeltas);
    }
  }
}

template <typename Space>
void LoadSolver<Space>::BeginSubStep() {
  for (Entry& entry : mEntries) {
    entry.axes[0].speed += entry.load->pull * mSubStep;
    entry.propped = 0;
    for (Axis& axis : entry.axes) {
      axis.speed -= axis.impulse / entry.load->mass;
    }
  }
}

// Keeps the load from moving into its prop. Otherwise the weight of a character that cannot descend would spin a ball
// for ever.
template <typename Space>
void LoadSolver<Space>::SolveProp(Entry& entry) {
  const Vector3& normal = entry.load->prop;
  float lacking = entry.load->propSpeed;
  for (const Axis& axis : entry.axes) {
    lacking -= axis.speed * axis.direction.Dot(normal);
  }
  const float change = std::max(lacking, -entry.propped);
  entry.propped += change;
  for (Axis& axis : entry.axes) {
    axis.speed += change * axis.direction.Dot(normal);
  }
}

template <typename Space>
void LoadSolver<Space>::Solve() {
  for (Entry& entry : mEntries) {
    const float mass = entry.load->mass;
    SolveProp(entry);
    for (Axis& axis : entry.axes) {
      const float wanted =
          axis.impulse + (axis.speed - mMotions.GetSpeed(axis.row)) * axis.mass / (1 + axis.mass / mass);
      // Feet cannot pull.
      const float most = entry.axes[0].impulse * entry.load->grip;
      const float impulse = &axis == entry.axes.data() ? std::max(wanted, 0.0F) : std::clamp(wanted, -most, most);
      const float change = impulse - std::exchange(axis.impulse, impulse);
      mMotions.Apply(axis.row, change);
      axis.speed -= change / mass;
    }
  }
}

template <typename Space>
void LoadSolver<Space>::Finish() {
  for (const Entry& entry : mEntries) {
    Vector3& force = entry.load->last.emplace().force;
    for (const Axis& axis : entry.axes) {
      force += axis.direction * (axis.impulse / mSubStep);
    }
  }
}

template class LoadSolver<Planar>;
template class LoadSolver<Spatial>;

}  // namespace DaliDynamics::Internal
