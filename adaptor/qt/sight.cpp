#include "sight.h"

#include "placement.h"

namespace DaliDynamics::Quick {
namespace {

// A view draws only the delegates that are inside it, whether or not it clips.
bool IsView(const QQuickItem& item) { return item.inherits("QQuickItemView") || item.inherits("QQuickTableView"); }

}  // namespace

bool Sight::IsSeen() {
  if (!std::exchange(mWatching, true)) {
    WatchPooling();
  }
  if (!mItem.isVisible() || mPooled) {
    return false;
  }
  QRectF seen = QRectF(QPointF(), mItem.size());
  for (const QQuickItem* step = &mItem; step != &mWorld && step->parentItem() != nullptr; step = step->parentItem()) {
    const QQuickItem& parent = *step->parentItem();
    seen = TransformToParent(*step, Displacements::LEFT_OUT).mapRect(seen);
    if (&parent == &mWorld ? !parent.size().isEmpty() || parent.clip() : parent.clip() || IsView(parent)) {
      seen &= QRectF(QPointF(), parent.size());
      if (seen.isEmpty()) {
        return false;
      }
    }
  }
  return true;
}

// A delegate that is pooled for reuse keeps its last position, and only the view's attached object reports the pooling.
void Sight::WatchPooling() {
  for (const QQuickItem* step = &mItem; step != &mWorld && step->parentItem() != nullptr; step = step->parentItem()) {
    const QQuickItem* view = step->parentItem()->parentItem();
    if (view == nullptr || step->parentItem() == &mWorld || !IsView(*view)) {
      continue;
    }
    for (const QObject* child : step->children()) {
      if (child->inherits("QQuickItemViewAttached") || child->inherits("QQuickTableViewAttached")) {
        connect(child, SIGNAL(pooled()), this, SLOT(OnPooled()));
        connect(child, SIGNAL(reused()), this, SLOT(OnReused()));
      }
    }
  }
}

}  // namespace DaliDynamics::Quick
