#pragma once

#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/scene/departures.h>
#include <dali-dynamics/internal/scene/node.h>
#include <dali-dynamics/internal/scene/stage-service.h>

#include <array>
#include <boost/container/small_vector.hpp>
#include <span>

namespace DaliDynamics::Internal {

/// The part of a stage that the other folders use: the actor tree, the time, the list of changed actors, and the
/// services. The scene knows no physics, and calls the other folders only through Attachment and StageService.
class Scene : public StageContext {
 public:
  static constexpr float DEFAULT_TICK_RATE = 60;

  Scene();
  ~Scene() override;

  Node& GetRootLayer() const { return *mRootLayer; }
  /// The root layer, unless ChooseSimulationRoot() chose another actor.
  Node& GetSimulationRoot() const { return mChosenRoot ? *mChosenRoot : *mRootLayer; }
  Node* GetChosenRoot() const { return mChosenRoot.get(); }
  void ChooseSimulationRoot(std::shared_ptr<Node> root);
  Transform GetSimulationToStage(const FrameTime& time) const;
  /// Returns the node's world transform at the frame's time. The ancestors' transforms are cached until an actor
  /// changes, so reading a deep tree in order costs one transform for each actor.
  Transform FindShownTransform(const Node& node);

  /// Returns the service T, which is created on first use. T derives from StageService, is constructed from the scene,
  /// and names its StageService::Kind as T::KIND.
  template <typename T>
  T& Use() {
    if (!mServices[T::KIND]) {
      mServices[T::KIND] = std::make_unique<T>(*this);
    }
    return *Find<T>();
  }
  template <typename T>
  T* Find() const {
    return static_cast<T*>(mServices[T::KIND].get());
  }
  template <typename Visitor>
  void ForEachService(Visitor&& visit) const {
    for (const auto& service : mServices) {
      if (service) {
        visit(*service);
      }
    }
  }

  const FrameTime& GetTime() const { return mTime; }
  double GetTickSeconds() const { return 1.0 / worldTickRate.value_or(ownTickRate.value_or(DEFAULT_TICK_RATE)); }
  StageBeat GetBeat() const {
    return {mFramesRun, mTime.tick, mTicking ? static_cast<float>(GetTickSeconds()) : mFrameSeconds, mTicking};
  }
  /// Keeps the stage from going idle until another tick has run.
  void RequestTick() {
    mTickOwed = true;
    RequestFrame();
  }
  /// Keeps the stage from going idle until the beat after the current one has ended. See StageBeat.
  void RequestNextBeat() {
    mTickOwed = mTickOwed || mTicking;
    mFramesOwed = mTicking ? mFramesOwed : 2;
    RequestFrame();
  }
  /// Reports that an actor or a scroller was moved. If a SignalTick slot moved it, the slot is assumed to be animating
  /// it, so another tick will run.
  void NoteMove() { mTickOwed = mTickOwed || mBeginningTick; }
  void Serialize(Archive& archive);
  /// A number that identifies the current frame. It starts at 1, so that 0 can mean no frame.
  std::uint32_t GetFrameMark() const { return static_cast<std::uint32_t>(mFrame) + 1; }
  /// Seconds from the frame's time to the end of the last tick. Negative while more ticks are due.
  double GetLead() const { return mLead; }
  /// Whether every frame since the stage was last idle has ended on a tick.
  bool AreFramesOnTicks() const { return mFramesOnTicks; }

  void MarkChanged(Node& node) {
    mPathCache.clear();
    if (Stamp(node)) {
      ListChanged(node);
    }
    RequestFrame();
  }
  /// Adds to the list of changed actors the nodes for which Node::SetSimulatedPoseConcurrently() returned true.
  void MarkChanged(std::span<Node* const> unlisted);
  std::span<const Actor> GetChangedActors() const { return mChanged; }

  /// Marks the node as changed in this frame. Returns true the first time, when the node must still be added to the
  /// list of changed actors. Threads may call this for different nodes at once.
  bool Stamp(Node& node) const { return std::exchange(node.mChangedInFrame, mFrame) != mFrame; }

  /// Call just before the node joins this stage, or leaves it without joining another.
  void NoteCrossing(Node& node);
  /// Once the list of changed actors has grown long, drops the actors that joined and left the stage within this frame
  /// and have no other owner. That destroys them, which may run user destructors.
  void DropTransientActors() {
    if (mPendingChanges.size() >= mSweepAt && !IsUpdating()) {
      SweepTransientActors();
    }
  }

  /// Refuses the call if `count` more bodies would take the stage past Limits::BODIES.
  void RequireBodyCapacity(const Call& call, std::size_t count) const;

  void RequireSoftBodiesAllowed(const Call& call, const std::string& cause) const;

  std::size_t bodyCount = 0;  // Node::CountBody() maintains both counts
  std::size_t softBodyCount = 0;
  bool hasRigidWorld = false;
  std::optional<float> worldTickRate;
  std::optional<float> ownTickRate;
  bool reducedMotion = false;

 protected:
  /// Publishes this frame's list of changed actors, and starts the next frame's. Returns whether the new list already
  /// has actors, such as those that are still being interpolated towards the last tick's values.
  bool PublishChanges();
  /// Frees the spare capacity of the lists of changed actors, when a large scene has gone idle.
  void ReleaseScratch();

  FrameTime mTime;
  double mLead = 0;
  bool mFramesOnTicks = true;
  std::uint32_t mFramesRun = 0;  // counts only the frames that were longer than zero
  float mFrameSeconds = 0;       // the length of the last such frame
  unsigned mFramesOwed = 0;
  bool mTickOwed = false;
  bool mTicking = false;
  bool mBeginningTick = false;

 private:
  static constexpr std::size_t FEW_CHANGES = 1024;

  struct Placed {
    const Node* node;
    Transform transform;
  };

  void DeliverLastEvents() final;
  void SweepTransientActors();
  void ListChanged(Node& node) {
    if (mPendingChanges.empty() && mRepeated < mChanged.size() && Peek<Node>(mChanged[mRepeated]) == &node) {
      ++mRepeated;
    } else {
      mPendingChanges.push_back(MakeHandle<Actor>(node.shared_from_this()));
    }
  }

  std::shared_ptr<Node> mRootLayer = std::make_shared<Node>();
  std::shared_ptr<Node> mChosenRoot;
  std::array<std::unique_ptr<StageService>, StageService::KIND_COUNT> mServices;
  // This frame's list of changed actors is the first mRepeated entries of mChanged (the last frame's list), followed by
  // mPendingChanges. Usually the same actors change in the same order, so no handles need to be copied.
  std::size_t mRepeated = 0;
  std::vector<Actor> mPendingChanges;
  std::size_t mSweepAt = FEW_CHANGES;

  std::vector<Actor> mChanged;
  std::vector<Actor> mExpired;
  Departures mDepartures;
  std::uint64_t mFrame;
  /// The cache of FindShownTransform(), indexed by depth: the path from the root layer to the last node asked about.
  boost::container::small_vector<Placed, 16> mPathCache;
  FrameTime mPathCacheTime;
};

}  // namespace DaliDynamics::Internal
