#pragma once

#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/scene/departures.h>
#include <dali-dynamics/internal/scene/node.h>
#include <dali-dynamics/internal/scene/stage-service.h>

#include <array>
#include <boost/container/small_vector.hpp>
#include <span>

namespace DaliDynamics::Internal {

/// A stage as the other rooms see it: its tree, its time, who changed, and its services.
class Scene : public StageContext {
 public:
  static constexpr float DEFAULT_TICK_RATE = 60;

  Scene();
  ~Scene() override;

  Node& GetRootLayer() const { return *mRootLayer; }
  /// The root layer, unless another was chosen.
  Node& GetSimulationRoot() const { return mChosenRoot ? *mChosenRoot : *mRootLayer; }
  Node* GetChosenRoot() const { return mChosenRoot.get(); }
  void ChooseSimulationRoot(std::shared_ptr<Node> root);
  Transform GetSimulationToStage(const FrameTime& time) const;
  /// Remembers the ancestors' transforms until an actor changes, so that reading a deep tree costs each actor one step.
  Transform FindShownTransform(const Node& node);

  /// T derives from StageService, is made from the scene, and names its StageService::Kind as T::KIND.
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
  /// Keeps it from going idle until another tick has run.
  void RequestTick() {
    mTickOwed = true;
    RequestFrame();
  }
  /// The same until the beat after this one has ended.
  void RequestNextBeat() {
    mTickOwed = mTickOwed || mTicking;
    mFramesOwed = mTicking ? mFramesOwed : 2;
    RequestFrame();
  }
  /// Something was moved. A tick slot that does so is taken to go on with it.
  void NoteMove() { mTickOwed = mTickOwed || mBeginningTick; }
  void Serialize(Archive& archive);
  /// Changes with each frame, and does not start at 0.
  std::uint32_t GetFrameMark() const { return static_cast<std::uint32_t>(mFrame) + 1; }
  /// Seconds from the frame's time to the end of the last tick. While ticks are due, it is negative.
  double GetLead() const { return mLead; }
  /// Whether every frame since the stage was last idle has ended on a tick.
  bool AreFramesOnTicks() const { return mFramesOnTicks; }

  void MarkChanged(Node& node) {
    mLine.clear();
    if (Stamp(node)) {
      ListChanged(node);
    }
    RequestFrame();
  }
  /// Lists the actors that Node::SetSimulatedPoseQuietly() asked for.
  void MarkChanged(std::span<Node* const> unlisted);
  std::span<const Actor> GetChangedActors() const { return mChanged; }

  /// Counts it as changed. Returns whether it is yet to be listed. Threads may do this for different nodes at once.
  bool Stamp(Node& node) const { return std::exchange(node.mChangedInFrame, mFrame) != mFrame; }

  /// The node is about to come onto this stage, or to leave it for none.
  void NoteCrossing(Node& node);
  /// Lets go of the actors that came and went within this frame and that nobody holds, once there are many. They die,
  /// which runs users' destructors.
  void ForgetPassersBy() {
    if (mChanging.size() >= mForgetAt && !IsUpdating()) {
      SweepPassersBy();
    }
  }

  /// Refuses if that many more bodies would pass the limit.
  void RequireRoomForBodies(const Call& call, std::size_t count) const;

  void RequireSoftBodiesAllowed(const Call& call, const std::string& cause) const;

  std::size_t bodyCount = 0;  // the tree keeps both
  std::size_t softBodyCount = 0;
  bool hasRigidWorld = false;
  std::optional<float> worldTickRate;
  std::optional<float> ownTickRate;
  bool reducedMotion = false;

 protected:
  /// Closes the frame's list of changed actors. Returns whether any is still on its way to the last tick's value.
  bool PublishChanges();
  /// Frees the spare lists of a large scene that has come to rest.
  void ReleaseScratch();

  FrameTime mTime;
  double mLead = 0;
  bool mFramesOnTicks = true;
  std::uint32_t mFramesRun = 0;  // that took time
  float mFrameSeconds = 0;       // of the last of those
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
  void SweepPassersBy();
  void ListChanged(Node& node) {
    if (mChanging.empty() && mRepeated < mChanged.size() && Peek<Node>(mChanged[mRepeated]) == &node) {
      ++mRepeated;
    } else {
      mChanging.push_back(MakeHandle<Actor>(node.shared_from_this()));
    }
  }

  std::shared_ptr<Node> mRootLayer = std::make_shared<Node>();
  std::shared_ptr<Node> mChosenRoot;
  std::array<std::unique_ptr<StageService>, StageService::KIND_COUNT> mServices;
  // This frame's list begins with that many of the last one's, as a rule all of them, whose handles so need no copy.
  std::size_t mRepeated = 0;
  std::vector<Actor> mChanging;  // the rest of it
  std::size_t mForgetAt = FEW_CHANGES;

  std::vector<Actor> mChanged;
  std::vector<Actor> mExpired;
  Departures mDepartures;
  std::uint64_t mFrame;
  boost::container::small_vector<Placed, 16> mLine;  // by depth, from the root layer to the last actor asked about
  FrameTime mLineTime;
};

}  // namespace DaliDynamics::Internal
