#pragma once

#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

/// Owns a stage's world, of which there is at most one at a time, and issues body ids that are unique across all its
/// worlds.
class DynamicsService final : public StageService {
 public:
  static constexpr Kind KIND = DYNAMICS;

  explicit DynamicsService(Scene& scene);

  WorldState* GetWorld() const { return mWorld.get(); }
  void Initialize(const WorldSettings& settings);
  /// The world's last events wait for DeliverLastEvents().
  void Terminate();
  /// Makes a terminated world the stage's world again. The stage must have no other.
  void Reopen(std::shared_ptr<WorldState> world);
  /// Serializes the id counter, the boundary, and all the bodies of the stage.
  void SerializeBodies(StageArchive& archive, std::span<const BodyState::EventRef> bodies);

  /// Identifies the issuer of body ids. It is unique to the stage, and changes whenever a snapshot is restored.
  std::uint64_t GetSerial() const { return mSerial; }
  /// Whether an id that was issued under the serial number `issuer` is still valid on this stage.
  bool HasGiven(std::uint64_t issuer, BodyId id) const;
  BodyId NextBodyId() { return static_cast<BodyId>(++mBodyIdsGiven); }

  void BeginFrame(float seconds) override;
  void BeginTick(float seconds) override;
  void Simulate(float seconds) override;
  void Emit() override;
  void EndFrame() override;
  void DeliverLastEvents() override;
  bool NeedsFrames() const override { return mWorld && mWorld->NeedsFrames(); }
  void ListAwakeActors(std::vector<Actor>& actors) const override { mWorld->ListAwakeActors(actors); }
  void HashState(StateHash& hash) const override { mWorld->HashState(hash); }
  void Shutdown() override;

  BodyId GetLastBodyId() const { return BodyId{mBodyIdsGiven}; }

 private:
  /// The ids up to `lastId` that were issued under `serial`, before a snapshot was taken. They stay valid when the
  /// snapshot is restored, while later ids are issued again.
  struct Issue {
    std::uint64_t serial;
    std::uint64_t lastId;
  };

  void Open(std::shared_ptr<WorldState> world);
  void NotifyAttachments() const;
  void SerializeIds(Archive& archive);

  Scene& mScene;
  std::shared_ptr<WorldState> mWorld;
  std::vector<std::shared_ptr<WorldState>> mRetired;  // terminated worlds, kept alive until their last slots have run
  WorldState* mTicked = nullptr;                      // the world that began the running tick
  std::uint64_t mSerial;
  std::uint64_t mBodyIdsGiven = 0;
  std::vector<Issue> mEarlierIssues;
};

/// The stage's world, or null.
inline WorldState* FindWorld(const Scene& scene) {
  const auto* service = scene.Find<DynamicsService>();
  return service != nullptr ? service->GetWorld() : nullptr;
}

}  // namespace DaliDynamics::Internal
