#pragma once

#include <dali-dynamics/internal/storage/inventory.h>
#include <dali-dynamics/public-api/stage.h>

namespace DaliDynamics::Internal {

/// The object behind a StageSnapshot.
struct SnapshotState final : Object {
  ~SnapshotState() override;

  std::weak_ptr<Scene> stage;
  Inventory inventory;
  Tape tape;
};

/// A stage's snapshots, and the restores that wait for its slots to return.
class StorageService final : public StageService {
 public:
  static constexpr Kind KIND = STORAGE;

  explicit StorageService(Scene& scene) : mScene(scene) {}

  std::shared_ptr<SnapshotState> TakeSnapshot();
  /// It replaces any that is still waiting.
  void RequestRestore(std::shared_ptr<SnapshotState> snapshot, Stage::RestoreEvents events);
  /// Keeps a loaded behaviour alive that only its handle would, and of which nobody has one.
  void Adopt(std::shared_ptr<Behavior> behavior) { mAdopted.push_back(std::move(behavior)); }

  void DeliverLastEvents() override;
  bool NeedsFrames() const override { return mRequested != nullptr; }
  void Shutdown() override;

  Tape::Buffer spareBuffer;  // of the last snapshot that died, since the system would have to map and clear a new one

 private:
  void Restore(const SnapshotState& snapshot, Stage::RestoreEvents events);
  void DeliverOthersEvents();

  Scene& mScene;
  std::vector<std::weak_ptr<SnapshotState>> mSnapshots;
  Tape::Place mLastEnd;
  std::shared_ptr<SnapshotState> mRequested;
  Stage::RestoreEvents mEvents = Stage::DIFFERENCES;
  std::vector<std::shared_ptr<Behavior>> mAdopted;
};

}  // namespace DaliDynamics::Internal
