#pragma once

#include <dali-dynamics/public-api/actor-points.h>
#include <dali-dynamics/public-api/base-handle.h>
#include <dali-dynamics/public-api/pan-gesture.h>
#include <dali-dynamics/public-api/pointer-event.h>
#include <dali-dynamics/public-api/property.h>
#include <dali-dynamics/public-api/signal.h>
#include <dali-dynamics/public-api/spring.h>
#include <dali-dynamics/public-api/transform.h>
#include <dali-dynamics/public-api/vector4.h>

#include <cstdint>
#include <string>

namespace DaliDynamics {

class DynamicsBody;
class DynamicsBodyConfig;
class DynamicsCharacter;
class DynamicsCharacterConfig;
class DynamicsJoint;

/// A node of the scene graph: a box with a position in its parent. Lengths are in px. There are four spaces:
/// - Stage space starts at the stage's top left corner. The `GetCurrentWorld` calls and pointer events use it.
/// - The parent's space is that of SetPosition(). It starts at the parent origin, by default the top left corner.
/// - An actor's own space starts at its centre, whatever its anchor point, and turns and scales with it.
/// - Simulation space is that of the physics. It is stage space unless you call DynamicsWorld::SetRootActor().
///
/// The `GetCurrent` calls give what to draw: the value interpolated to the frame's time. In a slot that a tick calls,
/// they give that tick's value.
class DALI_DYNAMICS_API Actor : public BaseHandle {
 public:
  /// A white, visible actor of size 0.
  static Actor New();
  /// For DALi's pointer spelling.
  const Actor* operator->() const { return this; }
  /// Makes it empty.
  Actor& operator=(std::nullptr_t /*null*/) { return *this = Actor(); }

  /// For FindChildByName() and error messages. Names need not be unique. Default: empty.
  void SetName(const std::string& name) const;
  /// Valid until the name changes or the actor dies.
  const std::string& GetName() const;
  /// Yours to use. Default: 0.
  void SetUserData(std::uint64_t data) const;
  /// See SetUserData().
  std::uint64_t GetUserData() const;

  /// Adds a child on top of its siblings, and removes it from any other parent. The parent keeps its children alive.
  void Add(Actor child) const;
  /// Does nothing if it is not a child of this actor.
  void Remove(Actor child) const;
  /// Removes it from its parent, if it has one.
  void Unparent() const;
  /// Moves it above its siblings.
  void RaiseToTop() const;
  /// Empty if it has none.
  Actor GetParent() const;
  /// How many children it has.
  unsigned GetChildCount() const;
  /// Index 0 is the child at the bottom of the stacking order.
  Actor GetChildAt(unsigned index) const;
  /// The first actor with that name, depth first, this one included; empty if there is none.
  Actor FindChildByName(const std::string& name) const;
  /// Whether it is on a stage.
  bool OnStage() const;

  /// Sets the position of its anchor point, in the parent's space. Default: ZERO.
  ///
  /// A kinematic body travels there during the next frame, and pushes what is in its way. Any other body is teleported,
  /// and so is a kinematic one that has not been simulated for a tick yet. The same goes for its descendants' bodies.
  void SetPosition(const Vector3& position) const;
  /// The same, with z = 0.
  void SetPosition(float x, float y) const;
  /// The same, by components.
  void SetPosition(float x, float y, float z) const;
  /// Like SetPosition(), but a kinematic body jumps there too, and gives no velocity to what it touches. A dynamic body
  /// keeps its velocity. If you call SetPosition() after this and before the next Stage::Update(), the body jumps
  /// straight to that position instead.
  void Teleport(const Vector3& position) const;
  /// The position of its anchor point, in the parent's space.
  Vector3 GetCurrentPosition() const;
  /// The position of its anchor point, in stage space.
  Vector3 GetCurrentWorldPosition() const;

  /// Sets its rotation about its anchor point, relative to the parent. A body travels or is teleported as for
  /// SetPosition(). Default: no rotation.
  void SetOrientation(const Quaternion& orientation) const;
  /// The same, by angle and axis.
  void SetOrientation(Radian angle, const Vector3& axis) const;
  /// DALi's 2014 name for SetOrientation().
  void SetRotation(const Quaternion& orientation) const { SetOrientation(orientation); }
  /// DALi's 2014 name for SetOrientation().
  void SetRotation(Radian angle, const Vector3& axis) const { SetOrientation(angle, axis); }
  /// Relative to the parent.
  Quaternion GetCurrentOrientation() const;
  /// DALi's 2014 name for GetCurrentOrientation().
  Quaternion GetCurrentRotation() const { return GetCurrentOrientation(); }

  /// Its width, height and depth, in px. Children do not inherit it. Default: ZERO.
  void SetSize(const Vector3& size) const;
  /// The depth becomes the smaller of the two.
  void SetSize(float width, float height) const;
  /// The depth becomes the smaller of the two.
  void SetSize(const Vector2& size) const { SetSize(size.x, size.y); }
  /// The same, by components.
  void SetSize(float width, float height, float depth) const { SetSize(Vector3(width, height, depth)); }
  /// Before scaling.
  Vector3 GetCurrentSize() const;

  /// Inherited by children and by shapes. Default: 1.
  void SetScale(const Vector3& scale) const;
  /// The same along every axis.
  void SetScale(float scale) const { SetScale(Vector3(scale, scale, scale)); }
  /// The same, by components.
  void SetScale(float x, float y, float z) const { SetScale(Vector3(x, y, z)); }
  /// Its own scale, not multiplied by its ancestors'.
  Vector3 GetCurrentScale() const;

  /// The point of the parent's box that its position is measured from, as fractions of the parent's size.
  /// Default: ParentOrigin::TOP_LEFT.
  void SetParentOrigin(const Vector3& origin) const;
  /// See SetParentOrigin().
  Vector3 GetCurrentParentOrigin() const;
  /// The point of its own box that SetPosition() places and that it rotates and scales about, as fractions of its size.
  /// A body's shape stays centred on the box. Default: AnchorPoint::CENTER.
  void SetAnchorPoint(const Vector3& anchor) const;
  /// See SetAnchorPoint().
  Vector3 GetCurrentAnchorPoint() const;

  /// From its own space to the parent's own space, which starts at the parent's centre, not at the parent origin. A
  /// renderer multiplies these on its way down the tree.
  Transform GetCurrentTransform() const;
  /// From its own space to stage space. The transform's position is the actor's centre.
  Transform GetCurrentWorldTransform() const;

  /// For hosts to draw with. Default: white.
  void SetColor(const Vector4& color) const;
  /// See SetColor().
  Vector4 GetCurrentColor() const;
  /// Fades the actor with its label, outline, image and descendants. The opacity is from 0 to 1, and is separate from
  /// the colour's alpha. Default: 1.
  void SetOpacity(float opacity) const;
  /// Its own opacity.
  float GetCurrentOpacity() const;
  /// Its opacity times those of its ancestors: what a painter multiplies its alpha by.
  float GetCurrentWorldOpacity() const;
  /// A hidden actor and its children are not drawn and take no pointer input, but still collide.
  void SetVisible(bool visible) const;
  /// Its own flag: true even if an ancestor is hidden. Default: true.
  bool IsVisible() const;
  /// Whether its descendants are painted, and take presses, only inside its rectangle. They collide anywhere. Default:
  /// false.
  void SetClipsChildren(bool clips) const;
  /// See SetClipsChildren().
  bool GetClipsChildren() const;
  /// UTF-8 text for hosts to draw on it. Default: none.
  void SetLabel(const std::string& label) const;
  /// Valid until the label changes or the actor dies.
  const std::string& GetLabel() const;

  /// Adds a float property of your own, such as a corner radius or a progress. It is interpolated, animated, listed in
  /// Stage::GetChangedActors(), rewound and saved like the built-in ones. If the name is taken, that property is set.
  Property::Index RegisterProperty(const std::string& name, float value) const;
  /// Property::INVALID_INDEX if it has none of that name. The built-in ones have names such as "positionX" and "width".
  Property::Index GetPropertyIndex(const std::string& name) const;
  /// Sets a single property, with the same effect as SetPosition() and the other setters have on several.
  void SetProperty(Property::Index index, float value) const;
  /// See SetProperty().
  float GetCurrentProperty(Property::Index index) const;
  /// The property's rate of change per second, whatever changes it: a finger, a throw, an animation, the simulation, or
  /// user code that has set it in each of the last three frames or ticks. A spring that takes over the property starts
  /// with this velocity.
  float GetCurrentPropertyVelocity(Property::Index index) const;
  /// Sets the initial velocity of a spring that starts on this property before the next frame.
  void SetPropertyVelocity(Property::Index index, float perSecond) const;

  /// Each event of a pointer that was pressed on it, or on a descendant with no slot on this signal: DOWN, any MOTION,
  /// then UP or INTERRUPTED. It is interrupted too when a scroller or a drag on an ancestor takes the finger. It fires
  /// inside Stage::FeedPointer().
  Signal<void(Actor, PointerEvent)>& SignalTouched() const;
  /// A tap: a pointer pressed on it and lifted within 0.5 s, having moved less than 10 px. The position is in stage
  /// space.
  Signal<void(Actor, Vector2 position)>& SignalTapped() const;
  /// A second tap that begins within 0.3 s of the first one's end, and near it. SignalTapped() fires for both.
  Signal<void(Actor, Vector2 position)>& SignalDoubleTapped() const;
  /// A finger that moves on it, for gestures of your own. It competes with scrollers and drags as they do with each
  /// other. Each STARTED is followed by one FINISHED or CANCELLED.
  Signal<void(Actor, PanGesture)>& SignalPanned() const;
  /// A long press: a pointer held on it for 0.5 s, having moved less than 10 px. No tap follows. The position is in
  /// stage space.
  Signal<void(Actor, Vector2 position)>& SignalLongPressed() const;

  /// Gives it a body, before or after it is put on a stage. A second call returns the same body, unchanged.
  DynamicsBody EnableDynamics(DynamicsBodyConfig config) const;
  /// Destroys its body, and every joint that it is part of. Does nothing if it has none.
  void DisableDynamics() const;
  /// Empty if it has none.
  DynamicsBody GetDynamicsBody() const;

  /// Welds another actor's body to this one's, at the pivot `offset` in this actor's own space. Both need a rigid body.
  /// The joint's six axes can then be freed, limited, sprung or driven.
  DynamicsJoint AddDynamicsJoint(Actor attached, const Vector3& offset) const;
  /// The same, but it pulls two pivots together: `offsetA` in this actor's own space, and `offsetB` in the other's.
  DynamicsJoint AddDynamicsJoint(Actor attached, const Vector3& offsetA, const Vector3& offsetB) const;
  /// A hinge (revolute joint). The pivot and the axis are in this actor's own space. The axis is the joint's ANGULAR_Z.
  DynamicsJoint AddHingeJoint(Actor attached, const Vector3& pivot, const Vector3& axis = Vector3::ZAXIS) const;
  /// A slider (prismatic joint) along an axis in this actor's own space, which is the joint's LINEAR_X. The limits are
  /// in px from where the other actor starts.
  DynamicsJoint AddSliderJoint(Actor attached, const Vector3& axis, float lower, float upper) const;
  /// A wheel that turns about its centre (ANGULAR_Z) and rides on a spring along an axis of this actor's (LINEAR_X).
  /// The spring's stiffness and damping are per kg of this actor's mass.
  DynamicsJoint AddWheelJoint(Actor wheel, const Vector3& axis, Spring suspension) const;
  /// A rope: keeps two points at most `length` px apart. `offsetA` is in this actor's own space, and `offsetB` in the
  /// other's.
  DynamicsJoint AddRopeJoint(Actor attached, float length, const Vector3& offsetA = {},
                             const Vector3& offsetB = {}) const;
  /// A rope from a fixed `point` in simulation space to `offset` in this actor's own space.
  DynamicsJoint AddRopeJoint(const Vector3& point, float length, const Vector3& offset = {}) const;
  /// A spring of `restLength` px between `offsetA` in this actor's own space and `offsetB` in the other's.
  DynamicsJoint AddSpringJoint(Actor attached, Spring spring, float restLength = 0, const Vector3& offsetA = {},
                               const Vector3& offsetB = {}) const;
  /// A spring from a fixed `point` in simulation space to `offset` in this actor's own space.
  DynamicsJoint AddSpringJoint(const Vector3& point, Spring spring, float restLength = 0,
                               const Vector3& offset = {}) const;
  /// How many joints it is part of, at either end. Removed and broken ones do not count.
  int GetNumberOfJoints() const;
  /// In the order in which they were made.
  DynamicsJoint GetDynamicsJointByIndex(int index) const;
  /// The first joint between the two; empty if there is none.
  DynamicsJoint GetDynamicsJoint(Actor attached) const;
  /// Destroys a joint. Does nothing if this actor is not part of it.
  void RemoveDynamicsJoint(DynamicsJoint joint) const;

  /// Gives it a character controller. A second call returns the same character, unchanged. Throws if it has a body.
  DynamicsCharacter EnableCharacter(DynamicsCharacterConfig config) const;
  /// Destroys its character controller. Does nothing if it has none.
  void DisableCharacter() const;
  /// Empty if it is not a character.
  DynamicsCharacter GetCharacter() const;
};

}  // namespace DaliDynamics
