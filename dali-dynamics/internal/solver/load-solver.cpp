#include <dali-dynamics/internal/solver/load-solver.h>

namespace DaliDynamics::Internal {

void LoadSolver::Prepare(std::span<const PlacedLoad> loads, float subStep, float step) {
  mSubStep = subStep;
  mEntries.clear();
  for (const auto& [place, load] : loads) {
    // Midway through the step, or it would act late and feed a rocking.
    const Vector3 turn = mBodies.GetBody(place).GetAngularVelocity() * (step / 2);
    const Vector3 arm = Quaternion::FromRotationVector(turn).Rotate(load->arm);
    const auto [first, second] = GetTangents(load->down, mBodies.planar);
    const std::array directions{load->down, first, second};
    Entry& entry = mEntries.emplace_back(Entry{load, {}, 0});
    for (const Vector3& way : std::span(directions).first(mBodies.planar ? 2 : 3)) {
      const ScalarRow row = mBodies.MakeRow(0, mBodies.SlotOf(place),
                                            mBodies.MakeJacobian(ToBullet(way), Zero(), ToBullet(arm.Cross(way))));
      entry.axes.push_back({row, way, mBodies.SpeedAlong(row) - load->skid.Dot(way),
                            load->last ? load->last->force.Dot(way) * subStep : 0});
    }
  }
}

void LoadSolver::WarmStart() {
  for (const Entry& entry : mEntries) {
    for (const Axis& axis : entry.axes) {
      mBodies.Apply(axis.row, axis.impulse);
    }
  }
}

void LoadSolver::BeginSubStep() {
  for (Entry& entry : mEntries) {
    entry.axes[0].speed += entry.load->pull * mSubStep;
    entry.propped = 0;
    for (Axis& axis : entry.axes) {
      axis.speed -= axis.impulse / entry.load->mass;
    }
  }
}

// Without it, the weight of a character that cannot sink would turn a ball for ever.
void LoadSolver::SolveProp(Entry& entry) {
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

void LoadSolver::Solve() {
  for (Entry& entry : mEntries) {
    const float mass = entry.load->mass;
    SolveProp(entry);
    for (Axis& axis : entry.axes) {
      const float wanted =
          axis.impulse + (axis.speed - mBodies.SpeedAlong(axis.row)) * axis.row.mass / (1 + axis.row.mass / mass);
      // Feet cannot pull.
      const float most = entry.axes[0].impulse * entry.load->grip;
      const float impulse = &axis == entry.axes.data() ? std::max(wanted, 0.0F) : std::clamp(wanted, -most, most);
      const float change = impulse - std::exchange(axis.impulse, impulse);
      mBodies.Apply(axis.row, change);
      axis.speed -= change / mass;
    }
  }
}

void LoadSolver::Finish() {
  for (const Entry& entry : mEntries) {
    Vector3& force = entry.load->last.emplace().force;
    for (const Axis& axis : entry.axes) {
      force += axis.direction * (axis.impulse / mSubStep);
    }
  }
}

}  // namespace DaliDynamics::Internal
