#pragma once

#include <dali-dynamics/public-api/actor.h>
#include <dali-dynamics/public-api/deceleration.h>

#include <optional>
#include <vector>

namespace DaliDynamics {

/// Which edges of an area a dragged actor docks at.
struct SnapEdges {
  bool left = true;     ///< whether it docks there
  bool right = true;    ///< whether it docks there
  bool top = false;     ///< whether it docks there
  bool bottom = false;  ///< whether it docks there
  float margin = 0;     ///< px between the actor's rectangle and every edge; negative lets it hang over
};

/// How far two fingers may scale an actor, and whether they turn it.
struct PinchSettings {
  float minScale = 0.25F;  ///< of the actor's own scale along x; the other axes keep their proportion
  float maxScale = 4;      ///< likewise
  bool rotates = true;     ///< whether it turns with the fingers
};

/// See DragBehavior::SetBounds().
struct DragBounds {
  Vector2 lower;  ///< the least x and y that it can rest at
  Vector2 upper;  ///< the greatest
  float stretch;  ///< px beyond them that it approaches but never reaches
};

/// Drag, throw and snap as one gesture, which can be caught in flight. The actor keeps it alive.
///
/// A dynamic body keeps colliding: it pushes others, and cannot be forced through anything. Any other actor is simply
/// moved. Points are in simulation space, or in stage coordinates for an actor that is not below the world's root.
class DALI_DYNAMICS_API DragBehavior : public BaseHandle {
 public:
  /// The ways in which it may be dragged and thrown.
  enum Axis {
    BOTH,        ///< freely
    HORIZONTAL,  ///< along x only
    VERTICAL     ///< along y only
  };
  /// What snap points, the snap orientation, bounds and the axis are measured in.
  enum Space {
    SIMULATION,  ///< they place the actor's centre in simulation space
    PARENT       ///< they are taken as Actor::SetPosition() and SetOrientation() take them, so they move with a list
  };

  /// Makes the actor follow a finger that touches it. A second call returns the same behaviour, unchanged.
  static DragBehavior New(Actor actor);
  /// Empty if the actor has none.
  static DragBehavior Find(Actor actor);
  /// For DALi's pointer spelling.
  const DragBehavior* operator->() const { return this; }
  /// Empty once the actor has died.
  Actor GetActor() const;

  /// Disabling it cancels a drag in progress, and lets touches through. Default: true.
  void SetEnabled(bool enabled) const;
  /// See SetEnabled().
  bool IsEnabled() const;
  /// Default: BOTH.
  void SetAxis(Axis axis) const;
  /// See SetAxis().
  Axis GetAxis() const;
  /// Changing it cancels a drag in progress. Default: SIMULATION.
  void SetSpace(Space space) const;
  /// See SetSpace().
  Space GetSpace() const;
  /// The finger must rest this long before it takes hold. If it strays first, a scroller may have it. Default: 0.
  void SetHoldDelay(float seconds) const;
  /// See SetHoldDelay().
  float GetHoldDelay() const;
  /// Beyond these it is on a rubber band that approaches `stretch` px, and it springs back. 0 makes hard stops.
  void SetBounds(const Vector2& lower, const Vector2& upper, float stretch = 100) const;
  /// Takes the bounds away, as at first.
  void ClearBounds() const;
  /// See SetBounds().
  std::optional<DragBounds> GetBounds() const;
  /// A second finger on it scales and turns it, and both points stay under their fingers. The finger that remains goes
  /// on dragging. If both lift together, it is thrown and spun. Default: none.
  void SetPinch(const std::optional<PinchSettings>& pinch) const;
  /// See SetPinch().
  std::optional<PinchSettings> GetPinch() const;
  /// Whether an actor that is held off its centre trails round, like a card on a table. A body with joints always
  /// does. Default: false.
  void SetTurning(bool turning) const;
  /// See SetTurning().
  bool IsTurning() const;
  /// In 1/s: a throw at speed v counts as ending v / deceleration px on. An actor without a dynamic body or anywhere
  /// to snap coasts just so far. Default: Deceleration::NORMAL.
  void SetDeceleration(float deceleration) const;
  /// See SetDeceleration().
  float GetDeceleration() const;

  /// On release its centre springs to the one nearest to where the throw would stop. Default: none.
  void SetSnapPoints(std::vector<Vector3> points) const;
  /// See SetSnapPoints().
  std::vector<Vector3> GetSnapPoints() const;
  /// Adds the inside edges of an actor's rectangle to the places to snap to. What is docked at one stays there when
  /// the area moves or is resized. An empty handle removes them.
  void SetSnapEdges(Actor area, const SnapEdges& edges = {}) const;
  /// Empty until set, and once that actor has died.
  Actor GetSnapArea() const;
  /// See SetSnapEdges().
  SnapEdges GetSnapEdges() const;
  /// Default: Spring::FromDuration(0.5F).
  void SetSnapSpring(Spring spring) const;
  /// See SetSnapSpring().
  Spring GetSnapSpring() const;
  /// The orientation that it turns to as it snaps. Default: none, so snapping does not turn it.
  void SetSnapOrientation(const std::optional<Quaternion>& orientation) const;
  /// See SetSnapOrientation().
  std::optional<Quaternion> GetSnapOrientation() const;

  /// Does what a release at that velocity in px/s does, taking it from any finger: for buttons and keys.
  void Throw(const Vector3& velocity) const;
  /// Whether a finger holds it.
  bool IsDragging() const;
  /// Where it is springing to, or is held at, in the space of its snap points.
  std::optional<Vector3> GetSnapTarget() const;

  /// A finger took hold of it.
  Signal<void(DragBehavior)>& SignalStarted() const;
  /// After each tick in which it moved or was scaled, while held or on its way to rest.
  Signal<void(DragBehavior)>& SignalMoved() const;
  /// Once for each start, with the throw in px/s, which is zero if the drag was cancelled. The snap target is chosen.
  Signal<void(DragBehavior, Vector3 velocity)>& SignalReleased() const;
  /// It came to rest after a release or a Throw(), unless it was caught first.
  Signal<void(DragBehavior)>& SignalSettled() const;
};

}  // namespace DaliDynamics
