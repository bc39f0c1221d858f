#include "../storage/stage-bytes.h"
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

void SaveAndLoad(Playground& ground, Dice& /*dice*/) {
  const std::string file = Saved(ground.stage);
  try {
    Loaded(file);
  } catch (const DaliException& refusal) {
    ground.Require(false, std::string("what was saved loads: ") + refusal.what());
  }
}

void SaveWhileTerminating(Playground& ground, Dice& dice) {
  ConnectionTracker tracker;
  ground.world.SignalCollision().Connect(&tracker, [&](const auto&...) { SaveAndLoad(ground, dice); });
  ground.stage.TerminateDynamics();
  ground.OpenWorld();
}

}  // namespace

std::vector<Move> ListSnapshotMoves() {
  return {{"snapshot", 3, TakeSnapshot},
          {"restore", 2, Restore},
          {"save", 6, SaveAndLoad},
          {"save at the end", 1, SaveWhileTerminating}};
}

}  // namespace DaliDynamics::Testing
