#pragma once

#include <QQuickItem>
#include <functional>
#include <memory>

namespace DaliDynamics::Quick {

class World;

/// Finds the nearest World above an item, and says when to look again.
class WorldFinder {
 public:
  explicit WorldFinder(std::function<void()> onReparented) : mOnReparented(std::move(onReparented)) {}

  /// Null if there is none, or no item.
  World* FindAbove(const QQuickItem* item);

 private:
  std::function<void()> mOnReparented;
  std::unique_ptr<QObject> mConnections;
};

/// The item that an object was declared in. A Frame, GroupBox or Page hands its children to its content item, and this
/// looks past that.
QQuickItem* FindDeclaringItem(const QObject& object);

}  // namespace DaliDynamics::Quick
