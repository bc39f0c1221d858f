#pragma once

#include <dali-dynamics/public-api/dynamics-world.h>
#include <dali-dynamics/public-api/stage.h>

#include <functional>
#include <map>
#include <unordered_map>

namespace DaliDynamics::Adaptor {

/// Whether the toolkit has placed its items for the coming frame.
enum class Layout : std::uint8_t { PENDING, DONE };

/// A toolkit's item that has an actor. Measure() and Place() may run handlers that destroy any item.
class HostedItem {
 public:
  using Rank = std::pair<int, std::uint64_t>;  // its depth in the tree, then the order of addition

  virtual ~HostedItem() = default;

  const Rank& GetRank() const { return mRank; }
  /// Copies the item's position and size to its actor.
  virtual void Measure(Layout layout) = 0;
  /// Shows the item where its actor is.
  virtual void Place() = 0;
  virtual bool IsAncestorOf(const HostedItem& other) const = 0;

 private:
  friend class Host;

  Rank mRank;
};

/// The part of a world that all toolkits share: it owns a stage with an interface world, runs its frames, and tells
/// when it is idle. A frame visits only the items that the toolkit has marked as changed and those whose actors moved,
/// so items at rest cost nothing.
class Host {
 public:
  /// `onWake` is called, inside the call that made a change, when GetSecondsToNextFrame() may have fallen.
  explicit Host(std::function<void()> onWake);

  const Stage& GetStage() const { return mStage; }
  const DynamicsWorld& GetWorld() const { return mWorld; }

  /// `depth` is that of the item in the toolkit's tree, since ancestors are measured first.
  void Add(HostedItem& item, const Actor& actor, int depth);
  void Remove(HostedItem& item, const Actor& actor);
  /// Null if the actor has no item here.
  HostedItem* Find(const Actor& actor) const;
  /// Ancestors come first.
  std::vector<HostedItem*> ListItems() const;
  /// Schedules the item to be measured before the next frame.
  void MarkChanged(HostedItem& item);
  void MarkAllChanged();
  /// Schedules the item to be measured once the toolkit has laid it out. This does not request a frame of the stage.
  void AwaitLayout(HostedItem& item) { mAwaitingLayout[item.mRank] = &item; }
  bool IsAwaitingLayout() const { return !mAwaitingLayout.empty(); }
  /// Whether body A's item is a descendant of body B's. Such bodies must pass through each other, or a button would be
  /// pushed out of the panel that contains it.
  bool IsInsideOther(const DynamicsCollision& collision) const;

  void MeasureChanged(Layout layout);
  /// Measures, updates the stage, and places what moved. If the update throws, the items are still placed before the
  /// exception is rethrown.
  void RunFrame(float seconds, Layout layout);
  /// As Stage::GetSecondsToNextFrame().
  float GetSecondsToNextFrame() const { return mChanged.empty() ? mStage.GetSecondsToNextFrame() : 0; }
  bool IsIdle() const { return mChanged.empty() && mStage.IsIdle(); }

 private:
  using RankedItems = std::map<HostedItem::Rank, HostedItem*>;

  void PlaceChanged(Layout layout);
  void PlaceAtOrBelow(const Actor& actor) const;

  std::function<void()> mOnWake;
  Stage mStage = Stage::New();
  DynamicsWorld mWorld = mStage.InitializeDynamics(DynamicsWorldConfig::NewInterface());
  std::unordered_map<Actor, HostedItem*> mItems;  // not in the actors' user data, which belongs to the program
  RankedItems mChanged;
  RankedItems mAwaitingLayout;
  std::uint64_t mAdded = 0;
  ConnectionTracker mConnections;
};

}  // namespace DaliDynamics::Adaptor
