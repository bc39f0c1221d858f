#pragma once

#include <dali-dynamics/public-api/contact-settings.h>
#include <dali-dynamics/public-api/dynamics-body-config.h>
#include <dali-dynamics/public-api/dynamics-collision.h>
#include <dali-dynamics/public-api/ids.h>

#include <functional>
#include <optional>
#include <vector>

namespace DaliDynamics {

/// An actor's physics. Points and vectors are in simulation space. Forces, impulses and the velocity setters act on
/// dynamic bodies only, and do nothing to static and kinematic ones.
class DALI_DYNAMICS_API DynamicsBody : public DynamicsBodySettings {
 public:
  /// For DALi's pointer spelling.
  const DynamicsBody* operator->() const { return this; }

  /// Assigned on first joining a stage's world, NONE before that; another stage gives another.
  BodyId GetId() const;
  /// Empty once the actor has died or the body was disabled.
  Actor GetActor() const;
  /// Rigid or soft.
  DynamicsBodyConfig::BodyType GetType() const;
  /// Whether a world simulates it now.
  bool IsInWorld() const;

  /// In px/s.
  void SetLinearVelocity(const Vector3& velocity) const;
  /// Of the centre of mass, in px/s. A kinematic body gives the speed at which its actor moves it.
  Vector3 GetCurrentLinearVelocity() const;
  /// In rad/s.
  void SetAngularVelocity(const Vector3& velocity) const;
  /// In rad/s.
  Vector3 GetCurrentAngularVelocity() const;
  /// In N·s, at the centre of mass.
  void ApplyImpulse(const Vector3& impulse) const;
  /// In N·s, at a point.
  void ApplyImpulse(const Vector3& impulse, const Vector3& point) const;
  /// In N·m·s.
  void ApplyAngularImpulse(const Vector3& impulse) const;
  /// In N, at the centre of mass, for the next tick. For a steady force, see SetConstantForce().
  void ApplyForce(const Vector3& force) const;
  /// In N, at a point, for the next tick.
  void ApplyForce(const Vector3& force, const Vector3& point) const;
  /// In N·m, for the next tick.
  void ApplyTorque(const Vector3& torque) const;

  /// Whether it is a dynamic body that has come to rest and costs nothing.
  bool IsSleeping() const;
  /// Wakes it, and whatever rests on it or is jointed to it.
  void WakeUp() const;

  /// Springs its centre to exactly there and holds it, free of gravity and still colliding, until released or dragged.
  void SnapTo(const Vector3& position, Spring spring = Spring::FromDuration(0.5F)) const;
  /// The same, and turns it to that orientation. Without one, snapping never turns a body.
  void SnapTo(const Vector3& position, const Quaternion& orientation, Spring spring = Spring::FromDuration(0.5F)) const;
  /// Ends SnapTo(); the body keeps its velocity.
  void ReleaseSnap() const;
  /// Where it is springing to, or is held at.
  std::optional<Vector3> GetSnapTarget() const;

  /// Its place in a layout, as Actor::SetPosition() and SetOrientation() take it: in its parent. It goes there only
  /// after GoHome(). Default: where it is at the first GoHome().
  void SetHome(const Vector3& position, const Quaternion& orientation = {}) const;
  /// Empty until it has a home.
  std::optional<Vector3> GetHomePosition() const;
  /// Empty until it has a home.
  std::optional<Quaternion> GetHomeOrientation() const;
  /// Springs home and always arrives; SignalSnapped() then fires. It stays there, rides with its parent, springs to a
  /// changed home, and returns after a drag. All that time it moves as a kinematic body does: it pushes dynamic bodies,
  /// and nothing stops it. The spring needs some damping, and a soft body is refused.
  void GoHome(Spring spring = Spring::FromDuration(0.5F)) const;
  /// Ends GoHome(), and hands it back to gravity with the velocity that it has. So does SnapTo().
  void LeaveHome() const;
  /// Whether it was sent home and has arrived.
  bool IsHome() const;

  /// All that it touches now, asleep or not, by the other's id. A is this body.
  std::vector<DynamicsCollision> GetContacts() const;

  /// Asked before a pair with this body first pushes, fast bodies included. A is this body, and the point, normal and
  /// impact speed are filled in. It runs inside Stage::Update(), and may read the stage but not change it. Default:
  /// none.
  void SetContactModifier(std::function<void(const DynamicsCollision& coming, ContactSettings&)> modifier) const;
  /// See SetContactModifier().
  std::function<void(const DynamicsCollision& coming, ContactSettings&)> GetContactModifier() const;

  /// Pins a vertex of this soft body to a rigid body, where it is now, in place of any anchor that it had. The two
  /// bodies collide if `collisions` is true for every anchor between them.
  void AddAnchor(unsigned vertexIndex, DynamicsBody to, bool collisions) const;
  /// Lets go of a vertex of this soft body, if it is anchored.
  void RemoveAnchor(unsigned vertexIndex) const;
  /// The anchored vertices of this soft body, in rising order.
  std::vector<unsigned> GetAnchors() const;
  /// Makes a soft body keep its volume, as firmly as its config said. Default: false.
  void ConserveVolume(bool conserve) const;
  /// See ConserveVolume().
  bool IsVolumeConserved() const;
  /// Makes a soft body return to its shape, as firmly as its config said. Default: false.
  void ConserveShape(bool conserve) const;
  /// See ConserveShape().
  bool IsShapeConserved() const;
  /// A soft body's vertices at the last tick, in simulation space.
  std::vector<Vector3> GetSoftVertices() const;

  /// Each contact of this body as it starts and as it ends. A is this body.
  Signal<void(DynamicsBody, DynamicsCollision)>& SignalCollision() const;
  /// When it falls asleep (true) or wakes (false).
  Signal<void(DynamicsBody, bool asleep)>& SignalSleep() const;
  /// When a snap or GoHome() brings it exactly to its target, and each time that it is back after being moved away.
  Signal<void(DynamicsBody)>& SignalSnapped() const;
  /// When a snap comes to rest short of its target. It goes on if the way is cleared.
  Signal<void(DynamicsBody)>& SignalSnapBlocked() const;
};

}  // namespace DaliDynamics
