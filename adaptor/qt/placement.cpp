#include "placement.h"

#include <QPointer>
#include <cmath>

namespace DaliDynamics::Quick {
namespace {

QPointF CenterOf(const QQuickItem& item) { return {item.width() / 2, item.height() / 2}; }

// Step by step, since mapToItem() goes by way of the window and so fails where the ancestor has a scale of 0.
QTransform TransformBetween(const QQuickItem& item, const QQuickItem& ancestor) {
  QTransform transform;
  for (const QQuickItem* step = &item; step != &ancestor && step != nullptr; step = step->parentItem()) {
    const QPointF origin = step->transformOriginPoint();
    QTransform toParent = QTransform::fromTranslate(step->x() + origin.x(), step->y() + origin.y());
    transform *=
        toParent.scale(step->scale(), step->scale()).rotate(step->rotation()).translate(-origin.x(), -origin.y());
  }
  return transform;
}

}  // namespace

Placement Placement::Of(const QQuickItem& item, const QQuickItem& ancestor) {
  Placement placement{TransformBetween(item, ancestor).map(CenterOf(item))};
  for (const QQuickItem* step = &item; step != &ancestor && step != nullptr; step = step->parentItem()) {
    placement.degrees += step->rotation();
    placement.scale *= step->scale();
  }
  return placement;
}

void Placement::ApplyTo(QQuickItem& item, const QQuickItem& ancestor) const {
  const QPointer<QQuickItem> alive(&item);
  if (const Placement present = Of(item, ancestor); !HasAngleOf(present)) {
    // By the shorter way, so that the rotation counts whole turns.
    item.setRotation(item.rotation() + std::remainder(degrees - present.degrees, 360));
  }
  if (alive && item.parentItem() != nullptr) {
    const QQuickItem& parent = *item.parentItem();
    const QPointF goal = TransformBetween(parent, ancestor).inverted().map(center);
    item.setPosition(item.position() + goal - TransformBetween(item, parent).map(CenterOf(item)));
  }
}

bool Placement::HasCenterOf(const Placement& other) const { return (center - other.center).manhattanLength() < 1e-5; }

bool Placement::HasAngleOf(const Placement& other) const {
  return std::abs(std::remainder(degrees - other.degrees, 360)) < 1e-4;
}

}  // namespace DaliDynamics::Quick
