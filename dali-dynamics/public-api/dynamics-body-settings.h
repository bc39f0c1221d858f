#pragma once

#include <dali-dynamics/public-api/collision-groups.h>
#include <dali-dynamics/public-api/dynamics-shape.h>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <ranges>

namespace DaliDynamics {

/// The settings that a DynamicsBodyConfig gives to a new body, and that a DynamicsBody lets you change at any time.
class DALI_DYNAMICS_API DynamicsBodySettings : public BaseHandle {
 public:
  /// A shape that is fitted to the actor's size, and is resized with it. A size of 0 counts as 1 px. MESH takes the
  /// mesh of a MeshActor. Hulls, polygons and compounds cannot be fitted. Default: CUBE.
  void SetShape(DynamicsShape::ShapeType type) const;
  /// A shape of a fixed size, in px. CUBE and ROUNDED_RECTANGLE take full extents. SPHERE takes a radius in x, and
  /// CAPSULE, CONE and CYLINDER also a length in y. MESH makes a grid x wide and y high, with z vertices each way, as
  /// in DALi.
  void SetShape(DynamicsShape::ShapeType type, const Vector3& dimensions) const;
  /// Any shape.
  void SetShape(DynamicsShape shape) const;
  /// The shape, without the actor's scale. A fitted shape has the actor's current size, or 1 px on a config. A CAPSULE
  /// fitted to a wide actor comes as a compound of one rotated capsule. Empty for a fitted MESH on a config.
  DynamicsShape GetShape() const;
  /// The corner radius after SetShape(ROUNDED_RECTANGLE), in px. A shape passed as a DynamicsShape keeps its own.
  /// Default: 8.
  void SetCornerRadius(float radius) const;
  /// See SetCornerRadius().
  float GetCornerRadius() const;

  /// In kg; 0 makes a static body. Default: 1.
  void SetMass(float mass) const;
  /// 0 while kinematic.
  float GetMass() const;
  /// Computes a dynamic body's mass from its shape and scale, and keeps it up to date while it is in a world. In kg/m²
  /// in a planar world, and kg/m³ in 3D. SetMass() turns this off; so does a density of 0, which keeps the current
  /// mass. A static body stays static. Default: 0.
  void SetDensity(float density) const;
  /// See SetDensity().
  float GetDensity() const;
  /// A kinematic body is moved by moving its actor. It pushes dynamic bodies, and nothing stops it. Default: false.
  void SetKinematic(bool kinematic) const;
  /// See SetKinematic().
  bool IsKinematic() const;
  /// The restitution: 0 does not bounce, and 1 loses no speed. A contact uses the product of the two bodies' values.
  /// Clamped to 0..1. Default: 0.85.
  void SetElasticity(float elasticity) const;
  /// See SetElasticity().
  float GetElasticity() const;
  /// The friction coefficient. A contact uses the product of the two bodies' values. Clamped to 0..1. Default: 0.5.
  void SetFriction(float friction) const;
  /// See SetFriction().
  float GetFriction() const;
  /// Makes it a conveyor belt: friction carries what touches it at this velocity, in px/s in simulation space. It works
  /// on static bodies too. Default: ZERO.
  void SetSurfaceVelocity(const Vector3& velocity) const;
  /// See SetSurfaceVelocity().
  Vector3 GetSurfaceVelocity() const;
  /// The fraction of its velocity that it loses each second, as in Bullet: 0.5 halves it. Clamped to 0..1. Default: 0.
  void SetLinearDamping(float damping) const;
  /// See SetLinearDamping().
  float GetLinearDamping() const;
  /// The fraction of its angular velocity that it loses each second. Clamped to 0..1. Default: 0.
  void SetAngularDamping(float damping) const;
  /// See SetAngularDamping().
  float GetAngularDamping() const;
  /// Slows a round body that rolls, or spins on the spot. The torque is at most resistance × normal force × radius. A
  /// contact uses the larger of the two bodies' values. Clamped to 0..1. Default: 0.
  void SetRollingResistance(float resistance) const;
  /// See SetRollingResistance().
  float GetRollingResistance() const;
  /// A force on the centre of mass in every tick, in N in simulation space. Unlike repeated calls of ApplyForce(), it
  /// lets the body sleep. Like gravity, it is suspended while the body is dragged or snapped. Setting the same value
  /// again does not wake the body. Default: ZERO.
  void SetConstantForce(const Vector3& force) const;
  /// See SetConstantForce().
  Vector3 GetConstantForce() const;
  /// Multiplies the world's gravity for this body. Default: 1.
  void SetGravityScale(float scale) const;
  /// See SetGravityScale().
  float GetGravityScale() const;
  /// Whether the simulation is kept from rotating it (Box2D: fixed rotation). Default: false.
  void SetRotationLocked(bool locked) const;
  /// See SetRotationLocked().
  bool IsRotationLocked() const;

  /// Whether it may fall asleep. Default: true.
  void SetSleepEnabled(bool enabled) const;
  /// See SetSleepEnabled().
  bool GetSleepEnabled() const;
  /// The sleep threshold, in px/s. A body may sleep after half a second below both this and the angular threshold, or
  /// after a second of jittering within half a pixel. Default: 1.
  void SetLinearSleepVelocity(float speed) const;
  /// See SetLinearSleepVelocity().
  float GetLinearSleepVelocity() const;
  /// The angular sleep threshold, in rad/s. Default: the angular speed at which the body's rim moves at 2 px/s.
  void SetAngularSleepVelocity(float speed) const;
  /// Returns 0.05 until it is set, although the default threshold depends on the body's size.
  float GetAngularSleepVelocity() const;

  /// The groups that it belongs to, one bit each (Box2D and matter.js: category). Default: 1, for static bodies too.
  void SetCollisionGroup(std::uint32_t bits) const;
  /// The same, for DALi's 16-bit groups. The value is not sign-extended.
  template <std::same_as<short> Short>
  void SetCollisionGroup(Short bits) const {
    SetCollisionGroup(Detail::Widen(bits));
  }
  /// See SetCollisionGroup().
  std::uint32_t GetCollisionGroup() const;
  /// The groups that it collides with. Two bodies collide only if each one's mask has a group of the other. A negative
  /// `short` is sign-extended, so -1 means every group. Default: all 32.
  void SetCollisionMask(std::uint32_t bits) const;
  /// See SetCollisionMask().
  std::uint32_t GetCollisionMask() const;
  /// Sets the mask to these groups.
  void SetCollidesWith(std::initializer_list<std::uint32_t> groups) const { SetCollisionMask(Detail::Unite(groups)); }
  /// Sets the mask to this group.
  void SetCollidesWith(std::uint32_t group) const { SetCollisionMask(group); }
  /// The same, for one of DALi's 16-bit groups.
  template <std::same_as<short> Short>
  void SetCollidesWith(Short group) const {
    SetCollisionMask(Detail::Widen(group));
  }
  /// Sets the mask to the groups in any range.
  template <std::ranges::input_range Range>
  void SetCollidesWith(Range&& groups) const {
    SetCollisionMask(Detail::Unite(groups));
  }
  /// Overrides groups and masks: bodies with the same positive index always collide, and those with the same negative
  /// index never do (Box2D: group index; matter.js: group). Default: 0, no override.
  void SetCollisionGroupIndex(std::int32_t index) const;
  /// See SetCollisionGroupIndex().
  std::int32_t GetCollisionGroupIndex() const;
  /// A sensor reports what it overlaps, and never pushes or is pushed. Default: false.
  void SetSensor(bool sensor) const;
  /// See SetSensor().
  bool IsSensor() const;
  /// Makes it a sensor to bodies in these groups, while it stays solid to the rest. Default: 0.
  void SetSensorMask(std::uint32_t groups) const;
  /// See SetSensorMask().
  std::uint32_t GetSensorMask() const;
  /// Makes it a one-way platform, solid only from that side: (0, -1, 0) is solid from above. The direction is in
  /// simulation space, and does not rotate with the actor. Default: ZERO, solid from every side.
  void SetOneWay(const Vector3& solidSide) const;
  /// The solid side with length 1, or ZERO.
  Vector3 GetOneWay() const;

  /// Yours to use. Default: 0.
  void SetUserData(std::uint64_t data) const;
  /// See SetUserData().
  std::uint64_t GetUserData() const;
};

}  // namespace DaliDynamics
