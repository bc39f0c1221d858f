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
  /// A shape that fits the actor's size and follows it, with 1 px where the size is 0. Default: CUBE.
  /// MESH takes the mesh of a MeshActor. Hulls, polygons and compounds cannot be fitted.
  void SetShape(DynamicsShape::ShapeType type) const;
  /// A shape of a fixed size. CUBE and ROUNDED_RECTANGLE take extents; the others a radius in x and a length in y.
  /// MESH makes a cloth x wide and y high, with z vertices each way, as in DALi.
  void SetShape(DynamicsShape::ShapeType type, const Vector3& dimensions) const;
  /// Any shape.
  void SetShape(DynamicsShape shape) const;
  /// The shape before scaling. A fitted one comes at the actor's present size; a config has no actor, so 1 px.
  DynamicsShape GetShape() const;
  /// The corners of a ROUNDED_RECTANGLE that was given by type, in px. Default: 8.
  void SetCornerRadius(float radius) const;
  /// See SetCornerRadius().
  float GetCornerRadius() const;

  /// In kg; 0 makes a static body. Default: 1.
  void SetMass(float mass) const;
  /// 0 while kinematic.
  float GetMass() const;
  /// Makes a dynamic body's mass follow its shape and scale while it is in a world: kg/m² in a planar one, kg/m³ in 3D.
  /// SetMass() ends that, and so does 0, which leaves the mass as it is. A static body stays static. Default: 0.
  void SetDensity(float density) const;
  /// See SetDensity().
  float GetDensity() const;
  /// A kinematic body follows its actor and pushes others. Default: false.
  void SetKinematic(bool kinematic) const;
  /// See SetKinematic().
  bool IsKinematic() const;
  /// The share of the approach speed that a bounce returns; a pair uses the product. Clamped to 0..1. Default: 0.85.
  void SetElasticity(float elasticity) const;
  /// See SetElasticity().
  float GetElasticity() const;
  /// A pair uses the product. Clamped to 0..1. Default: 0.5.
  void SetFriction(float friction) const;
  /// See SetFriction().
  float GetFriction() const;
  /// Its surface moves what touches it, like a belt, in px/s in simulation space. Static bodies too. Default: ZERO.
  void SetSurfaceVelocity(const Vector3& velocity) const;
  /// See SetSurfaceVelocity().
  Vector3 GetSurfaceVelocity() const;
  /// The share of speed lost in a second. Clamped to 0..1. Default: 0.
  void SetLinearDamping(float damping) const;
  /// See SetLinearDamping().
  float GetLinearDamping() const;
  /// The share of spin lost in a second. Clamped to 0..1. Default: 0.
  void SetAngularDamping(float damping) const;
  /// See SetAngularDamping().
  float GetAngularDamping() const;
  /// Resists rolling and spinning on the spot with a torque of up to this, times the normal force, times the rolling
  /// radius. A pair uses the larger. Clamped to 0..1. Default: 0.
  void SetRollingResistance(float resistance) const;
  /// See SetRollingResistance().
  float GetRollingResistance() const;
  /// Acts at the centre of mass in every tick, in N, and lets the body sleep once it is balanced. Like gravity, it
  /// pauses while a drag or a snap holds the body. Setting the same value wakes nothing. Default: ZERO.
  void SetConstantForce(const Vector3& force) const;
  /// See SetConstantForce().
  Vector3 GetConstantForce() const;
  /// Multiplies the world's gravity for this body. Default: 1.
  void SetGravityScale(float scale) const;
  /// See SetGravityScale().
  float GetGravityScale() const;
  /// A locked body does not turn. Default: false.
  void SetRotationLocked(bool locked) const;
  /// See SetRotationLocked().
  bool IsRotationLocked() const;

  /// Whether it may fall asleep. Default: true.
  void SetSleepEnabled(bool enabled) const;
  /// See SetSleepEnabled().
  bool GetSleepEnabled() const;
  /// It sleeps after half a second below this speed, in px/s, or after a second in which it has got nowhere.
  /// Default: 1.
  void SetLinearSleepVelocity(float speed) const;
  /// See SetLinearSleepVelocity().
  float GetLinearSleepVelocity() const;
  /// The same for spin, in rad/s. Until it is set, the limit is the spin that moves the body's rim at 2 px/s.
  void SetAngularSleepVelocity(float speed) const;
  /// Until it is set, 0.05: the limit for a radius of 40 px.
  float GetAngularSleepVelocity() const;

  /// The groups it belongs to, a bit each (matter.js: category). Default: 1, for static bodies too.
  void SetCollisionGroup(std::uint32_t bits) const;
  /// DALi's 16-bit groups: the sign bit is one group, not seventeen.
  template <std::same_as<short> Short>
  void SetCollisionGroup(Short bits) const {
    SetCollisionGroup(Detail::Widen(bits));
  }
  /// See SetCollisionGroup().
  std::uint32_t GetCollisionGroup() const;
  /// The groups it collides with. Both bodies must agree. A negative `short` also takes in the upper 16, so -1 is still
  /// everything. Default: all 32.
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
  /// Bodies that share a positive index always collide, and those that share a negative one never do
  /// (matter.js: group). Default: 0.
  void SetCollisionGroupIndex(std::int32_t index) const;
  /// See SetCollisionGroupIndex().
  std::int32_t GetCollisionGroupIndex() const;
  /// A sensor reports what it overlaps, and never pushes or is pushed. Default: false.
  void SetSensor(bool sensor) const;
  /// See SetSensor().
  bool IsSensor() const;
  /// Makes it a sensor to these groups and solid to the rest. Default: 0.
  void SetSensorMask(std::uint32_t groups) const;
  /// See SetSensorMask().
  std::uint32_t GetSensorMask() const;
  /// Makes it solid only to what arrives from that side: (0, -1, 0) is a ledge. The side is in simulation space, and
  /// does not turn with the actor. Default: ZERO, solid all round.
  void SetOneWay(const Vector3& solidSide) const;
  /// The solid side with length 1, or ZERO.
  Vector3 GetOneWay() const;

  /// Yours to use. Default: 0.
  void SetUserData(std::uint64_t data) const;
  /// See SetUserData().
  std::uint64_t GetUserData() const;
};

}  // namespace DaliDynamics
