#pragma once

#include <dali-dynamics/public-api/actor.h>

namespace DaliDynamics {

/// A joint with six degrees of freedom. Actor::AddDynamicsJoint() locks all six axes; hinges, sliders, ropes and
/// springs free some or all. The axes are those of the actor that added it, and positive values move the other actor
/// along, or turn it about, the positive axis. It is active while both bodies are in the world. Setters take any set of
/// axes; getters take exactly one.
class DALI_DYNAMICS_API DynamicsJoint : public BaseHandle {
 public:
  /// The axes, to be combined with `|`.
  enum AxisIndex {
    LINEAR_X = 1,    ///< along x
    LINEAR_Y = 2,    ///< along y
    LINEAR_Z = 4,    ///< along z
    ANGULAR_X = 8,   ///< about x
    ANGULAR_Y = 16,  ///< about y
    ANGULAR_Z = 32   ///< about z
  };
  /// The ends of an axis's travel, in px or rad.
  struct Limit {
    float lower = 0;  ///< above `upper` where the axis is free
    float upper = 0;  ///< equal to `lower` where the axis is locked
  };

  /// For DALi's pointer spelling.
  const DynamicsJoint* operator->() const { return this; }
  /// Makes it empty.
  DynamicsJoint& operator=(std::nullptr_t /*null*/) { return *this = DynamicsJoint(); }

  /// In px, for the linear axes among those given. lower > upper frees them.
  void SetLinearLimit(int axes, float lower, float upper) const;
  /// For the angular axes among those given, within ±360°. lower > upper frees them.
  void SetAngularLimit(int axes, Degree lower, Degree upper) const;
  /// The same in radians, within ±2π.
  void SetAngularLimit(int axes, Radian lower, Radian upper) const;
  /// See SetLinearLimit() and SetAngularLimit().
  Limit GetLimit(AxisIndex axis) const;
  /// Where the attached actor is on that axis, in px or rad; 0 while the joint is not active.
  float GetCurrentPosition(AxisIndex axis) const;

  /// Default: off.
  void EnableSpring(int axes, bool enabled) const;
  /// See EnableSpring().
  bool IsSpringEnabled(AxisIndex axis) const;
  /// In N/m or N·m/rad. Default: 0.
  void SetSpringStiffness(int axes, float stiffness) const;
  /// See SetSpringStiffness().
  float GetSpringStiffness(AxisIndex axis) const;
  /// The damping ratio, where 1 is critical. Clamped to 0..1. Default: 0.5.
  void SetSpringDamping(int axes, float damping) const;
  /// See SetSpringDamping().
  float GetSpringDamping(AxisIndex axis) const;
  /// Where the spring rests, from 0 at the lower limit to 1 at the upper; a free axis rests at 0 px or rad. Default:
  /// 0.5.
  void SetSpringCenterPoint(int axes, float ratio) const;
  /// See SetSpringCenterPoint().
  float GetSpringCenterPoint(AxisIndex axis) const;

  /// A motor keeps its bodies awake while it moves them; a stalled one lets them sleep. Default: off.
  void EnableMotor(int axes, bool enabled) const;
  /// See EnableMotor().
  bool IsMotorEnabled(AxisIndex axis) const;
  /// In px/s or rad/s. Default: 0, which makes the motor a brake.
  void SetMotorVelocity(int axes, float velocity) const;
  /// See SetMotorVelocity().
  float GetMotorVelocity(AxisIndex axis) const;
  /// The motor's maximum force or torque, in N or N·m. Default: Limits::FORCE.
  void SetMotorForce(int axes, float force) const;
  /// See SetMotorForce().
  float GetMotorForce(AxisIndex axis) const;

  /// Moves the pivot on the actor that added the joint (`first`) or on the other: in px from that actor's centre, or in
  /// simulation space for a fixed point. The bodies follow, and its limits, length and zero angle stay as they are.
  void SetPivot(bool first, const Vector3& pivot) const;
  /// See SetPivot(). A pivot that was not given is computed when both bodies are first in a world together.
  Vector3 GetPivot(bool first) const;
  /// A rope's length or a spring joint's rest length, in px. Refused for other joints.
  void SetLength(float length) const;
  /// 0 for a joint that is neither a rope nor a spring.
  float GetLength() const;
  /// Whether the two bodies collide. Default: false.
  void SetCollisionEnabled(bool enabled) const;
  /// See SetCollisionEnabled().
  bool IsCollisionEnabled() const;

  /// It breaks for good when its force exceeds this, in N. Torque never breaks it. Default: Limits::FORCE.
  void SetBreakingForce(float force) const;
  /// See SetBreakingForce().
  float GetBreakingForce() const;
  /// The force on the attached actor (or on the only one) in the last step, in N in simulation space. For a broken
  /// joint it is the force that broke it, and for any other inactive joint it is 0.
  Vector3 GetCurrentForce() const;
  /// The torque on the same actor, about the pivot, in N·m.
  Vector3 GetCurrentTorque() const;
  /// Whether it holds now: it is neither removed nor broken, and its bodies are in the world.
  bool IsActive() const;
  /// Whether it broke.
  bool IsBroken() const;
  /// The actor that added it (true) or the attached one (false); empty if that is gone or is a fixed point.
  Actor GetActor(bool first) const;

  /// After the tick in which it broke.
  Signal<void(DynamicsJoint)>& SignalBroken() const;
};

}  // namespace DaliDynamics
