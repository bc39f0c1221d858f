#pragma once

#include <QPainter>
#include <QQuickPaintedItem>
#include <limits>

#include "values.h"

namespace DaliDynamics::Quick {

/// Draws a world's debug lines over its items.
class DebugOverlay : public QQuickPaintedItem {
 public:
  explicit DebugOverlay(QQuickItem& world) {
    setParentItem(&world);
    setZ(std::numeric_limits<qreal>::max());
    setAntialiasing(true);
  }

  void SetLines(std::vector<DebugLine> lines) {
    mLines = std::move(lines);
    setSize(parentItem()->size());
    update();
  }

  void paint(QPainter* painter) override {
    for (const DebugLine& line : mLines) {
      painter->setPen(QPen(QColor::fromRgbF(line.color.r, line.color.g, line.color.b, line.color.a), 2));
      painter->drawLine(ToPoint(line.from), ToPoint(line.to));
    }
  }

 private:
  std::vector<DebugLine> mLines;
};

}  // namespace DaliDynamics::Quick
