#pragma once

#include <dali-dynamics/public-api/contact-settings.h>
#include <dali-dynamics/public-api/dynamics-body-config.h>
#include <dali-dynamics/public-api/dynamics-collision.h>
#include <dali-dynamics/public-api/ids.h>

#include <functional>
#include <optional>
#include <vector>

namespace DaliDynamics {

/// An actor's rigid or soft body, from Actor::EnableDynamics(). Points and vectors are in simulation space (see
/// DynamicsWorld), and points in px. Forces, impulses and the velocity setters do nothing to static and kinematic
/// bodies.
class DALI_DYNAMICS_API DynamicsBody : public DynamicsBodySettings {
 public:
  /// For DALi's pointer spelling.
  const DynamicsBody* operator->() const { return this; }
  /// Makes it empty.
  DynamicsBody& operator=(std::nullptr_t /*null*/) { return *this = DynamicsBody(); }

  /// NONE until it first joins a world. It gets a new id if it moves to another stage.
  BodyId GetId() const;
  /// Empty once the actor has died or the body was disabled.
  Actor GetActor() const;
  /// Rigid or soft.
  DynamicsBodyConfig::BodyType GetType() const;
  /// Whether a world simulates it now.
  bool IsInWorld() const;

  /// Of the centre of mass, in px/s.
  void SetLinearVelocity(const Vector3& velocity) const;
  /// Of the centre of mass, in px/s. For a kinematic body, the velocity at which its actor is being moved.
  Vector3 GetCurrentLinearVelocity() const;
  /// In rad/s.
  void SetAngularVelocity(const Vector3& velocity) const;
  /// In rad/s.
  Vector3 GetCurrentAngularVelocity() const;
  /// In N·s, at the centre of mass. At the default unit, 1 N·s changes the velocity of 1 kg by 100 px/s.
  void ApplyImpulse(const Vector3& impulse) const;
  /// In N·s, at a point in simulation space.
  void ApplyImpulse(const Vector3& impulse, const Vector3& point) const;
  /// In N·m·s.
  void ApplyAngularImpulse(const Vector3& impulse) const;
  /// In N, at the centre of mass, for the next tick. For a steady force, see SetConstantForce().
  void ApplyForce(const Vector3& force) const;
  /// In N, at a point in simulation space, for the next tick.
  void ApplyForce(const Vector3& force, const Vector3& point) const;
  /// In N·m, for the next tick.
  void ApplyTorque(const Vector3& torque) const;

  /// Whether it is a dynamic body that has come to rest, and is not simulated until something wakes it.
  bool IsSleeping() const;
  /// Wakes it, and whatever rests on it or is jointed to it.
  void WakeUp() const;

  /// Pulls the actor's centre to a position on a spring. A dynamic body is held there until ReleaseSnap() or a drag. It
  /// ignores gravity and fields meanwhile, but still collides, so it can be blocked or knocked away.
  void SnapTo(const Vector3& position, Spring spring = Spring::FromDuration(0.5F)) const;
  /// The same, and rotates it to that orientation. The overload above never rotates it.
  void SnapTo(const Vector3& position, const Quaternion& orientation, Spring spring = Spring::FromDuration(0.5F)) const;
  /// Ends SnapTo(); the body keeps its velocity.
  void ReleaseSnap() const;
  /// The position that it is snapping or has snapped to; otherwise empty.
  std::optional<Vector3> GetSnapTarget() const;

  /// Sets its home, which is its place in a layout, for GoHome(). It is in the parent's space, as for
  /// Actor::SetPosition() and SetOrientation(). Default: where it is at the first GoHome().
  void SetHome(const Vector3& position, const Quaternion& orientation = {}) const;
  /// Empty until it has a home.
  std::optional<Vector3> GetHomePosition() const;
  /// Empty until it has a home.
  std::optional<Quaternion> GetHomeOrientation() const;
  /// Moves it to its home on a spring, and keeps it there until LeaveHome(). Meanwhile it acts as a kinematic body: it
  /// pushes dynamic bodies and nothing stops it, so it always arrives, and SignalSnapped() then fires. It moves with
  /// its parent, springs to a new home, and returns after a drag. Throws for a soft body, or a spring without damping.
  void GoHome(Spring spring = Spring::FromDuration(0.5F)) const;
  /// Ends GoHome(): the body is simulated as before, starting with its current velocity. SnapTo() ends it too.
  void LeaveHome() const;
  /// Whether it was sent home and has arrived.
  bool IsHome() const;

  /// Its current contacts, also while it sleeps, sorted by the other body's id. A is this body.
  std::vector<DynamicsCollision> GetContacts() const;

  /// Sets a pre-solve callback, which can disable a new contact of this body or change its friction and restitution. It
  /// is called before the contact is first solved, for fast bodies too. In `coming`, A is this body, and the point,
  /// normal and impact speed are valid. The callback runs inside Stage::Update(), and may read the stage but not change
  /// it. Default: none.
  void SetContactModifier(std::function<void(const DynamicsCollision& coming, ContactSettings&)> modifier) const;
  /// See SetContactModifier().
  std::function<void(const DynamicsCollision& coming, ContactSettings&)> GetContactModifier() const;

  /// Pins a vertex of this soft body to a rigid body, at the vertex's current position. It replaces any anchor of that
  /// vertex. The two bodies collide only if `collisions` is true for every anchor between them.
  void AddAnchor(unsigned vertexIndex, DynamicsBody to, bool collisions) const;
  /// Lets go of a vertex of this soft body, if it is anchored.
  void RemoveAnchor(unsigned vertexIndex) const;
  /// The anchored vertices of this soft body, in rising order.
  std::vector<unsigned> GetAnchors() const;
  /// Makes a soft body keep its volume, as firmly as DynamicsBodyConfig::SetVolumeConservation() says. Default: false.
  void ConserveVolume(bool conserve) const;
  /// See ConserveVolume().
  bool IsVolumeConserved() const;
  /// Makes a soft body keep its shape, as firmly as DynamicsBodyConfig::SetShapeConservation() says. Default: false.
  void ConserveShape(bool conserve) const;
  /// See ConserveShape().
  bool IsShapeConserved() const;
  /// A soft body's vertices at the last tick, in simulation space.
  std::vector<Vector3> GetSoftVertices() const;

  /// Each contact of this body as it starts and as it ends. A is this body.
  Signal<void(DynamicsBody, DynamicsCollision)>& SignalCollision() const;
  /// When it falls asleep (true) or wakes (false).
  Signal<void(DynamicsBody, bool asleep)>& SignalSleep() const;
  /// When a snap or GoHome() reaches its target, and again each time that the body returns after being moved away.
  Signal<void(DynamicsBody)>& SignalSnapped() const;
  /// When an obstacle stops a snap short of its target. The snap resumes if the obstacle goes.
  Signal<void(DynamicsBody)>& SignalSnapBlocked() const;
};

}  // namespace DaliDynamics
