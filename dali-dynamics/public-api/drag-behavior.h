#pragma once

#include <dali-dynamics/public-api/actor.h>
#include <dali-dynamics/public-api/deceleration.h>

#include <functional>
#include <optional>
#include <vector>

namespace DaliDynamics {

/// Which edges of an area a released actor may snap to. See DragBehavior::SetSnapEdges().
struct SnapEdges {
  bool left = true;     ///< whether it may snap to that edge
  bool right = true;    ///< whether it may snap to that edge
  bool top = false;     ///< whether it may snap to that edge
  bool bottom = false;  ///< whether it may snap to that edge
  float margin = 0;     ///< px between the actor's rectangle and every edge; negative lets it hang over
};

/// How far two fingers may scale an actor, and whether they turn it.
struct PinchSettings {
  float minScale = 0.25F;  ///< the least x of Actor::SetScale(); y and z change in proportion
  float maxScale = 4;      ///< the greatest
  bool rotates = true;     ///< whether it turns with the fingers
};

/// See DragBehavior::SetBounds().
struct DragBounds {
  Vector2 lower;  ///< the least x and y that it can rest at
  Vector2 upper;  ///< the greatest
  float stretch;  ///< the limit of the rubber band, in px beyond them
};

/// Lets the user drag an actor, throw it and catch it again, and can snap it into place on release. The actor keeps the
/// behaviour alive.
///
/// A dynamic body keeps colliding while it is dragged: it pushes others, and cannot be forced through anything. Any
/// other actor is simply moved. Velocities are in simulation space, and so are points unless you call SetSpace(). For
/// an actor that is not below the world's root actor, stage space takes the place of simulation space.
class DALI_DYNAMICS_API DragBehavior : public BaseHandle {
 public:
  /// The ways in which it may be dragged and thrown.
  enum Axis {
    BOTH,        ///< freely
    HORIZONTAL,  ///< along x only
    VERTICAL     ///< along y only
  };
  /// The space of the snap points, the snap orientation, the bounds and the axis.
  enum Space {
    SIMULATION,  ///< simulation space; a point is a position for the actor's centre
    PARENT       ///< the parent's space, as for Actor::SetPosition(), so points scroll with a list
  };

  /// See SetSnapChooser().
  using SnapChooser = std::function<std::optional<Vector3>(Vector3 projected, Vector3 velocity)>;

  /// Makes the actor follow a finger that touches it. A second call returns the same behaviour, unchanged.
  static DragBehavior New(Actor actor);
  /// Empty if the actor has none.
  static DragBehavior Find(Actor actor);
  /// For DALi's pointer spelling.
  const DragBehavior* operator->() const { return this; }
  /// Makes it empty.
  DragBehavior& operator=(std::nullptr_t /*null*/) { return *this = DragBehavior(); }
  /// Empty once the actor has died.
  Actor GetActor() const;

  /// Disabling it cancels a drag in progress, and lets presses reach what is behind the actor. Default: true.
  void SetEnabled(bool enabled) const;
  /// See SetEnabled().
  bool IsEnabled() const;
  /// Restricts dragging to an axis. Animations and user code can still move the actor along the other axis, unless it
  /// has a dynamic body. Default: BOTH.
  void SetAxis(Axis axis) const;
  /// See SetAxis().
  Axis GetAxis() const;
  /// Changing it cancels a drag in progress. Default: SIMULATION.
  void SetSpace(Space space) const;
  /// See SetSpace().
  Space GetSpace() const;
  /// How long the finger must hold still before the drag starts. If it moves sooner, a Scroller around the actor may
  /// take the gesture. Default: 0.
  void SetHoldDelay(float seconds) const;
  /// See SetHoldDelay().
  float GetHoldDelay() const;
  /// Whether holding the actor near an edge of the scroller that contains it makes that scroller scroll. Default:
  /// false.
  void SetAutoScroll(bool scrolls) const;
  /// See SetAutoScroll().
  bool GetAutoScroll() const;
  /// Limits its position, in the space of SetSpace(). It can be pulled less than `stretch` px past the bounds, as on a
  /// rubber band, and springs back on release. A stretch of 0 makes hard stops. Default: no bounds.
  void SetBounds(const Vector2& lower, const Vector2& upper, float stretch = 100) const;
  /// Removes the bounds.
  void ClearBounds() const;
  /// See SetBounds().
  std::optional<DragBounds> GetBounds() const;
  /// Enables pinching: two fingers scale and rotate the actor, so that the pressed points stay under them. When one
  /// lifts, the other goes on dragging. When both lift together, it is thrown with their spin. Default: none.
  void SetPinch(const std::optional<PinchSettings>& pinch) const;
  /// See SetPinch().
  std::optional<PinchSettings> GetPinch() const;
  /// Whether an actor that is grabbed off its centre rotates as it is pulled, like a card on a table. A body with
  /// joints always does. Default: false.
  void SetTurning(bool turning) const;
  /// See SetTurning().
  bool IsTurning() const;
  /// How fast a throw slows, in 1/s: a throw at v px/s is projected to end v / deceleration px away, which decides
  /// where it snaps. With nowhere to snap, an actor coasts that far, unless it has a dynamic body, which flies on
  /// freely. Default: Deceleration::NORMAL.
  void SetDeceleration(float deceleration) const;
  /// See SetDeceleration().
  float GetDeceleration() const;

  /// Positions to snap to, in the space of SetSpace(): by default, for the actor's centre in simulation space. On
  /// release it springs to the one nearest to where the throw would end. If it is at one of the old points or on its
  /// way there, it springs to the one that takes its place. Default: none.
  void SetSnapPoints(std::vector<Vector3> points) const;
  /// See SetSnapPoints().
  std::vector<Vector3> GetSnapPoints() const;
  /// Chooses where a release ends, in place of snap points and edges. It is given where the throw would stop and its
  /// velocity, all in the space of SetSpace(), and may read the stage but not change it. An empty result lets the actor
  /// coast. Default: none.
  void SetSnapChooser(SnapChooser chooser) const;
  /// See SetSnapChooser().
  SnapChooser GetSnapChooser() const;
  /// Lets it snap to the inside edges of another actor's rectangle, as well as to any snap points. It stays at its edge
  /// when that area moves or is resized. An empty handle turns this off.
  void SetSnapEdges(Actor area, const SnapEdges& edges = {}) const;
  /// Empty until set, and once that actor has died.
  Actor GetSnapArea() const;
  /// See SetSnapEdges().
  SnapEdges GetSnapEdges() const;
  /// Default: Spring::FromDuration(0.5F).
  void SetSnapSpring(Spring spring) const;
  /// See SetSnapSpring().
  Spring GetSnapSpring() const;
  /// The orientation that it rotates to as it snaps, in the space of SetSpace(). Default: none, so snapping does not
  /// rotate it.
  void SetSnapOrientation(const std::optional<Quaternion>& orientation) const;
  /// See SetSnapOrientation().
  std::optional<Quaternion> GetSnapOrientation() const;

  /// Throws it as if a finger had released it at that velocity, in px/s: for buttons and keys. Cancels a drag in
  /// progress.
  void Throw(const Vector3& velocity) const;
  /// Whether a finger holds it.
  bool IsDragging() const;
  /// Where the finger lifted at the end of the last drag, in stage space. Empty after a tap or a cancelled drag.
  std::optional<Vector2> GetDropPoint() const;
  /// The position that it is snapping or has snapped to, in the space of SetSpace(); otherwise empty.
  std::optional<Vector3> GetSnapTarget() const;

  /// A drag has started.
  Signal<void(DragBehavior)>& SignalStarted() const;
  /// After each tick in which it moved or was scaled, while held or on its way to rest.
  Signal<void(DragBehavior)>& SignalMoved() const;
  /// A drag has ended, with the throw's velocity in px/s, which is zero if it was cancelled. Fires once for each
  /// SignalStarted(). GetSnapTarget() already tells where the actor is going.
  Signal<void(DragBehavior, Vector3 velocity)>& SignalReleased() const;
  /// It came to rest after a release or a Throw(), unless it was caught first.
  Signal<void(DragBehavior)>& SignalSettled() const;
};

}  // namespace DaliDynamics
