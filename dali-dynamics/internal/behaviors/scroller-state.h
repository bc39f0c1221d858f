#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/behaviors/scroll-physics.h>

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
  void Hold();
  /// Follows any change to the physics.
  void Publish(Timing timing = Timing::AT_ONCE);

  std::optional<Vector2> GetOnlyDirection() const override;
  bool IsInFlight() const override;
  void Grab(const PointerEvent& event) override;
  void Follow(const PointerEvent& event) override;
  void Drop(const Vector2& velocity) override;

  void Drive(float seconds) override;
  bool NeedsFrames() const override { return physics.IsInFlight() || MeasureRange() != physics.GetRange(); }
  void ListAwakeActors(std::vector<Actor>& actors) const override;
  void OnMembershipChanged() override;
  void OnShutdown() override;

  ScrollPhysics physics;
  std::optional<ScrollRange> range;
  std::optional<float> stretchLimit;
  Signal<void(Scroller, float)> signalScrolled;
  Signal<void(Scroller)> signalSettled;

 private:
  Scene* FindStage() const;
  /// How far a finger's way on the stage scrolls it.
  float ToScrolled(const Vector2& way) const;

  std::weak_ptr<Scene> mOwnStage;
  std::weak_ptr<Node> mContent;
  Vector3 mDirection;
  float mOrigin = 0;       // of the content, at position 0
  Ticked<Vector3> mShown;  // in x
  Vector2 mFinger;
};

}  // namespace DaliDynamics::Internal
