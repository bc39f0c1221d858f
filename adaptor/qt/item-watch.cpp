#include "item-watch.h"

#include <private/qquickitem_p.h>
#include <private/qquickwindow_p.h>

#include "displacement.h"
#include "link.h"
#include "notifier.h"

namespace DaliDynamics::Quick {
namespace {

constexpr auto HEARD_CHANGES = QQuickItemPrivate::Geometry | QQuickItemPrivate::Rotation | QQuickItemPrivate::Opacity |
                               QQuickItemPrivate::Visibility | QQuickItemPrivate::Destroyed;

Transforms ListOwnTransforms(const QQuickItem& item) {
  Transforms transforms = TransformsOf(item);
  transforms.removeIf([](const QQuickTransform* each) { return qobject_cast<const Displacement*>(each) != nullptr; });
  return transforms;
}

}  // namespace

ItemWatch::ItemWatch(QQuickItem& item, ItemWatches& owner) : mItem(item), mOwner(owner) {
  QQuickItemPrivate::get(&item)->addItemChangeListener(this, HEARD_CHANGES);
  connect(&item, &QQuickItem::scaleChanged, this, &ItemWatch::Notify);
  connect(&item, &QQuickItem::transformOriginChanged, this, &ItemWatch::Notify);
  connect(&item, &QQuickItem::clipChanged, this, &ItemWatch::Notify);
  mOwner.mWatches[&item] = this;
  CheckTransforms();
}

ItemWatch::~ItemWatch() {
  mOwner.mWatches.erase(&mItem);
  if (mListening) {
    QQuickItemPrivate::get(&mItem)->removeItemChangeListener(this, HEARD_CHANGES);
  }
}

void ItemWatch::Add(Link& link) { mLinks[link.GetSerial()] = &link; }

void ItemWatch::Remove(const Link& link) { mLinks.erase(link.GetSerial()); }

// A link may run handlers, which may destroy any link, and this watch dies with its last link.
void ItemWatch::Notify() {
  const std::shared_ptr<ItemWatch> alive = weak_from_this().lock();
  for (auto next = mLinks.begin(); next != mLinks.end();) {
    const auto [serial, link] = *next;
    link->OnMoved(mItem);
    next = mLinks.upper_bound(serial);
  }
}

void ItemWatch::CheckTransforms() {
  if (Transforms present = ListOwnTransforms(mItem); present != mTransforms) {
    auto notifier = std::make_unique<Notifier>([this] { Notify(); });
    for (const QQuickTransform* transform : present) {
      notifier->WatchAll(*transform);
    }
    mTransformNotifier = std::move(notifier);
    mTransforms = std::move(present);
    Notify();
  }
}

std::shared_ptr<ItemWatch> ItemWatches::Watch(QQuickItem& item) {
  const auto found = mWatches.find(&item);
  return found != mWatches.end() ? found->second->shared_from_this() : std::make_shared<ItemWatch>(item, *this);
}

void ItemWatches::Notify(const QQuickItem& item) const {
  if (const auto found = mWatches.find(&item); found != mWatches.end()) {
    found->second->Notify();
  }
}

void ItemWatches::CheckDirtyItems(QQuickWindow& window) const {
  std::vector<std::weak_ptr<ItemWatch>> changed;
  for (QQuickItem* item = QQuickWindowPrivate::get(&window)->dirtyItemList; item != nullptr;) {
    const QQuickItemPrivate& own = *QQuickItemPrivate::get(item);
    const auto found = (own.dirtyAttributes & QQuickItemPrivate::Transform) != 0 ? mWatches.find(item) : mWatches.end();
    if (found != mWatches.end() && ListOwnTransforms(*item) != found->second->mTransforms) {
      changed.push_back(found->second->weak_from_this());
    }
    item = own.nextDirtyItem;
  }
  for (const std::weak_ptr<ItemWatch>& each : changed) {
    if (const std::shared_ptr<ItemWatch> watch = each.lock()) {
      watch->CheckTransforms();
    }
  }
}

}  // namespace DaliDynamics::Quick
