#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/storage/restore-difference.h>
#include <dali-dynamics/internal/storage/storage-service.h>

namespace DaliDynamics::Internal {

SnapshotState::~SnapshotState() {
  if (const auto scene = stage.lock()) {
    scene->Use<StorageService>().spareBuffer = tape.Erase();
  }
}

std::shared_ptr<SnapshotState> StorageService::TakeSnapshot() {
  auto snapshot = std::make_shared<SnapshotState>();
  snapshot->stage = Share(mScene);
  snapshot->inventory = Inventory(mScene);
  snapshot->tape.Reserve(mLastEnd, spareBuffer);
  StageArchive archive(mScene, snapshot->tape);
  snapshot->inventory.SerializeState(archive);
  mLastEnd = snapshot->tape.GetEnd();
  AppendWeakly(mSnapshots, snapshot);
  return snapshot;
}

void StorageService::RequestRestore(std::shared_ptr<SnapshotState> snapshot, Stage::RestoreEvents events) {
  mEvents = events;
  std::swap(mRequested, snapshot);
}

void StorageService::DeliverLastEvents() {
  while (const std::shared_ptr<SnapshotState> snapshot = std::exchange(mRequested, nullptr)) {
    Restore(*snapshot, mEvents);
    DeliverOthersEvents();
  }
}

void StorageService::DeliverOthersEvents() {
  mScene.ForEachService([this](StageService& service) {
    if (&service != this) {
      service.DeliverLastEvents();
    }
  });
}

void StorageService::Restore(const SnapshotState& snapshot, Stage::RestoreEvents events) {
  auto& behaviors = mScene.Use<BehaviorService>();
  behaviors.pointers.CancelGestures();
  behaviors.wheel.EndGesture(std::nullopt);
  snapshot.inventory.RemoveLaterRegions(mScene);
  DeliverOthersEvents();
  if (WorldState* world = FindWorld(mScene)) {
    world->engine.ReadProgramChanges();
  }

  // No user code may run from here until the stage is consistent again. So these locals keep everything that the
  // restore drops alive until the function returns.
  Inventory leaving(mScene);
  StageArchive archive(mScene, snapshot.tape);
  RestoreDifference difference(mScene, leaving, snapshot.inventory);
  snapshot.inventory.Arrange(mScene, leaving);
  snapshot.inventory.SerializeState(archive);

  // These messages were waiting for the next frame when the snapshot was taken, so they must not be delivered yet.
  std::vector<Message> waiting = behaviors.TakeMessages();
  if (events == Stage::DIFFERENCES) {
    difference.EmitDifferences();
  }
  DeliverOthersEvents();
  for (Message& message : waiting) {
    behaviors.Post(std::move(message));
  }
}

// Empties the snapshots. A slot that holds a snapshot forms a reference cycle, because the snapshot keeps the slot
// alive.
void StorageService::Shutdown() {
  for (const auto& known : std::exchange(mSnapshots, {})) {
    if (const std::shared_ptr<SnapshotState> snapshot = known.lock()) {
      const Inventory dropped = std::exchange(snapshot->inventory, {});
      snapshot->tape.Erase();
    }
  }
  for (const auto& behavior : std::exchange(mAdopted, {})) {
    behavior->OnShutdown();
  }
}

}  // namespace DaliDynamics::Internal
