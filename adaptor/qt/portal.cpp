#include "portal.h"

#include <private/qquickitem_p.h>

#include "placement.h"

namespace DaliDynamics::Quick {
namespace {

// Overrides the paint order of the item's children. Given no order, Qt computes its own again.
void SetPaintOrder(QQuickItem& item, const std::optional<QList<QQuickItem*>>& order) {
  QQuickItemPrivate& own = *QQuickItemPrivate::get(&item);
  if (own.sortedChildItems != &own.childItems) {
    delete own.sortedChildItems;
  }
  own.sortedChildItems = order ? new QList(*order) : nullptr;
  own.dirty(QQuickItemPrivate::ChildrenStackingChanged);
}

// An item with a layer is drawn by siblings that Qt stacks just after it, and that positioners ignore.
bool MayDrawLayer(QQuickItem& item) {
  return QQuickItemPrivate::get(&item)->isTransparentForPositioner() &&
         item.flags().testFlag(QQuickItem::ItemHasContents);
}

}  // namespace

Portal::Portal(QQuickItem& source, QQuickItem& layer) : mSource(&source) {
  constexpr qreal TOP = 1e12;  // above any z in use
  int depth = 0;
  for (const QQuickItem* step = &source; step != &layer; step = step->parentItem()) {
    ++depth;
  }
  setZ(TOP + depth);
  setParentItem(&layer);
  mToLayer.appendToItem(this);
}

Portal::~Portal() { SetPaintOrder(*this, std::nullopt); }

void Portal::Add(QQuickItem& child) {
  mSource = child.parentItem();  // the previous source may have died, and its address been reused
  mLifted.insert(&child);
  mKeptCount = -1;
}

void Portal::Remove(QQuickItem& child) {
  mLifted.remove(&child);
  Forget(&child);
  if (mSource) {
    SetPaintOrder(*mSource, std::nullopt);
  }
}

void Portal::Forget(QObject* child) {
  if (QList<QQuickItem*>* order = QQuickItemPrivate::get(this)->sortedChildItems) {
    order->removeOne(child);
    QQuickItemPrivate::get(this)->dirty(QQuickItemPrivate::ChildrenStackingChanged);
  }
}

void Portal::RepairPaintOrder() {
  if (!mSource || IsEmpty()) {
    return;
  }
  const QQuickItemPrivate& source = *QQuickItemPrivate::get(mSource);
  if (source.sortedChildItems == nullptr || source.sortedChildItems->size() != mKeptCount ||
      source.childItems.size() != mChildCount) {
    SplitPaintOrder();
  }
}

void Portal::Synchronize() {
  RepairPaintOrder();
  if (mSource && parentItem() != nullptr && std::exchange(mMoved, false)) {
    qreal opacity = 1;
    for (const QQuickItem* step = mSource; step != parentItem() && step != nullptr; step = step->parentItem()) {
      opacity *= step->opacity();
    }
    setOpacity(opacity);
    mToLayer.Set(TransformBetween(*mSource, *parentItem()));
  }
}

void Portal::SplitPaintOrder() {
  SetPaintOrder(*mSource, std::nullopt);
  QList<QQuickItem*> kept;
  QList<QQuickItem*> lifted;
  bool lifts = false;
  for (QQuickItem* child : QQuickItemPrivate::get(mSource)->paintOrderChildItems()) {
    const bool follows = lifts && MayDrawLayer(*child);
    if (follows) {
      connect(child, &QObject::destroyed, this, &Portal::Forget, Qt::UniqueConnection);
    }
    lifts = follows || mLifted.contains(child);
    (lifts ? lifted : kept).append(child);
  }
  SetPaintOrder(*mSource, kept);
  SetPaintOrder(*this, lifted);
  mKeptCount = kept.size();
  mChildCount = kept.size() + lifted.size();
}

}  // namespace DaliDynamics::Quick
