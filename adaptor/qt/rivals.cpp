#include "rivals.h"

namespace DaliDynamics::Quick {
namespace {

bool CanScroll(const QQuickItem& flickable, Qt::Orientation axis) {
  const auto number = [&flickable](const char* name) { return flickable.property(name).toReal(); };
  // Flickable's numbers for its two directions are Qt's. With neither, it goes by the size.
  const int chosen = flickable.property("flickableDirection").toInt() & (Qt::Horizontal | Qt::Vertical).toInt();
  const qreal excess =
      axis == Qt::Horizontal
          ? number("contentWidth") + number("leftMargin") + number("rightMargin") - flickable.width()
          : number("contentHeight") + number("topMargin") + number("bottomMargin") - flickable.height();
  return flickable.property("interactive").toBool() && (chosen == 0 || (chosen & axis) != 0) && excess >= 1;
}

}  // namespace

Qt::Orientation AxisOf(const QPointF& way, const QQuickItem& item) {
  const QPointF own = item.mapFromScene(way) - item.mapFromScene({});
  return std::abs(own.x()) >= std::abs(own.y()) ? Qt::Horizontal : Qt::Vertical;
}

// Under a finger these claim the gesture only once it has moved, which is too late to ask.
bool UsesDrag(const QQuickItem& item, const QPointF& way) {
  const Qt::Orientation axis = AxisOf(way, item);
  if (item.inherits("QQuickFlickable")) {
    return CanScroll(item, axis);
  }
  if (item.inherits("QQuickSlider") || item.inherits("QQuickRangeSlider")) {
    return item.property("orientation").toInt() == axis;
  }
  return item.inherits("QQuickDial") || (item.inherits("QQuickSwitch") && axis == Qt::Horizontal);
}

}  // namespace DaliDynamics::Quick
