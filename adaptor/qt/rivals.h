#pragma once

#include <QQuickItem>

// The other items that may want a gesture which began on a draggable body.
namespace DaliDynamics::Quick {

/// The grabber itself, or the item of a pointer handler.
const QQuickItem* FindItemOf(QObject* grabber);
/// By Qt's rule: it has the grab or can steal it, and has said that none may take it away.
bool KeepsGesture(const QQuickItem& item, const QObject* grabber);
/// Whether it is a Flickable that shows all of its content along that way in the window, and so would only stretch.
bool IsShortList(const QQuickItem& item, const QPointF& way);
/// The axis of the item's own that a way in the window runs more along.
Qt::Orientation AxisOf(const QPointF& way, const QQuickItem& item);

}  // namespace DaliDynamics::Quick
