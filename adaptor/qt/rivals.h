#pragma once

#include <QQuickItem>

// The other items that may want a gesture which began on a draggable body.
namespace DaliDynamics::Quick {

/// The grabber itself, or the item of a pointer handler.
const QQuickItem* FindItemOf(QObject* grabber);
/// Whether the item keeps the gesture by Qt's rule: it has the grab or can steal it, and has set keepMouseGrab or
/// keepTouchGrab.
bool KeepsGesture(const QQuickItem& item, const QObject* grabber);
/// Whether the item is a Flickable whose content all fits along the direction `way`, in window coordinates, so that a
/// drag would only stretch it.
bool IsShortList(const QQuickItem& item, const QPointF& way);
/// The item's own axis that is closest to the direction `way`, which is in window coordinates.
Qt::Orientation AxisOf(const QPointF& way, const QQuickItem& item);

}  // namespace DaliDynamics::Quick
