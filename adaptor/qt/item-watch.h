#pragma once

#include <private/qquickitemchangelistener_p.h>

#include <map>
#include <memory>
#include <unordered_map>

#include "placement.h"

namespace DaliDynamics::Quick {

class ItemWatches;
class Link;

/// Notifies the links of an item and of its descendants when the item moves, fades or starts to clip. Those links share
/// one watch, so a change costs nothing for other links.
class ItemWatch : public QObject, public std::enable_shared_from_this<ItemWatch>, private QQuickItemChangeListener {
 public:
  ItemWatch(QQuickItem& item, ItemWatches& owner);
  ~ItemWatch() override;

  void Add(Link& link);
  void Remove(const Link& link);
  /// Qt sends no signal when an item's `transform` list changes.
  void CheckTransforms();

 private:
  void Notify();
  // One listener costs far less than a connection for each property.
  void itemGeometryChanged(QQuickItem* /*item*/, QQuickGeometryChange /*change*/, const QRectF& /*before*/) override {
    Notify();
  }
  void itemRotationChanged(QQuickItem* /*item*/) override { Notify(); }
  void itemOpacityChanged(QQuickItem* /*item*/) override { Notify(); }
  void itemVisibilityChanged(QQuickItem* /*item*/) override { Notify(); }
  void itemDestroyed(QQuickItem* /*item*/) override { mListening = false; }

  QQuickItem& mItem;
  ItemWatches& mOwner;
  std::map<std::uint64_t, Link*> mLinks;  // by their serial numbers
  Transforms mTransforms;                 // excludes a Displacement, whose link reports its changes
  std::unique_ptr<QObject> mTransformNotifier;
  bool mListening = true;

  friend class ItemWatches;
};

/// The ItemWatch objects of one World.
class ItemWatches {
 public:
  std::shared_ptr<ItemWatch> Watch(QQuickItem& item);
  /// Notifies the links of the item and of its descendants that the item has moved.
  void Notify(const QQuickItem& item) const;
  /// Checks the transforms of the items that the window is about to draw anew.
  void CheckDirtyItems(QQuickWindow& window) const;

 private:
  std::unordered_map<const QQuickItem*, ItemWatch*> mWatches;

  friend class ItemWatch;
};

}  // namespace DaliDynamics::Quick
