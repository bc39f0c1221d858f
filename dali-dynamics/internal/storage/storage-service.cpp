#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/storage/pass.h>
#include <dali-dynamics/internal/storage/storage-service.h>
#include <dali-dynamics/internal/storage/told.h>

namespace DaliDynamics::Internal {

SnapshotState::~SnapshotState() {
  if (const auto scene = stage.lock()) {
    scene->Use<StorageService>().spareReel = tape.Erase();
  }
}

std::shared_ptr<SnapshotState> StorageService::TakeSnapshot() {
  auto snapshot = std::make_shared<SnapshotState>();
  snapshot->stage = Share(mScene);
  snapshot->roster = Roster(mScene);
  snapshot->tape.Reserve(mLastEnd, spareReel);
  Archive archive(snapshot->tape);
  Pass(archive, mScene, snapshot->roster).Run();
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
  behaviors.wheel.LetGo(std::nullopt);
  snapshot.roster.RemoveLaterRegions(mScene);
  DeliverOthersEvents();
  if (WorldState* world = FindWorld(mScene)) {
    world->engine.ReadProgramChanges();
  }

  // None of the program's code may run from here until the stage is whole, so all that is dropped dies with these.
  Roster leaving(mScene);
  Archive archive(snapshot.tape);
  Told told(mScene, leaving, snapshot.roster);
  snapshot.roster.Arrange(mScene, leaving);
  Pass(archive, mScene, snapshot.roster).Run();

  // These were waiting for the next frame when it was taken, and so they do again.
  std::vector<Message> waiting = behaviors.TakeMessages();
  if (events == Stage::DIFFERENCES) {
    told.EmitDifferences();
  }
  DeliverOthersEvents();
  for (Message& message : waiting) {
    behaviors.Post(std::move(message));
  }
}

// A slot that holds a snapshot would otherwise keep itself alive.
void StorageService::Shutdown() {
  for (const auto& known : std::exchange(mSnapshots, {})) {
    if (const std::shared_ptr<SnapshotState> snapshot = known.lock()) {
      const Roster dropped = std::exchange(snapshot->roster, {});
      snapshot->tape.Erase();
    }
  }
  for (const auto& behavior : std::exchange(mAdopted, {})) {
    behavior->OnShutdown();
  }
}

}  // namespace DaliDynamics::Internal
