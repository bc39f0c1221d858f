#pragma once

#include <dali-dynamics/internal/common/slot-owner.h>
#include <dali-dynamics/internal/common/workers.h>
#include <dali-dynamics/internal/dynamics/boundary.h>
#include <dali-dynamics/internal/dynamics/contact-processor.h>
#include <dali-dynamics/internal/dynamics/notices.h>
#include <dali-dynamics/internal/scene/scene.h>

#include <unordered_map>

namespace DaliDynamics::Internal {

class DynamicsService;

/// The object behind a DynamicsWorld: the engine, its members, and what passes between them and the actors in a tick.
class WorldState final : public Object, public EngineListener, public SlotOwner {
 public:
  static constexpr int GROUPS_TO_GIVE = 31;
  static constexpr int ALL_DEBUG_MODES = 2 * DynamicsWorld::DEBUG_MODES_NORMALS - 1;

  WorldState(DynamicsService& service, Scene& scene, const WorldSettings& settings);

  StageContext* GetContext() override { return mScene; }
  DynamicsWorld Handle() { return HandleTo<DynamicsWorld>(this); }
  /// False once it was terminated, or its stage died. It then has no members, service or scene.
  bool IsOpen() const { return mScene != nullptr; }
  DynamicsService& GetService() const { return *mService; }
  Scene& GetScene() const { return *mScene; }
  void RequestFrame() const;
  std::uint64_t GetTickCount() const { return mTickCount; }
  /// The time on their paths that kinematic bodies reach by the end of that tick.
  double GetPathTime(std::uint64_t tick) const;
  /// Whether a frame's ticks are running.
  bool IsTicking() const { return mTicking; }

  // Members.
  void Enlist(BodyState& body);
  void Discharge(BodyState& body);
  /// A member that is loaded may take the id that another has until that is loaded too.
  void Renumber(BodyState& body, BodyId id);
  BodyState* FindBody(BodyId id) const;
  /// Of a member or a guest; NONE if the engine has no such body.
  BodyIndex FindIndex(BodyId id) const;
  void MarkDirty(BodyState& body);
  void NoteCarried(BodyState& body);
  /// Brings the engine up to date with the actors, or with one of them. From a callback of Bullet's it does nothing.
  void Flush();
  void Flush(BodyState& body);
  /// The same, and lets queries see kinematic bodies where their actors are.
  void PrepareQueries();

  // The frame. Any call that emits may find the world closed afterwards.
  void BeginFrame(float seconds);
  void BeginTick();
  void Simulate();
  void Emit(StageContext& stage);
  void EndFrame();
  bool NeedsFrames() const;

  /// Takes every body out, which queues the ends of their contacts.
  void Close();
  /// Drops its slots, and any event still queued.
  void Silence() override;
  /// A snapshot has brought it back.
  void Reopen(DynamicsService& service, Scene& scene);

  // Saving and loading, after its bodies and joints: world-archive.cpp.
  void Serialize(StageArchive& archive);

  void ListAwakeActors(std::vector<Actor>& actors);
  void HashState(StateHash& hash);
  DynamicsStatistics GetStatistics();

  void OnInterrupted(const PairReport& pair) override { contacts.QueueInterruption(pair); }
  void OnComing(const PairReport& pair, ContactSettings& terms) override { contacts.Modify(*mScene, pair, terms); }
  void OnAlerted(BodyIndex character) override;
  void OnFrameNeeded() override { RequestFrame(); }
  void RunGuarded(const std::function<void()>& code) override;
  bool IsReadOnly() const override { return IsOpen() && mScene->IsReadOnly(); }

  BodyOwners owners;
  JointOwners jointOwners;
  ContactProcessor contacts;
  Notices notices;
  Engine engine;
  GeometryCache geometries;
  Kinematics kinematics{engine};
  Boundary boundary{*this};
  Signal<void(DynamicsWorld, float)> signalTick;
  const WorldSettings config;
  int debugModes = DynamicsWorld::DEBUG_MODE_NONE;
  int groupsGiven = 0;
  std::int32_t groupIndicesGiven = 0;

 private:
  /// What is left to do once the actors that move alone have their poses.
  struct PoseLists {
    friend void MoveToEnd(PoseLists& from, PoseLists& to) {
      MoveToEnd(from.unlisted, to.unlisted);
      MoveToEnd(from.others, to.others);
    }

    std::vector<Node*> unlisted;  // among the changed
    std::vector<BodyIndex> others;
  };

  void Unlist(const BodyState& body);
  void SerializeChangedActors(Archive& archive);
  double GetTickSeconds() const { return 1.0 / config.tickRate; }
  /// Takes changes into the engine and emits the ends that they cause, until slots make no more.
  void ApplyChanges();
  /// Of the bodies that are awake, and of those.
  void WritePoses(std::span<const BodyIndex> lost);
  void WriteLonePoses(std::span<const AwakeBody> bodies, PoseLists& lists) const;

  DynamicsService* mService;
  Scene* mScene;
  std::unordered_multimap<BodyId, BodyState*> mBodies;
  SlotList<BodyState, &BodyState::dirtySlot> mDirty;
  std::vector<BodyState*> mCarried;
  PoseLists mPoses;
  Gatherer<PoseLists> mPoseGatherer;
  std::uint64_t mTickCount = 0;
  double mSceneSeconds = 0;
  double mSignalSeconds = 0;
  bool mTicking = false;
  bool mWritingPoses = false;
};

}  // namespace DaliDynamics::Internal
