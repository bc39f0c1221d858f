#pragma once

#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

/// A stage's worlds, one after another, and the ids that run through all of them.
class DynamicsService final : public StageService {
 public:
  static constexpr Kind KIND = DYNAMICS;

  explicit DynamicsService(Scene& scene);

  WorldState* GetWorld() const { return mWorld.get(); }
  void Initialize(const WorldSettings& settings);
  /// The world's last events wait for DeliverLastEvents().
  void Terminate();
  /// Takes back a world that was terminated, while it has no other.
  void Reopen(std::shared_ptr<WorldState> world);
  /// The ids that it has given, the boundary, and all the bodies of the stage.
  void SerializeBodies(StageArchive& archive, std::span<const BodyState::Ticket> bodies);

  /// Differs from that of every other stage, and from its own before a snapshot was restored.
  std::uint64_t GetSerial() const { return mSerial; }
  /// Whether an id that was given under that serial number holds here.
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
  /// The ids that were given before a snapshot. Those after it are given again once it is restored.
  struct Issue {
    std::uint64_t serial;
    std::uint64_t lastId;
  };

  void Open(std::shared_ptr<WorldState> world);
  void TellAttachments() const;
  void SerializeIds(Archive& archive);

  Scene& mScene;
  std::shared_ptr<WorldState> mWorld;
  std::vector<std::shared_ptr<WorldState>> mRetired;  // these keep a world alive while its own slots run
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
