#pragma once

#include <QQuickItem>
#include <vector>

namespace DaliDynamics::Quick {

/// Sorts as Qt paints: by z and then by order among siblings, level by level. A child of negative z lies below its
/// parent.
using Stacking = std::vector<std::pair<qreal, qsizetype>>;

inline Stacking StackingOf(const QQuickItem* item, const QQuickItem& ancestor) {
  Stacking levels{{0, -1}};
  for (; item != &ancestor; item = item->parentItem()) {
    levels.emplace_back(item->z(), item->parentItem()->childItems().indexOf(item));
  }
  return {levels.rbegin(), levels.rend()};
}

}  // namespace DaliDynamics::Quick
