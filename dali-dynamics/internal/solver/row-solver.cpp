#include <dali-dynamics/internal/solver/row-solver.h>

namespace DaliDynamics::Internal {

void RowSolver::Prepare(std::span<const Constraint> constraints, int subSteps) {
  mSubSteps = static_cast<float>(subSteps);
  mEntries.clear();
  for (const Constraint& constraint : constraints) {
    if (constraint.rows.empty()) {
      continue;
    }
    const std::uint32_t slotA = mBodies.SlotOf(constraint.placeA);
    const std::uint32_t slotB = mBodies.SlotOf(constraint.placeB);
    for (ConstraintRow& source : constraint.rows) {
      const ScalarRow row =
          mBodies.MakeRow(slotA, slotB,
                          {mBodies.PackLinear(source.linearA, source.angularA), mBodies.PackAngular(source.angularA),
                           mBodies.PackLinear(source.linearB, source.angularB), mBodies.PackAngular(source.angularB)});
      source.impulse = 0;
      mEntries.push_back({row, &source, source.targetSpeed + (1 - source.damping) * mBodies.SpeedAlong(row), 0});
    }
  }
}

void RowSolver::Solve() {
  for (int iteration = 0; iteration < ROW_ITERATIONS; ++iteration) {
    for (Entry& entry : mEntries) {
      const ConstraintRow& source = *entry.source;
      const float mixing = source.forceMixing * mSubSteps;
      const float wanted =
          (entry.impulse + entry.row.mass * (entry.targetSpeed - mBodies.SpeedAlong(entry.row))) / (1 + mixing);
      const float impulse =
          std::max(std::min(wanted, source.highestImpulse / mSubSteps), source.lowestImpulse / mSubSteps);
      mBodies.Apply(entry.row, impulse - std::exchange(entry.impulse, impulse));
    }
  }
}

void RowSolver::Tally() {
  for (const Entry& entry : mEntries) {
    entry.source->impulse += entry.impulse;
  }
}

}  // namespace DaliDynamics::Internal
