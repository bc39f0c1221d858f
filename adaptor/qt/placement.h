#pragma once

#include <QQuickItem>

namespace DaliDynamics::Quick {

/// Where an item lies in one of its ancestors.
struct Placement {
  static Placement Of(const QQuickItem& item, const QQuickItem& ancestor);
  /// Turns and moves the item to here, whatever its transform origin. Leaves its scale.
  void ApplyTo(QQuickItem& item, const QQuickItem& ancestor) const;
  /// Whether they differ by no more than the rounding of a trip through Qt's transforms.
  bool HasCenterOf(const Placement& other) const;
  bool HasAngleOf(const Placement& other) const;

  QPointF center;
  qreal degrees = 0;
  qreal scale = 1;
};

}  // namespace DaliDynamics::Quick
