#pragma once

#include <qqmlregistration.h>

#include "core.h"
#include "values.h"

namespace DaliDynamics::Quick {

/// The properties of a Body that are settings of its DynamicsBody, which holds them and checks them.
class BodySettings : public QObject {
  Q_OBJECT
  QML_ANONYMOUS

// Declares a property that is kept by the DynamicsBody's getter and setter, with a signal of its own.
#define DALI_DYNAMICS_SETTING(Type, name, Getter, Setter)             \
  Q_PROPERTY(Type name READ Getter WRITE Setter NOTIFY name##Changed) \
 public:                                                              \
  Type Getter() const { return ToQml(mBody.Getter()); }               \
  void Setter(Type value) {                                           \
    Change(this, #name, [&] { mBody.Setter(ToCore(value)); });        \
  }                                                                   \
  Q_SIGNAL void name##Changed();

  DALI_DYNAMICS_SETTING(bool, kinematic, IsKinematic, SetKinematic)
  DALI_DYNAMICS_SETTING(qreal, elasticity, GetElasticity, SetElasticity)
  DALI_DYNAMICS_SETTING(qreal, friction, GetFriction, SetFriction)
  DALI_DYNAMICS_SETTING(qreal, linearDamping, GetLinearDamping, SetLinearDamping)
  DALI_DYNAMICS_SETTING(qreal, angularDamping, GetAngularDamping, SetAngularDamping)
  DALI_DYNAMICS_SETTING(qreal, gravityScale, GetGravityScale, SetGravityScale)
  DALI_DYNAMICS_SETTING(bool, rotationLocked, IsRotationLocked, SetRotationLocked)
  DALI_DYNAMICS_SETTING(bool, sleepEnabled, GetSleepEnabled, SetSleepEnabled)
  DALI_DYNAMICS_SETTING(uint, collisionGroup, GetCollisionGroup, SetCollisionGroup)
  DALI_DYNAMICS_SETTING(uint, collisionMask, GetCollisionMask, SetCollisionMask)
  DALI_DYNAMICS_SETTING(int, collisionGroupIndex, GetCollisionGroupIndex, SetCollisionGroupIndex)
  DALI_DYNAMICS_SETTING(bool, sensor, IsSensor, SetSensor)
  DALI_DYNAMICS_SETTING(uint, sensorMask, GetSensorMask, SetSensorMask)
  DALI_DYNAMICS_SETTING(QPointF, oneWay, GetOneWay, SetOneWay)
#undef DALI_DYNAMICS_SETTING

  Q_PROPERTY(qreal mass READ GetMass WRITE SetMass NOTIFY massChanged)

 public:
  /// Unlike the DynamicsBody's, it is not 0 while kinematic.
  qreal GetMass() const { return mMass; }
  void SetMass(qreal mass) {
    Change(this, "mass", [&] {
      mBody.SetMass(ToFloat(mass));
      mMass = mass;
    });
  }
  Q_SIGNAL void massChanged();  // NOLINT(readability-identifier-naming): QML's name

  const Actor& GetActor() const { return mActor; }
  const DynamicsBody& GetDynamicsBody() const { return mBody; }

  /// Brings the item and the velocities up to date with the simulation.
  virtual void Show() = 0;

 protected:
  using QObject::QObject;
  ConnectionTracker& GetTracker() { return mTracker; }

 private:
  static qreal ToQml(float value) { return ToDecimal(value); }
  static QPointF ToQml(const Vector3& vector) { return ToDecimal(vector); }
  static float ToCore(qreal value) { return ToFloat(value); }
  static Vector3 ToCore(const QPointF& point) { return ToVector(point); }
  template <typename Whole>
  static Whole ToQml(Whole value) {
    return value;
  }
  template <typename Whole>
  static Whole ToCore(Whole value) {
    return value;
  }

  Actor mActor = Actor::New();
  DynamicsBody mBody = mActor.EnableDynamics(DynamicsBodyConfig::New());
  qreal mMass = mBody.GetMass();
  ConnectionTracker mTracker;
};

}  // namespace DaliDynamics::Quick
