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

/// The object behind a DynamicsWorld. It holds the engine and the member bodies, and passes changes between them and
/// the actors in each tick.
class WorldState final : public Object, public EngineListener, public SlotOwner {
 public:
  static constexpr int GROUPS_TO_GIVE = 31;
  static constexpr int ALL_DEBUG_MODES = 2 * DynamicsWorld::DEBUG_MODES_NORMALS - 1;

  WorldState(DynamicsService& service, Scene& scene, const WorldSettings& settings);

  StageContext* GetContext() override { return mScene; }
  DynamicsWorld Handle() { return HandleTo<DynamicsWorld>(this); }
  /// False once the world was terminated, or its stage was destroyed. It then has no members, service or scene.
  bool IsOpen() const { return mScene != nullptr; }
  DynamicsService& GetService() const { return *mService; }
  Scene& GetScene() const { return *mScene; }
  void RequestFrame() const;
  std::uint64_t GetTickCount() const { return mTickCount; }
  /// The time on their paths that kinematic bodies reach by the end of tick number `tick`.
  double GetPathTime(std::uint64_t tick) const;
  /// Whether a frame's ticks are running.
  bool IsTicking() const { return mTicking; }

  // Members.
  void AddMember(BodyState& body);
  void RemoveMember(BodyState& body);
  /// Changes a member's id while loading. Two members may share an id until both have been loaded.
  void Renumber(BodyState& body, BodyId id);
  BodyState* FindBody(BodyId id) const;
  /// The engine's index of a member, or of a guest (an object that user code added through bullet.h). NONE if the
  /// engine has no such body.
  BodyIndex FindIndex(BodyId id) const;
  void MarkDirty(BodyState& body);
  void NoteCarried(BodyState& body);
  /// Applies the pending changes of all actors, or of one body's actor, to the engine. Inside a Bullet callback they
  /// stay pending.
  void Flush();
  void Flush(BodyState& body);
  /// Calls Flush(), and lets queries see kinematic bodies where their actors are.
  void PrepareQueries();

  // The phases of a frame. A slot may terminate the world, so it may be closed after any call that emits a signal.
  void BeginFrame(float seconds);
  void BeginTick();
  void Simulate();
  void Emit(StageContext& stage);
  void EndFrame();
  bool NeedsFrames() const;

  /// Removes every body, which queues the end events of their contacts.
  void Close();
  /// Drops its slots, and any event still queued.
  void DisconnectSlots() override;
  /// Undoes Close(), when restoring a snapshot brings the world back.
  void Reopen(DynamicsService& service, Scene& scene);

  // Saving and loading, after its bodies and joints: world-archive.cpp.
  void Serialize(StageArchive& archive);

  void ListAwakeActors(std::vector<Actor>& actors);
  void HashState(StateHash& hash);
  DynamicsStatistics GetStatistics();

  void OnInterrupted(const PairReport& pair) override { contacts.QueueInterruption(pair); }
  void OnPreSolve(const PairReport& pair, ContactSettings& parameters) override {
    contacts.Modify(*mScene, pair, parameters);
  }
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
  /// The work that WriteLonePoses(), which may run in parallel, leaves for the calling thread.
  struct PoseLists {
    friend void MoveToEnd(PoseLists& from, PoseLists& to) {
      MoveToEnd(from.unlisted, to.unlisted);
      MoveToEnd(from.others, to.others);
    }

    std::vector<Node*> unlisted;  // actors that must still be passed to Scene::MarkChanged()
    std::vector<BodyIndex> others;
  };

  void Unlist(const BodyState& body);
  void SerializeChangedActors(Archive& archive);
  double GetTickSeconds() const { return 1.0 / config.tickRate; }
  /// Applies pending changes to the engine and emits the end events that they cause. Repeats until the slots cause no
  /// more.
  void ApplyChanges();
  /// Copies the poses of the awake dynamic bodies, and of the `lost` ones, to their actors.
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
