#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/behaviors/scroll-physics.h>

#include <boost/container/small_vector.hpp>

namespace DaliDynamics::Internal {

/// The object behind a Scroller. It is enlisted while it moves, and for the tick after its actors were resized.
class ScrollerState final : public Gesture {
 public:
  static constexpr Kind KIND = Kind::SCROLL;

  ScrollerState(Node& content, Scroller::Axis axis);
  explicit ScrollerState(Scene& stage) : Gesture(KIND), mOwnStage(Share(stage)) {}

  StageContext* GetContext() override { return FindStage(); }
  /// The physics, with the range and the stretch limit up to date.
  ScrollPhysics& GetPhysics();
  ScrollRange MeasureRange() const;
  float MeasureStretchLimit() const;
  float GetShownPosition() const;
  bool HasContent(const Node* node) const { return node != nullptr && mContent.lock().get() == node; }
  Scroller::Axis GetAxis() const { return mDirection.x != 0 ? Scroller::HORIZONTAL : Scroller::VERTICAL; }
  /// Converts a finger's displacement in stage coordinates to a scroll distance.
  float ToScrolled(const Vector2& way) const;
  Scene* FindStage() const;
  void Hold();
  /// Moves the content to match the physics, and queues the signals. Called after any change to the physics. `jumps`
  /// says that the move was a jump, which passes no anchors on its way.
  void Publish(Timing timing = Timing::AT_ONCE, bool jumps = false);
  void ShiftBy(float distance);
  /// Scrolls within the range during the current tick, unless the scroller is held. Returns whether it moved.
  bool Nudge(float distance);
  /// Ends any finger's hold, because the program is about to move the scroller.
  ScrollerState& TakeFromFinger();
  /// Springs to the position, keeping the current velocity, such as that of a finger that has just lifted.
  void ScrollTo(float position);
  bool IsDragging() const { return mDragging; }
  float GetTickPosition() const { return mShown.Get(); }
  void AnnounceScrolled(Scene& stage);
  /// The content's velocity: `other`, with its component along the scroll axis replaced while the scroller is in
  /// flight.
  Vector3 GetContentVelocity(const Vector3& other) const;
  /// The scroll axis, in the viewport's own space.
  const Vector3& GetDirection() const { return mDirection; }

  // Nesting within outer scrollers: scroller-nesting.cpp. Each method that moves a scroller also calls Publish().
  /// Whether this scroller or any of its outer scrollers can move in that direction.
  bool CanTake(float distance);
  void Catch();
  void Pull(float distance);
  void Launch(float velocity);
  /// Releases the outer scrollers that are held only because this scroller has pulled them.
  void FreeOuters();

  bool IsInFlight() const override;
  bool SwallowsPress() const override;
  WheelUse RateWheel(const Vector2& distance, bool isStep) override;
  void TakeStep(const WheelEvent& event, WheelTurn& turn) override;

  // While a finger holds the scroller: scroller-gesture.cpp.
  bool Suits(const Vector2& way) override;
  Eagerness GetEagerness() const override { return Eagerness::IF_ALONE; }
  Leftovers GetLeftovers() const override { return Leftovers::IGNORES; }
  void Grab(const PointerEvent& event) override;
  void Engage() override;
  void Follow(const PointerEvent& event) override;
  void Drop(const std::optional<Vector2>& velocity) override;
  Admission Admit(const PointerEvent& /*other*/) override { return Admission::WAITS; }
  void PassTo(const PointerEvent& other) override { mFinger = other.position; }

  void Drive(float seconds) override;
  bool NeedsFrames() const override;
  void ListAwakeActors(std::vector<Actor>& actors) const override;
  void OnResized() override;
  void OnMembershipChanged() override;
  void OnStageDestroyed() override { OnShutdown(); }
  void OnShutdown() override;
  void OnLastStageDying(const Scene& /*scene*/) override { OnShutdown(); }
  void StopForRestore() override;
  void Serialize(StageArchive& archive) override;

  ScrollPhysics physics;
  std::optional<ScrollRange> range;
  std::optional<float> stretchLimit;
  std::weak_ptr<ScrollerState> outer;
  Scroller::HandOff handOff = Scroller::INNER_FIRST;
  Scroller::TouchArea touchArea = Scroller::VIEWPORT;
  Signal<void(Scroller, float)> signalScrolled;
  Signal<void(Scroller)> signalDragStarted;
  Signal<void(Scroller, float)> signalReleased;
  Signal<void(Scroller, int)> signalAnchorReached;
  Signal<void(Scroller)> signalSettled;

 private:
  using Chain = boost::container::small_vector<std::shared_ptr<ScrollerState>, 4>;

  void AnnounceAnchors(Scene& stage, bool jumps);
  void AnnounceRelease(Scene& stage, float velocity);
  /// Starts the fling of a release, unless a slot of SignalReleased has sent the scroller elsewhere.
  void FinishRelease();
  std::shared_ptr<Node> FindContent() const;
  void ShiftShown(float distance);
  /// The outer scroller, if it is enabled, on the same stage and not held by a finger of its own. Otherwise null.
  std::shared_ptr<ScrollerState> FindOuter() const;
  /// This scroller and its outer scrollers, in the order in which they take a move in that direction.
  Chain GetChain(float direction);
  bool HasRoom(float direction) {
    return std::abs(GetPhysics().GetRoom(std::copysign(1.0F, direction))) > UNSEEN_DISTANCE;
  }
  template <typename Test>
  bool AnyOfChain(const Test& test) const;
  void FlingAlone(float velocity, std::vector<std::weak_ptr<ScrollerState>> heirs = {}, bool thrown = false);
  /// The first scroller of mHeirs that can take a fling in that direction, or null.
  std::shared_ptr<ScrollerState> FindHeir(float direction) const;
  /// Advances the flight. If another scroller takes the fling over, returns that scroller and leaves the remaining time
  /// in `seconds`.
  std::shared_ptr<ScrollerState> Fly(double& seconds);

  std::weak_ptr<Scene> mOwnStage;
  std::weak_ptr<Node> mContent;
  Vector3 mDirection;
  float mOrigin = 0;  // the content's coordinate along the scroll axis at scroll position 0
  Ticked<float> mShown;
  Vector2 mFinger;
  std::vector<std::weak_ptr<ScrollerState>> mHeirs;  // the scrollers that may take over the fling, in order
  std::optional<float> mLaunch;                      // the velocity of a release whose slots have yet to run
  std::vector<int> mReached;
  bool mDragging = false;
  bool mThrown = false;  // a finger started this flight, so reduced motion does not skip it
  std::uint32_t mFlownInTick = 0;
  std::uint32_t mLaidOutInTick = 0;
};

}  // namespace DaliDynamics::Internal
