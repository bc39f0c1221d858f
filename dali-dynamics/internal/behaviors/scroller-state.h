#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/behaviors/scroll-physics.h>

#include <boost/container/small_vector.hpp>

namespace DaliDynamics::Internal {

/// The object behind a Scroller. With a viewport it is enlisted while that is on a stage, to follow the actors' sizes.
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
  /// Follows any change to the physics.
  void Publish(Timing timing = Timing::AT_ONCE);

  // With the scrollers outside it: scroller-nesting.cpp. Each of the changes publishes.
  /// Whether it or one of those can move that way.
  bool CanTake(float distance);
  void Catch();
  void Pull(float distance);
  void Launch(float velocity);
  /// A wheel's.
  void Step(float distance);
  /// Lets go of those that it has pulled.
  void FreeOuters();

  std::optional<Vector2> GetOnlyDirection() const override;
  bool IsInFlight() const override;
  void Grab(const PointerEvent& event) override;
  void Follow(const PointerEvent& event) override;
  void Drop(const std::optional<Vector2>& velocity) override;
  Admission Admit(const PointerEvent& /*other*/) override { return Admission::WAITS; }
  void PassTo(const PointerEvent& other) override { mFinger = other.position; }

  void Drive(float seconds) override;
  bool NeedsFrames() const override { return physics.IsInFlight() || MeasureRange() != physics.GetRange(); }
  void ListAwakeActors(std::vector<Actor>& actors) const override;
  void OnMembershipChanged() override;
  void OnShutdown() override;
  void OnLastStageDying(const Scene& /*scene*/) override { OnShutdown(); }

  ScrollPhysics physics;
  std::optional<ScrollRange> range;
  std::optional<float> stretchLimit;
  std::weak_ptr<ScrollerState> outer;
  Scroller::HandOff handOff = Scroller::INNER_FIRST;
  Scroller::TouchArea touchArea = Scroller::VIEWPORT;
  Signal<void(Scroller, float)> signalScrolled;
  Signal<void(Scroller)> signalSettled;

 private:
  friend struct Keeper;

  using Chain = boost::container::small_vector<std::shared_ptr<ScrollerState>, 4>;

  void AnnounceScrolled(Scene& stage);
  /// Null unless it has one that is free to follow it.
  std::shared_ptr<ScrollerState> FindOuter() const;
  /// Itself and those outside it, in the order in which they take a move that way.
  Chain GetChain(float direction);
  bool HasRoom(float direction) {
    return std::abs(GetPhysics().GetRoom(std::copysign(1.0F, direction))) > UNSEEN_DISTANCE;
  }
  bool IsVisiblyInFlight() const;
  void FlingAlone(float velocity, std::vector<std::weak_ptr<ScrollerState>> heirs = {});
  /// The first of its heirs that can take a fling that way; null if none can.
  std::shared_ptr<ScrollerState> FindHeir(float direction) const;
  /// Returns the one that took over its fling, if one did, and leaves in `seconds` what remains for that.
  std::shared_ptr<ScrollerState> Fly(double& seconds);

  std::weak_ptr<Scene> mOwnStage;
  std::weak_ptr<Node> mContent;
  Vector3 mDirection;
  float mOrigin = 0;       // of the content, at position 0
  Ticked<Vector3> mShown;  // in x
  Vector2 mFinger;
  std::vector<std::weak_ptr<ScrollerState>> mHeirs;  // of its fling, in order
  std::uint32_t mFlownInTick = 0;
  std::uint32_t mLaidOutInTick = 0;
};

}  // namespace DaliDynamics::Internal
