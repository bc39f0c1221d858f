#include "sight.h"

#include "placement.h"

namespace DaliDynamics::Quick {
namespace {

// It draws only the delegates that are inside it, whether or not it clips.
bool IsView(const QQuickItem& item) { return item.inherits("QQuickItemView") || item.inherits("QQuickTableView"); }

}  // namespace

Sight::State Sight::Find(const ClipLifts& lifts) {
  if (!std::exchange(mWatching, true)) {
    WatchPooling();
  }
  if (!mItem.isVisible() || mPooled) {
    return State::OUT;
  }
  QRectF seen = QRectF(QPointF(), mItem.size());
  for (const QQuickItem* step = &mItem; step != &mWorld; step = step->parentItem()) {
    const QQuickItem& parent = *step->parentItem();
    seen = TransformToParent(*step, Displacements::LEFT_OUT).mapRect(seen);
    const bool uncovers = lifts.IsLifted(parent) && !IsView(parent);
    if (uncovers || parent.clip() || IsView(parent) || (&parent == &mWorld && !parent.size().isEmpty())) {
      seen &= QRectF(QPointF(), parent.size());
      if (seen.isEmpty()) {
        return uncovers ? State::UNCOVERED : State::OUT;
      }
    }
  }
  return State::IN;
}

// A delegate that waits for reuse keeps its last place, and only the view's attached object tells of it.
void Sight::WatchPooling() {
  for (const QQuickItem* step = &mItem; step != &mWorld; step = step->parentItem()) {
    const QQuickItem* view = step->parentItem()->parentItem();
    if (view == nullptr || !IsView(*view)) {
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
