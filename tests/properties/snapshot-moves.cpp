#include "playground.h"

namespace DaliDynamics::Testing {
namespace {

void TakeSnapshot(Playground& ground, Dice& /*dice*/) {
  if (!ground.comparing) {
    ground.snapshots.emplace_back(ground.stage.TakeSnapshot(), ground.actors);
  }
}

void Restore(Playground& ground, Dice& dice) {
  if (ground.snapshots.empty()) {
    return;
  }
  const auto at = ground.snapshots.begin() + static_cast<std::ptrdiff_t>(dice.Below(ground.snapshots.size()));
  const auto [snapshot, actors] = *at;
  if (dice.OneIn(3)) {
    ground.snapshots.erase(at);
  }
  ground.stage.Restore(snapshot);
  ground.actors = actors;
}

}  // namespace

std::vector<Move> ListSnapshotMoves() { return {{"snapshot", 3, TakeSnapshot}, {"restore", 2, Restore}}; }

}  // namespace DaliDynamics::Testing
