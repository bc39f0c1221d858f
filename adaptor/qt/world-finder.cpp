#include "world-finder.h"

#include "world.h"

namespace DaliDynamics::Quick {
namespace {

// The item in which a popup is declared, or else the one that it is placed in.
QQuickItem* FindOpener(const QQuickItem& popupItem) {
  const QObject& popup = *popupItem.parent();
  auto* declaring = qobject_cast<QQuickItem*>(popup.parent());
  return declaring != nullptr ? declaring : popup.property("parent").value<QQuickItem*>();
}

}  // namespace

bool IsPopupItem(const QQuickItem& item) { return item.inherits("QQuickPopupItem"); }

World* WorldFinder::FindAbove(const QQuickItem* item) {
  for (const QMetaObject::Connection& connection : std::exchange(mConnections, {})) {
    QObject::disconnect(connection);
  }
  while (item != nullptr) {
    mConnections.append(QObject::connect(item, &QQuickItem::parentChanged, &mContext, [this] { mOnReparented(); }));
    // Unlike qobject_cast, dynamic_cast skips a World that is partly destroyed.
    if (auto* world = dynamic_cast<World*>(item->parentItem())) {
      return world;
    }
    if (item->parentItem() == nullptr || !IsPopupItem(*item)) {
      item = item->parentItem();
    } else if (auto* world = dynamic_cast<World*>(FindOpener(*item))) {
      return world;
    } else {
      item = FindOpener(*item);
    }
  }
  return nullptr;
}

QQuickItem* FindDeclaringItem(const QObject& object, QObject* firstParent) {
  if (firstParent != nullptr && firstParent->inherits("QQuickControl")) {
    return qobject_cast<QQuickItem*>(firstParent);
  }
  if (firstParent != nullptr && firstParent->inherits("QQuickPopup")) {
    const auto* content = firstParent->property("contentItem").value<QQuickItem*>();
    return content != nullptr ? content->parentItem() : nullptr;
  }
  return qobject_cast<QQuickItem*>(object.parent());
}

}  // namespace DaliDynamics::Quick
