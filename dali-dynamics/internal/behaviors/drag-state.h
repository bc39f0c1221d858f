#pragma once

#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/pinch.h>
#include <dali-dynamics/internal/behaviors/snap-state.h>
#include <dali-dynamics/public-api/drag-behavior.h>

namespace DaliDynamics::Internal {

/// The object behind a DragBehavior. It is enlisted from the grab until the actor has settled.
class DragState final : public Gesture {
 public:
  static constexpr Kind KIND = Kind::DRAG;

  DragState() : Gesture(KIND) {}

  // Under the finger: drag-state.cpp.
  std::optional<Vector2> GetOnlyDirection() const override;
  bool IsInFlight() const override { return mInFlight; }
  void Grab(const PointerEvent& event) override;
  void Follow(const PointerEvent& event) override;
  void Drop(const std::optional<Vector2>& velocity) override;
  float GetHoldDelay() const override { return holdDelay; }
  void Drive(float seconds) override;
  void Observe(float seconds) override;
  bool NeedsFrames() const override { return holder != 0 && mTicksToFinger > 0; }
  void OnNodeChanged(NodeChange change) override;
  void OnMembershipChanged() override;
  void OnStageDestroyed() override;
  void ForgetInterruptedSnap() { mInterruptedSnap.reset(); }

  // Under two: drag-pinch.cpp.
  Admission Admit(const PointerEvent& other) override;
  void FollowOther(const PointerEvent& other) override;
  void PassTo(const PointerEvent& other) override;

  // After the release: drag-throw.cpp.
  /// `ahead` is how far the finger had gone since the last tick. Returns the velocity along the free axes.
  Vector3 Throw(const Vector3& velocity, const Vector3& ahead = {}, const std::optional<Vector3>& spin = {});
  /// In its space.
  std::optional<Vector3> GetSnapTarget() const;
  /// Ends a throw where it is, since an animation takes the actor over.
  void AbandonThrow();
  /// Takes its position from an animation that would end, and then hand a stale throw back.
  void TakeOverFromAnimation() const;
  /// Keeps a docked actor at its edge. Returns whether it is still docked at that area.
  bool FollowEdge(const Node& movedArea);

  DragBehavior::Axis axis = DragBehavior::BOTH;
  DragBehavior::Space space = DragBehavior::SIMULATION;
  float holdDelay = 0;
  std::optional<DragBounds> bounds;
  std::optional<PinchSettings> pinchSettings;
  bool turning = false;
  float deceleration = Deceleration::NORMAL;
  std::vector<Vector3> snapPoints;
  std::weak_ptr<Node> snapArea;
  SnapEdges snapEdges;
  Spring snapSpring = Spring::FromDuration(0.5F);
  std::optional<Quaternion> snapOrientation;

  Signal<void(DragBehavior)> signalStarted;
  Signal<void(DragBehavior)> signalMoved;
  Signal<void(DragBehavior, Vector3)> signalReleased;
  Signal<void(DragBehavior)> signalSettled;

 private:
  friend struct Keeper;

  /// A place to snap to. One along an edge has an outward direction, and is in the working space.
  struct Berth {
    Vector3 centre;
    Vector3 edge{};
  };

  /// From the space of its settings to the working space.
  Transform GetSpace() const { return space == DragBehavior::PARENT ? GetParentSpace(*GetNode()) : Transform(); }
  /// Where the actor is in that space.
  Vector3 GetPosition() const;
  /// Of a vector in that space.
  Vector3 KeepAxis(const Vector3& vector) const;
  /// Of one in the working space.
  Vector3 AlongAxis(const Vector3& vector) const;
  /// `moved` is whether a finger did.
  void Aim(const PointerEvent& finger, bool moved);
  void FollowPinch(const PointerEvent& event);
  /// Holds it by a point that lies that far from the last, in its own space, so that nothing jumps.
  void HoldBy(const PointerEvent& finger, const Vector3& shift);
  void TakeWantedScale(Timing timing);
  SnapState::Target MakeTarget(const Vector3& position, const Spring& spring) const;
  void SnapTo(const Berth& berth, const Vector3& velocity);
  void SpringBackIfLeaving();
  /// From the held point of the actor to the finger, along the free axes.
  Vector3 GetWayTo(const Vector2& finger) const;
  Vector3 GetArm() const;
  std::optional<Quaternion> GetDockedOrientation() const;
  Berth GetBerthAt(const Node& area, const Vector3& edge, const Vector3& near) const;
  std::optional<Berth> FindNearestBerth(const Vector3& end) const;
  bool HasSettled() const;
  template <Signal<void(DragBehavior)> DragState::* SIGNAL>
  void Announce();
  void AnnounceRelease(Scene& scene, const Vector3& velocity);

  Mover mMover;
  Vector3 mHeldPoint;    // in the actor's own space
  Vector3 mGrabbedAt;    // GetPosition() then
  Vector3 mBandSlack;    // how much farther a finger must have pulled to stretch it to there
  PointerEvent mFinger;  // in a pinch, the point midway between the two
  Vector2 mPressedAt;
  bool mStrayed = false;                              // so that it is no tap
  std::optional<SnapState::Target> mInterruptedSnap;  // of SnapTo(), which goes on unless the finger strays
  std::unique_ptr<Pinch> mPinch;
  std::optional<Pinch::Motion> mPinchMotion;  // as the last pinch ended
  std::optional<Vector3> mWantedScale;
  Vector2 mSampledFinger;  // where the last tick saw it
  Vector3 mWayLeft;        // to the finger, after the last tick
  int mTicksToFinger = 0;
  Pose mLastPose;
  Vector3 mLastScale;
  Quaternion mUpright;  // what it returns to after a knock, unless it may turn
  Vector3 mDockedEdge;
  std::uint64_t mDockedSnap = 0;  // the serial number of the snap that took it there
  std::uint64_t mThrownSnap = 0;  // the serial number as the throw began
  bool mInFlight = false;
  bool mCoasting = false;  // with nowhere to snap to, so that it may leave its bounds
};

}  // namespace DaliDynamics::Internal
