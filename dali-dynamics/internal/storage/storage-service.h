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

/// Takes and restores a stage's snapshots. A restore that a slot requests waits until the slots have returned.
class StorageService final : public StageService {
 public:
  static constexpr Kind KIND = STORAGE;

  explicit StorageService(Scene& scene) : mScene(scene) {}

  std::shared_ptr<SnapshotState> TakeSnapshot();
  /// Replaces any request that is still waiting.
  void RequestRestore(std::shared_ptr<SnapshotState> snapshot, Stage::RestoreEvents events);
  /// Keeps alive a loaded behaviour that normally only a handle would own, since user code has no handle to it yet.
  void Adopt(std::shared_ptr<Behavior> behavior) { mAdopted.push_back(std::move(behavior)); }

  void DeliverLastEvents() override;
  bool NeedsFrames() const override { return mRequested != nullptr; }
  void Shutdown() override;

  Tape::Buffer spareBuffer;  // from the last destroyed snapshot; reuse saves mapping and clearing new pages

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
