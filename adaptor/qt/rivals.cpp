#include "rivals.h"

#include <private/qquickflickable_p.h>
#include <private/qquickpointerhandler_p.h>

namespace DaliDynamics::Quick {

const QQuickItem* FindItemOf(QObject* grabber) {
  const auto* handler = qobject_cast<QQuickPointerHandler*>(grabber);
  return handler != nullptr ? handler->parentItem() : qobject_cast<QQuickItem*>(grabber);
}

bool KeepsGesture(const QQuickItem& item, const QObject* grabber) {
  return (&item == grabber || item.filtersChildMouseEvents()) && (item.keepMouseGrab() || item.keepTouchGrab());
}

bool IsShortList(const QQuickItem& item, const QPointF& way) {
  const auto* list = qobject_cast<const QQuickFlickable*>(&item);
  if (list == nullptr) {
    return false;
  }
  const qreal excess = AxisOf(way, item) == Qt::Horizontal
                           ? list->contentWidth() + list->leftMargin() + list->rightMargin() - list->width()
                           : list->contentHeight() + list->topMargin() + list->bottomMargin() - list->height();
  return excess < 1;
}

Qt::Orientation AxisOf(const QPointF& way, const QQuickItem& item) {
  const QPointF own = item.mapFromScene(way) - item.mapFromScene({});
  return std::abs(own.x()) >= std::abs(own.y()) ? Qt::Horizontal : Qt::Vertical;
}

}  // namespace DaliDynamics::Quick
