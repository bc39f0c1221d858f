#pragma once

#include <QQuickItem>

namespace DaliDynamics::Quick {

/// Whether an item has a use of its own for a drag that sets out that way, in the window: a list that can scroll so, or
/// a slider that lies so.
bool UsesDrag(const QQuickItem& item, const QPointF& way);
/// The axis of the item's own that a way in the window runs more along.
Qt::Orientation AxisOf(const QPointF& way, const QQuickItem& item);

}  // namespace DaliDynamics::Quick
