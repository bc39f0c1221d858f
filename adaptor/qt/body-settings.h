#pragma once

#include "member.h"
#include "setting.h"

namespace DaliDynamics::Quick {

/// The properties of a Body that are settings of its DynamicsBody, which holds them and checks them.
class BodySettings : public DaliDynamics::Quick::Member {
  Q_OBJECT
  QML_ANONYMOUS

  DALI_DYNAMICS_SETTING(bool, kinematic, IsKinematic, SetKinematic)
  DALI_DYNAMICS_SHARE(elasticity, GetElasticity, SetElasticity)
  DALI_DYNAMICS_SHARE(friction, GetFriction, SetFriction)
  DALI_DYNAMICS_SHARE(linearDamping, GetLinearDamping, SetLinearDamping)
  DALI_DYNAMICS_SHARE(angularDamping, GetAngularDamping, SetAngularDamping)
  DALI_DYNAMICS_SETTING(qreal, gravityScale, GetGravityScale, SetGravityScale)
  DALI_DYNAMICS_SETTING(bool, rotationLocked, IsRotationLocked, SetRotationLocked)
  DALI_DYNAMICS_SETTING(bool, sleepEnabled, GetSleepEnabled, SetSleepEnabled)
  DALI_DYNAMICS_BITS(collisionGroup, GetCollisionGroup, SetCollisionGroup)
  DALI_DYNAMICS_BITS(collisionMask, GetCollisionMask, SetCollisionMask)
  DALI_DYNAMICS_SETTING(int, collisionGroupIndex, GetCollisionGroupIndex, SetCollisionGroupIndex)
  DALI_DYNAMICS_SETTING(bool, sensor, IsSensor, SetSensor)
  DALI_DYNAMICS_BITS(sensorMask, GetSensorMask, SetSensorMask)
  DALI_DYNAMICS_SETTING(QPointF, oneWay, GetOneWay, SetOneWay)
  DALI_DYNAMICS_SETTING(qreal, density, GetDensity, SetDensity)
  DALI_DYNAMICS_SETTING(QPointF, surfaceVelocity, GetSurfaceVelocity, SetSurfaceVelocity)
  DALI_DYNAMICS_SHARE(rollingResistance, GetRollingResistance, SetRollingResistance)
  DALI_DYNAMICS_SETTING(QPointF, constantForce, GetConstantForce, SetConstantForce)

  Q_PROPERTY(qreal mass READ GetMass WRITE SetMass NOTIFY massChanged)

 public:
  /// Unlike DynamicsBody::GetMass(), this does not return 0 while the body is kinematic.
  qreal GetMass() const { return GetDensity() > 0 && !IsKinematic() ? ToDecimal(mBody.GetMass()) : mMass; }
  void SetMass(qreal mass) {
    Change(this, "density", [&] {
      Change(this, "mass", [&] {
        mBody.SetMass(ToFloat(mass));
        mMass = mass;
      });
    });
  }
  Q_SIGNAL void massChanged();  // NOLINT(readability-identifier-naming): QML's name

  const DynamicsBody& GetDynamicsBody() const { return mBody; }
  bool MovesByItself() const override { return mBody.GetMass() > 0; }

 protected:
  using Member::Member;

  /// Emits massChanged() if the mass that is computed from the density has changed.
  void AnnounceMass() {
    if (GetDensity() > 0 && std::exchange(mMass, GetMass()) != GetMass()) {
      Q_EMIT massChanged();
    }
  }

 private:
  const DynamicsBody& GetSettings() const { return mBody; }

  DynamicsBody mBody = GetActor().EnableDynamics(DynamicsBodyConfig::New());
  qreal mMass = mBody.GetMass();
};

}  // namespace DaliDynamics::Quick
