#pragma once

#include <QPointer>
#include <QQuickItem>

#include "core.h"

namespace DaliDynamics::Quick {

class World;

/// One collision, as `item` sees it. The items become null once they are destroyed; the names stay.
struct Hit {
  Q_GADGET
  QML_VALUE_TYPE(collision)
  Q_PROPERTY(QQuickItem* item READ GetItem CONSTANT)
  Q_PROPERTY(QQuickItem* other READ GetOther CONSTANT)
  Q_PROPERTY(QString name MEMBER name CONSTANT)
  Q_PROPERTY(QString otherName MEMBER otherName CONSTANT)
  Q_PROPERTY(qreal impactForce MEMBER impactForce CONSTANT)
  Q_PROPERTY(qreal impulse MEMBER impulse CONSTANT)
  Q_PROPERTY(qreal impactSpeed MEMBER impactSpeed CONSTANT)
  Q_PROPERTY(QPointF point MEMBER point CONSTANT)
  Q_PROPERTY(QPointF normal MEMBER normal CONSTANT)
  Q_PROPERTY(bool sensor MEMBER sensor CONSTANT)

 public:
  /// The collision as actor A sees it. The boundary walls are reported as the item `world`.
  static Hit Of(const DynamicsCollision& collision, World& world);
  /// The same collision, as the other item sees it.
  Hit Reversed() const;

  QQuickItem* GetItem() const { return item; }
  QQuickItem* GetOther() const { return other; }

  QPointer<QQuickItem> item;
  QPointer<QQuickItem> other;
  QString name;
  QString otherName;
  qreal impactForce = 0;
  qreal impulse = 0;
  qreal impactSpeed = 0;
  QPointF point;
  QPointF normal;
  bool sensor = false;
};

}  // namespace DaliDynamics::Quick
