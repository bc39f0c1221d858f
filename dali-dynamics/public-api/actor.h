#pragma once

#include <dali-dynamics/public-api/actor-points.h>
#include <dali-dynamics/public-api/base-handle.h>
#include <dali-dynamics/public-api/pointer-event.h>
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

/// A node of the scene graph: a box with a place in its parent. An actor's own space has its origin at its centre.
/// The `GetCurrent` calls give what is to be drawn: the value at the frame's time, or inside a slot at the tick's.
class DALI_DYNAMICS_API Actor : public BaseHandle {
 public:
  /// A white, visible actor of size 0.
  static Actor New();
  /// For DALi's pointer spelling.
  const Actor* operator->() const { return this; }

  /// Names need not be unique.
  void SetName(const std::string& name) const;
  /// Valid until the name changes or the actor dies.
  const std::string& GetName() const;
  /// Yours to use. Default: 0.
  void SetUserData(std::uint64_t data) const;
  /// See SetUserData().
  std::uint64_t GetUserData() const;

  /// Puts a child on top of its siblings, taking it from any other parent. The parent keeps its children alive.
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
  /// Children count from the bottom up.
  Actor GetChildAt(unsigned index) const;
  /// The first actor with that name, depth first, this one included; empty if there is none.
  Actor FindChildByName(const std::string& name) const;
  /// Whether it is on a stage.
  bool OnStage() const;

  /// Places the anchor point, measured from the parent origin. On a kinematic body that has seen a tick this is a
  /// move made during the coming frame; on anything else, a teleport. Descendants follow in the same way.
  void SetPosition(const Vector3& position) const;
  /// The same, with z = 0.
  void SetPosition(float x, float y) const;
  /// The same, by components.
  void SetPosition(float x, float y, float z) const;
  /// Like SetPosition(), but always a teleport, which a SetPosition() before the next frame joins. A dynamic body
  /// keeps its velocity.
  void Teleport(const Vector3& position) const;
  /// The anchor point, relative to the parent origin.
  Vector3 GetCurrentPosition() const;
  /// The anchor point, in stage coordinates.
  Vector3 GetCurrentWorldPosition() const;

  /// Turns it about its anchor point. Bodies take this as they take SetPosition().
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

  /// In px. Children do not inherit it.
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
  /// Its own, without its parents'.
  Vector3 GetCurrentScale() const;

  /// The point of the parent's box that positions are measured from. Default: ParentOrigin::TOP_LEFT.
  void SetParentOrigin(const Vector3& origin) const;
  /// See SetParentOrigin().
  Vector3 GetCurrentParentOrigin() const;
  /// The point of its own box that its position places. The shape stays centred on the box. Default: CENTER.
  void SetAnchorPoint(const Vector3& anchor) const;
  /// See SetAnchorPoint().
  Vector3 GetCurrentAnchorPoint() const;

  /// From its own space to its parent's. A painter multiplies these on its way down the tree.
  Transform GetCurrentTransform() const;
  /// From its own space to stage coordinates. The position is that of its centre.
  Transform GetCurrentWorldTransform() const;

  /// For hosts to draw with. Default: white.
  void SetColor(const Vector4& color) const;
  /// See SetColor().
  Vector4 GetCurrentColor() const;
  /// A hidden actor and its children are not drawn and take no pointer input, but still collide.
  void SetVisible(bool visible) const;
  /// Its own flag, whatever its parents' are.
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

  /// Each event of a finger that came down on it, or on a descendant without such a slot: DOWN, any MOTION, then UP or
  /// INTERRUPTED. It fires inside Stage::FeedPointer().
  Signal<void(Actor, PointerEvent)>& SignalTouched() const;
  /// Such a finger lifted within 0.5 s, without straying 10 px. The position is in stage coordinates.
  Signal<void(Actor, Vector2 position)>& SignalTapped() const;
  /// Such a finger has been down for 0.5 s without straying 10 px. It is then no tap.
  Signal<void(Actor, Vector2 position)>& SignalLongPressed() const;

  /// Gives it a body, before or after it is put on a stage. A second call returns the same body, unchanged.
  DynamicsBody EnableDynamics(DynamicsBodyConfig config) const;
  /// Takes its body away for good, and cuts every joint that it is part of. Does nothing if it has none.
  void DisableDynamics() const;
  /// Empty if it has none.
  DynamicsBody GetDynamicsBody() const;

  /// Locks another actor's body to this one's, at a pivot in this actor's own space. Both need a body.
  DynamicsJoint AddDynamicsJoint(Actor attached, const Vector3& offset) const;
  /// The same, pulling together a point in each actor's own space.
  DynamicsJoint AddDynamicsJoint(Actor attached, const Vector3& offsetA, const Vector3& offsetB) const;
  /// Lets the other turn about an axis through a pivot, both in this actor's own space. The axis is the joint's
  /// ANGULAR_Z.
  DynamicsJoint AddHingeJoint(Actor attached, const Vector3& pivot, const Vector3& axis = Vector3::ZAXIS) const;
  /// Lets the other slide from where it is along an axis in this actor's own space. The axis is the joint's LINEAR_X.
  DynamicsJoint AddSliderJoint(Actor attached, const Vector3& axis, float lower, float upper) const;
  /// Keeps a point of each actor within `length` px of the other.
  DynamicsJoint AddRopeJoint(Actor attached, float length, const Vector3& offsetA = {},
                             const Vector3& offsetB = {}) const;
  /// Keeps a point of this actor within `length` px of a fixed point in simulation space.
  DynamicsJoint AddRopeJoint(const Vector3& point, float length, const Vector3& offset = {}) const;
  /// Springs a point of each actor to `restLength` px from the other.
  DynamicsJoint AddSpringJoint(Actor attached, Spring spring, float restLength = 0, const Vector3& offsetA = {},
                               const Vector3& offsetB = {}) const;
  /// Springs a point of this actor to `restLength` px from a fixed point in simulation space.
  DynamicsJoint AddSpringJoint(const Vector3& point, Spring spring, float restLength = 0,
                               const Vector3& offset = {}) const;
  /// How many joints it is part of, at either end. Those that were cut or broke no longer count.
  int GetNumberOfJoints() const;
  /// In the order in which they were made.
  DynamicsJoint GetDynamicsJointByIndex(int index) const;
  /// The first joint between the two; empty if there is none.
  DynamicsJoint GetDynamicsJoint(Actor attached) const;
  /// Cuts a joint for good. Does nothing if this actor is not part of it.
  void RemoveDynamicsJoint(DynamicsJoint joint) const;

  /// Makes it a character. A second call returns the same character, unchanged. It must not have a body.
  DynamicsCharacter EnableCharacter(DynamicsCharacterConfig config) const;
  /// Does nothing if it is no character.
  void DisableCharacter() const;
  /// Empty if it is no character.
  DynamicsCharacter GetCharacter() const;
};

}  // namespace DaliDynamics
