#pragma once

#include <QQuickItem>
#include <QVarLengthArray>
#include <functional>

namespace DaliDynamics::Quick {

class World;

/// Finds the nearest World above an item, and says when to look again.
class WorldFinder {
 public:
  /// `onReparented` is not called once `context` has died.
  WorldFinder(const QObject& context, std::function<void()> onReparented)
      : mContext(context), mOnReparented(std::move(onReparented)) {}

  /// Null if there is none, or no item. An open popup counts as inside the item that it belongs to.
  World* FindAbove(const QQuickItem* item);

 private:
  const QObject& mContext;
  std::function<void()> mOnReparented;
  QVarLengthArray<QMetaObject::Connection, 2> mConnections;
};

/// Whether it is the item that shows a Popup, in the window's overlay.
bool IsPopupItem(const QQuickItem& item);

/// The item that an object was declared in. A control or a popup hands its children on to its content, so this also
/// needs `firstParent`, the parent that the object was created with.
QQuickItem* FindDeclaringItem(const QObject& object, QObject* firstParent = nullptr);

}  // namespace DaliDynamics::Quick
