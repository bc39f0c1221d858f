#pragma once

#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/pinch.h>
#include <dali-dynamics/internal/behaviors/snap-state.h>
#include <dali-dynamics/internal/common/dispose.h>
#include <dali-dynamics/public-api/drag-behavior.h>

namespace DaliDynamics::Internal {

/// The object behind a DragBehavior. It is enlisted from the grab until the actor has settled. Its axis, bounds and
/// snap points are in "drag space", which is the parent's space or the working space (see spaces.h), as `space` says.
class DragState final : public Gesture {
 public:
  static constexpr Kind KIND = Kind::DRAG;

  DragState() : Gesture(KIND) {}
  ~DragState() override { Dispose(std::move(snapChooser)); }

  // While one finger holds the actor: drag-state.cpp.
  bool Suits(const Vector2& way) override;
  Eagerness GetEagerness() const override {
    return axis == DragBehavior::BOTH ? Eagerness::ALWAYS : Eagerness::IF_ALONE;
  }
  bool Pinches() const override { return pinchSettings.has_value(); }
  /// The axes of the actor's position in its parent that the drag changes.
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

  // While two fingers hold the actor: drag-pinch.cpp.
  Admission Admit(const PointerEvent& other) override;
  void FollowOther(const PointerEvent& other) override;
  void PassTo(const PointerEvent& other) override;

  // After the release: drag-throw.cpp.
  /// If a finger threw the actor, `ahead` is how far that finger had moved since the last tick. Returns `velocity`
  /// restricted to the drag's axes.
  Vector3 Throw(const Vector3& velocity, const std::optional<Vector3>& ahead = {},
                const std::optional<Vector3>& spin = {});
  /// An actor that rests at one of the old points, or is on its way there, springs to the point that replaces it.
  void SetSnapPoints(std::vector<Vector3> points);
  /// The target is in drag space.
  std::optional<Vector3> GetSnapTarget() const;
  /// Stops a throw along those axes of the actor's position, because an animation is taking them over.
  void YieldThrow(Axes axes);
  /// Keeps a docked actor at its edge of the area. Returns whether the actor is still docked at that area.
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
  std::optional<Vector2> dropPoint;

  Signal<void(DragBehavior)> signalStarted;
  Signal<void(DragBehavior)> signalMoved;
  Signal<void(DragBehavior, Vector3)> signalReleased;
  Signal<void(DragBehavior)> signalSettled;

 private:
  /// A place to snap to. For a place along an edge, `edge` is the outward direction and `centre` is in the working
  /// space. For a snap point, `edge` is zero and `centre` is in drag space.
  struct SnapPlace {
    Vector3 centre;
    Vector3 edge{};
  };

  /// The transform from drag space to the working space.
  Transform GetSpace() const { return space == DragBehavior::PARENT ? GetParentSpace(*GetNode()) : Transform(); }
  /// The actor's position in drag space.
  Vector3 GetPosition() const;
  /// The axes of drag space along which the actor may be dragged.
  Axes GetAxes() const;
  /// Whether the axes of drag space are parallel to the parent's axes.
  bool IsAlignedWithParent() const;
  /// Restricts a vector in drag space to the drag's axes.
  Vector3 KeepAxis(const Vector3& vector) const { return Select(GetAxes(), vector); }
  /// Makes that position, in drag space, the origin from which the finger's pull is measured.
  void Rebase(const Vector3& position);
  void FollowNewParent();
  void TrackOtherAxis();
  void ScrollAtEdges(float seconds);
  /// Restricts a vector in the working space to the drag's axes.
  Vector3 AlongAxis(const Vector3& vector) const;
  /// Sets the point that the actor is heading for. `moved` says whether a finger has actually moved.
  void Aim(const PointerEvent& finger, bool moved);
  void FollowPinch(const PointerEvent& event);
  /// Hands the hold to `finger`, and moves the held point by `shift` in the actor's own space, so that the actor does
  /// not jump.
  void HoldBy(const PointerEvent& finger, const Vector3& shift);
  void TakeWantedScale(Timing timing);
  SnapState::Target MakeTarget(const Vector3& position, const Spring& spring) const;
  std::optional<SnapPlace> ChooseSnapPlace(const Vector3& end, const Vector3& velocity);
  void BeginFlight();
  void SnapTo(const SnapPlace& spot, const Vector3& velocity);
  void SpringBackIfLeaving();
  /// The displacement, along the drag's axes, that brings the actor's held point under the finger.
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
  Vector3 mGrabbedAt;    // GetPosition() at the grab, or at the last Rebase()
  Vector3 mBandSlack;    // how far beyond mGrabbedAt a finger must pull to stretch the rubber band to mGrabbedAt
  PointerEvent mFinger;  // in a pinch, the point midway between the two fingers
  Vector2 mPressedAt;
  bool mStrayed = false;  // the finger has moved too far for a tap, or has pinched
  /// The SnapTo() that the grab interrupted. It resumes on release unless the finger has strayed.
  std::optional<SnapState::Target> mInterruptedSnap;
  std::unique_ptr<Pinch> mPinch;
  std::optional<Pinch::Motion> mPinchMotion;  // how the last pinch was moving when it ended
  std::optional<Vector3> mWantedScale;
  Vector2 mSampledFinger;  // how far along the finger's path the ticks have come
  Vector3 mWayLeft;        // GetWayTo() the finger, after the last tick
  int mTicksToFinger = 0;
  Pose mLastPose;
  Vector3 mLastPosition;          // the actor's position in its parent
  const Node* mParent = nullptr;  // set while the actor is held; only compared, never dereferenced
  bool mHasScrolled = false;      // this drag has scrolled a list by nearing its edge
  bool mOtherAxisMoved = false;   // during a drag along one axis, something else has moved the actor along the other
  Vector3 mLastScale;
  Quaternion mUpright;  // the orientation that the held actor returns to after a knock, unless it may turn
  Vector3 mDockedEdge;
  std::uint64_t mDockedSnap = 0;  // the serial number of the snap that took the actor to mDockedEdge
  std::uint64_t mThrownSnap = 0;  // the snap's serial number when the throw began
  bool mInFlight = false;
  bool mCoasting = false;  // the throw has nowhere to snap to, so it may carry the actor out of its bounds
};

}  // namespace DaliDynamics::Internal
