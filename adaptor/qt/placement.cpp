#include "placement.h"

#include <QPointer>
#include <QtMath>
#include <cmath>

#include "displacement.h"

namespace DaliDynamics::Quick {
namespace {

// The item's `transform` list, which acts after its own scale and rotation.
QTransform ListedTransform(const QQuickItem& item, Displacements displacements) {
  QTransform transform;
  for (const QQuickTransform* listed : TransformsOf(item)) {
    if (displacements == Displacements::INCLUDED || qobject_cast<const Displacement*>(listed) == nullptr) {
      QMatrix4x4 matrix;
      listed->applyTo(&matrix);
      transform *= matrix.toTransform();
    }
  }
  return transform;
}

qreal DegreesOf(const QPointF& way) { return qRadiansToDegrees(std::atan2(way.y(), way.x())); }

}  // namespace

Transforms TransformsOf(const QQuickItem& item) {
  QQmlListProperty<QQuickTransform> list = const_cast<QQuickItem&>(item).transform();
  Transforms transforms;
  for (qsizetype index = 0; index < list.count(&list); ++index) {
    transforms.append(list.at(&list, index));
  }
  return transforms;
}

QTransform TransformToParent(const QQuickItem& item, Displacements displacements) {
  const QPointF origin = item.transformOriginPoint();
  QTransform own = QTransform::fromTranslate(origin.x(), origin.y());
  own.scale(item.scale(), item.scale()).rotate(item.rotation()).translate(-origin.x(), -origin.y());
  return own * ListedTransform(item, displacements) * QTransform::fromTranslate(item.x(), item.y());
}

QTransform TransformBetween(const QQuickItem& item, const QQuickItem& ancestor) {
  QTransform transform;
  const QQuickItem* step = &item;
  for (; step != &ancestor && step->parentItem() != nullptr; step = step->parentItem()) {
    transform *= TransformToParent(*step);
  }
  // An item in a popup is not a descendant of its World. Their only common ancestor is the root item.
  return step != &ancestor && step->isAncestorOf(&ancestor) ? transform * TransformBetween(ancestor, *step).inverted()
                                                            : transform;
}

Placement Placement::Of(const QPointF& center, const QTransform& transform) {
  const QPointF middle = transform.map(center);
  const QPointF alongX = transform.map(center + QPointF(0.5, 0)) - transform.map(center - QPointF(0.5, 0));
  const QPointF alongY = transform.map(center + QPointF(0, 0.5)) - transform.map(center - QPointF(0, 0.5));
  const qreal length = std::hypot(alongX.x(), alongX.y());
  const qreal area = alongX.x() * alongY.y() - alongX.y() * alongY.x();
  // Rounding must not make a disc an ellipse.
  const auto tidy = [](qreal scale) { return std::round(scale * 1e5) / 1e5; };
  return {middle, DegreesOf(alongX), {tidy(length), length > 0 ? tidy(area / length) : 0}};
}

Placement Placement::Of(const QQuickItem& item, const QQuickItem& ancestor) {
  const QTransform transform = TransformBetween(item, ancestor);
  // Summing the rotations and multiplying the scales is exact, and keeps the angle of an item whose scale is 0.
  Placement placement{transform.map(CenterOf(item))};
  for (const QQuickItem* step = &item; step != &ancestor; step = step->parentItem()) {
    if (step == nullptr || ListedTransform(*step, Displacements::INCLUDED).type() > QTransform::TxTranslate) {
      return Of(CenterOf(item), transform);
    }
    placement.degrees += step->rotation();
    placement.scale *= step->scale();
  }
  return placement;
}

void Placement::ApplyTo(QQuickItem& item, const QQuickItem& ancestor) const {
  const QPointer<QQuickItem> alive(&item);
  if (const Placement present = Of(item, ancestor); !HasAngleOf(present) && item.parentItem() != nullptr) {
    // The transforms that apply after the item's rotation may mirror or stretch the angle.
    const QTransform outer =
        ListedTransform(item, Displacements::INCLUDED) * TransformBetween(*item.parentItem(), ancestor);
    const QTransform back = QTransform(outer.m11(), outer.m12(), outer.m21(), outer.m22(), 0, 0).inverted();
    const auto inside = [&back](qreal angle) {
      return DegreesOf(back.map(QPointF(std::cos(qDegreesToRadians(angle)), std::sin(qDegreesToRadians(angle)))));
    };
    // Rotate the shorter way round, so that the item's rotation accumulates past 360° rather than wrapping.
    item.setRotation(item.rotation() + std::remainder(inside(degrees) - inside(present.degrees), 360));
  }
  if (alive && item.parentItem() != nullptr) {
    const QPointF goal = TransformBetween(*item.parentItem(), ancestor).inverted().map(center);
    item.setPosition(item.position() + goal - TransformToParent(item).map(CenterOf(item)));
  }
}

bool Placement::HasCenterOf(const Placement& other) const { return (center - other.center).manhattanLength() < 1e-5; }

bool Placement::HasAngleOf(const Placement& other) const {
  return std::abs(std::remainder(degrees - other.degrees, 360)) < SAME_ANGLE;
}

bool Placement::HasScaleOf(const Placement& other) const {
  return (scale - other.scale).manhattanLength() <= 1e-7 * scale.manhattanLength();
}

}  // namespace DaliDynamics::Quick
