#include "world-finder.h"

#include "world.h"

namespace DaliDynamics::Quick {

World* WorldFinder::FindAbove(const QQuickItem* item) {
  mConnections = std::make_unique<QObject>();
  for (; item != nullptr; item = item->parentItem()) {
    QObject::connect(item, &QQuickItem::parentChanged, mConnections.get(), [this] { mOnReparented(); });
    // Unlike qobject_cast, it passes over one that is half destroyed.
    if (auto* world = dynamic_cast<World*>(item->parentItem())) {
      return world;
    }
  }
  return nullptr;
}

QQuickItem* FindDeclaringItem(const QObject& object) {
  auto* item = qobject_cast<QQuickItem*>(object.parent());
  QQuickItem* control = item != nullptr ? item->parentItem() : nullptr;
  // One that was written in QML has a context, and may have a Body of its own.
  const bool implicit = control != nullptr && control->inherits("QQuickPane") && qmlContext(item) == nullptr &&
                        control->property("contentItem").value<QQuickItem*>() == item;
  return implicit ? control : item;
}

}  // namespace DaliDynamics::Quick
