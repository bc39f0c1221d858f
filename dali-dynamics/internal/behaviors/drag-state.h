#pragma once

#include <dali-dynamics/internal/behaviors/behavior-service.h>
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
  void Drop(const Vector2& velocity) override;
  void Drive(float seconds) override;
  void Observe(float seconds) override;
  bool NeedsFrames() const override { return holder != 0 && mTicksToFinger > 0; }
  void OnNodeChanged(NodeChange change) override;
  void OnMembershipChanged() override;
  void OnStageDestroyed() override;

  // After the release: drag-throw.cpp.
  /// `ahead` is how far the finger had gone since the last tick. Returns the velocity along the free axes.
  Vector3 Throw(const Vector3& velocity, const Vector3& ahead = {});
  /// Keeps a docked actor at its edge. Returns whether it is still docked at that area.
  bool FollowEdge(const Node& movedArea);

  DragBehavior::Axis axis = DragBehavior::BOTH;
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
  /// A place to snap to. Along an edge it also has an outward direction.
  struct Berth {
    Vector3 centre;
    Vector3 edge{};
  };

  Vector3 AlongAxis(const Vector3& vector) const;
  /// From the held point of the actor to the finger, along the free axes.
  Vector3 GetWayTo(const Vector2& finger) const;
  Vector3 GetArm() const;
  Berth GetBerthAt(const Node& area, const Vector3& edge, const Vector3& near) const;
  std::optional<Berth> FindNearestBerth(const Vector3& end) const;
  bool HasSettled() const;
  template <Signal<void(DragBehavior)> DragState::*SIGNAL>
  void Announce();
  void AnnounceRelease(Scene& scene, const Vector3& velocity);

  Mover mMover;
  Vector3 mHeldPoint;  // in the actor's own space
  Vector3 mGrabbedAt;  // its centre then
  PointerEvent mFinger;
  Vector2 mSampledFinger;  // where the last tick saw it
  Vector3 mWayLeft;        // to the finger, after the last tick
  int mTicksToFinger = 0;
  Pose mLastPose;
  Quaternion mUpright;  // what it returns to after a knock, unless it may turn
  Vector3 mDockedEdge;
  std::uint64_t mDockedSnap = 0;  // the serial number of the snap that took it there
  bool mInFlight = false;
};

}  // namespace DaliDynamics::Internal
