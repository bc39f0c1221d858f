#pragma once

#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/pinch.h>
#include <dali-dynamics/internal/behaviors/snap-state.h>
#include <dali-dynamics/internal/common/dispose.h>
#include <dali-dynamics/public-api/drag-behavior.h>

namespace DaliDynamics::Internal {

/// The object behind a DragBehavior. It is enlisted from the grab until the actor has settled.
class DragState final : public Gesture {
 public:
  static constexpr Kind KIND = Kind::DRAG;

  DragState() : Gesture(KIND) {}
  ~DragState() override { Dispose(std::move(snapChooser)); }

  // Under the finger: drag-state.cpp.
  bool Suits(const Vector2& way) override;
  Eagerness GetEagerness() const override {
    return axis == DragBehavior::BOTH ? Eagerness::ALWAYS : Eagerness::IF_ALONE;
  }
  bool Pinches() const override { return pinchSettings.has_value(); }
  /// Those of its position that it moves.
  Axes GetAxesInParent() const;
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
  void Serialize(StageArchive& archive) override;
  void ForgetInterruptedSnap() { mInterruptedSnap.reset(); }

  // Under two: drag-pinch.cpp.
  Admission Admit(const PointerEvent& other) override;
  void FollowOther(const PointerEvent& other) override;
  void PassTo(const PointerEvent& other) override;

  // After the release: drag-throw.cpp.
  /// `ahead` is how far the finger had gone since the last tick, if one threw it. Returns the velocity along the free
  /// axes.
  Vector3 Throw(const Vector3& velocity, const std::optional<Vector3>& ahead = {},
                const std::optional<Vector3>& spin = {});
  /// An actor that is at one of the old points, or on its way there, springs to the one that takes its place.
  void SetSnapPoints(std::vector<Vector3> points);
  /// In its space.
  std::optional<Vector3> GetSnapTarget() const;
  /// Ends a throw where it is along those axes of its position, since an animation takes them over.
  void YieldThrow(Axes axes);
  /// Keeps a docked actor at its edge. Returns whether it is still docked at that area.
  bool FollowEdge(const Node& movedArea);

  DragBehavior::Axis axis = DragBehavior::BOTH;
  DragBehavior::Space space = DragBehavior::SIMULATION;
  float holdDelay = 0;
  std::optional<DragBounds> bounds;
  std::optional<PinchSettings> pinchSettings;
  bool turning = false;
  bool autoScroll = false;
  DragBehavior::SnapChooser snapChooser;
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
  /// A place to snap to. One along an edge has an outward direction, and is in the working space.
  struct SnapPlace {
    Vector3 centre;
    Vector3 edge{};
  };

  /// From the space of its settings to the working space.
  Transform GetSpace() const { return space == DragBehavior::PARENT ? GetParentSpace(*GetNode()) : Transform(); }
  /// Where the actor is in that space.
  Vector3 GetPosition() const;
  /// In that space.
  Axes GetAxes() const;
  /// Whether those are the parent's too.
  bool IsAlignedWithParent() const;
  /// Of a vector in that space.
  Vector3 KeepAxis(const Vector3& vector) const { return Select(GetAxes(), vector); }
  /// Measures the finger's pull from that position in its space.
  void Rebase(const Vector3& position);
  void FollowNewParent();
  void LeaveOtherAxis();
  void ScrollAtEdges(float seconds);
  /// Of one in the working space.
  Vector3 AlongAxis(const Vector3& vector) const;
  /// `moved` is whether a finger did.
  void Aim(const PointerEvent& finger, bool moved);
  void FollowPinch(const PointerEvent& event);
  /// Holds it by a point that lies that far from the last, in its own space, so that nothing jumps.
  void HoldBy(const PointerEvent& finger, const Vector3& shift);
  void TakeWantedScale(Timing timing);
  SnapState::Target MakeTarget(const Vector3& position, const Spring& spring) const;
  std::optional<SnapPlace> ChooseSnapPlace(const Vector3& end, const Vector3& velocity);
  void BeginFlight();
  void SnapTo(const SnapPlace& spot, const Vector3& velocity);
  void SpringBackIfLeaving();
  /// From the held point of the actor to the finger, along the free axes.
  Vector3 GetWayTo(const Vector2& finger) const;
  Vector3 GetArm() const;
  std::optional<Quaternion> GetDockedOrientation() const;
  SnapPlace GetSnapPlaceAt(const Node& area, const Vector3& edge, const Vector3& near) const;
  std::optional<SnapPlace> FindNearestSnapPlace(const Vector3& end) const;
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
  Vector3 mLastPosition;          // in its parent
  const Node* mParent = nullptr;  // while it is held; only compared
  bool mHasScrolled = false;      // at an edge, in this drag
  bool mOtherAxisMoved = false;   // by something else, since a drag along one axis began
  Vector3 mLastScale;
  Quaternion mUpright;  // what it returns to after a knock, unless it may turn
  Vector3 mDockedEdge;
  std::uint64_t mDockedSnap = 0;  // the serial number of the snap that took it there
  std::uint64_t mThrownSnap = 0;  // the serial number as the throw began
  bool mInFlight = false;
  bool mCoasting = false;  // with nowhere to snap to, so that it may leave its bounds
};

}  // namespace DaliDynamics::Internal
