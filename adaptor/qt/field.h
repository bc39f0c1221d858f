#pragma once

#include <QPointer>
#include <QQmlParserStatus>

#include "../common/hosted-field.h"
#include "core.h"
#include "setting.h"
#include "world-finder.h"

namespace DaliDynamics::Quick {

/// The QML type Field: accelerates the bodies of the World that it is declared in.
class Field : public QObject, public QQmlParserStatus {
  Q_OBJECT
  QML_ELEMENT
  Q_INTERFACES(QQmlParserStatus)

 public:
  // NOLINTNEXTLINE(readability-identifier-naming): QML's names
  enum Type : int { Radial, Linear, Spring, Drag, ManyBody, Noise, Turbulence };
  Q_ENUM(Type)

  DALI_DYNAMICS_VALUE(Type, type, Type)
  DALI_DYNAMICS_VALUE(qreal, acceleration, Acceleration)
  DALI_DYNAMICS_VALUE(QPointF, direction, Direction)
  DALI_DYNAMICS_VALUE(qreal, rate, Rate)
  DALI_DYNAMICS_VALUE(qreal, duration, Duration)
  DALI_DYNAMICS_VALUE(qreal, bounce, Bounce)
  DALI_DYNAMICS_VALUE(qreal, size, Size)
  DALI_DYNAMICS_VALUE(qreal, changeRate, ChangeRate)
  DALI_DYNAMICS_VALUE(qreal, strength, Strength)
  DALI_DYNAMICS_VALUE(QPointF, position, Position)
  DALI_DYNAMICS_VALUE(qreal, radius, Radius)
  DALI_DYNAMICS_VALUE(QRectF, region, Region)
  DALI_DYNAMICS_VALUE(qreal, falloff, Falloff)
  DALI_DYNAMICS_VALUE(qreal, coreRadius, CoreRadius)
  DALI_DYNAMICS_VALUE(qreal, mask, Mask)
  DALI_DYNAMICS_VALUE(bool, enabled, Enabled)

 public:
  using QObject::QObject;

 private:
  struct Values {
    Type type = Radial;
    qreal acceleration = 1000;
    QPointF direction{1, 0};
    qreal rate = 1;
    qreal duration = 1000;
    qreal bounce = 0;
    qreal size = 100;
    qreal changeRate = 0;
    qreal strength = 1;
    QPointF position;
    qreal radius = 0;
    QRectF region;
    qreal falloff = -1;  // the type's own, until it is set
    qreal coreRadius = 20;
    qreal mask = 0xFFFFFFFF;
    bool enabled = true;
  };

  static Adaptor::FieldSettings ToSettings(const Values& values);
  void classBegin() override {}
  void componentComplete() override;
  void FindWorld();
  void Apply(const Values& values);

  Values mValues;
  WorldFinder mFinder{*this, [this] { FindWorld(); }};
  DynamicsWorld mWorld;
  Adaptor::HostedField mField;
};

}  // namespace DaliDynamics::Quick
