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
  /// How far a finger's way on the stage scrolls it.
  float ToScrolled(const Vector2& way) const;
  Scene* FindStage() const;
  void Hold();
  /// Follows any change to the physics. With `jumps`, it has passed no anchors on its way.
  void Publish(Timing timing = Timing::AT_ONCE, bool jumps = false);
  void ShiftBy(float distance);
  /// Moves it within its range in the running tick, unless it is held. Gives whether it could.
  bool Nudge(float distance);
  /// The program moves it, in place of any finger.
  ScrollerState& TakeFromFinger();
  /// Springs it somewhere, with the velocity of a finger that is lifting.
  void ScrollTo(float position);
  bool IsDragging() const { return mDragging; }
  float GetTickPosition() const { return mShown.Get(); }
  void AnnounceScrolled(Scene& stage);
  /// The velocity that its content has otherwise, with that of its flight.
  Vector3 GetContentVelocity(const Vector3& other) const;
  /// In the viewport's own space.
  const Vector3& GetDirection() const { return mDirection; }

  // With the scrollers outside it: scroller-nesting.cpp. Each of the changes publishes.
  /// Whether it or one of those can move that way.
  bool CanTake(float distance);
  void Catch();
  void Pull(float distance);
  void Launch(float velocity);
  /// Lets go of those that it has pulled.
  void FreeOuters();

  bool IsInFlight() const override;
  bool SwallowsPress() const override;
  WheelUse RateWheel(const Vector2& distance, bool isStep) override;
  void TakeStep(const WheelEvent& event, WheelTurn& turn) override;

  // Under a finger: scroller-gesture.cpp.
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
  /// Launches it, unless a slot of SignalReleased has sent it elsewhere.
  void FinishRelease();
  std::shared_ptr<Node> FindContent() const;
  void ShiftShown(float distance);
  /// Null unless it has one that is free to follow it.
  std::shared_ptr<ScrollerState> FindOuter() const;
  /// Itself and those outside it, in the order in which they take a move that way.
  Chain GetChain(float direction);
  bool HasRoom(float direction) {
    return std::abs(GetPhysics().GetRoom(std::copysign(1.0F, direction))) > UNSEEN_DISTANCE;
  }
  template <typename Test>
  bool AnyOfChain(const Test& test) const;
  void FlingAlone(float velocity, std::vector<std::weak_ptr<ScrollerState>> heirs = {}, bool thrown = false);
  /// The first of its heirs that can take a fling that way; null if none can.
  std::shared_ptr<ScrollerState> FindHeir(float direction) const;
  /// Returns the one that took over its fling, if one did, and leaves in `seconds` what remains for that.
  std::shared_ptr<ScrollerState> Fly(double& seconds);

  std::weak_ptr<Scene> mOwnStage;
  std::weak_ptr<Node> mContent;
  Vector3 mDirection;
  float mOrigin = 0;  // of the content, at position 0
  Ticked<float> mShown;
  Vector2 mFinger;
  std::vector<std::weak_ptr<ScrollerState>> mHeirs;  // of its fling, in order
  std::optional<float> mLaunch;                      // the velocity of a release whose slots have yet to run
  std::vector<int> mReached;
  bool mDragging = false;
  bool mThrown = false;  // its flight came from a finger, and so stays under reduced motion
  std::uint32_t mFlownInTick = 0;
  std::uint32_t mLaidOutInTick = 0;
};

}  // namespace DaliDynamics::Internal
