#pragma once

#include <QQuickItem>
#include <functional>

namespace DaliDynamics::Quick {

/// Tells whether an item's place in the layout can be seen.
class Sight : public QObject {
  Q_OBJECT

 public:
  /// `onPooling` is called when a view puts the item aside or takes it back.
  Sight(const QQuickItem& item, const QQuickItem& world, std::function<void()> onPooling)
      : mItem(item), mWorld(world), mOnPooling(std::move(onPooling)) {}

  bool IsSeen();
  /// Whether a view has put it aside since the last call. It may have been given another row meanwhile.
  bool TakeRecycling() { return std::exchange(mRecycled, false); }

 private:
  void WatchPooling();
  Q_SLOT void OnPooled() {
    mPooled = mRecycled = true;
    mOnPooling();
  }
  Q_SLOT void OnReused() {
    mPooled = false;
    mOnPooling();
  }

  const QQuickItem& mItem;
  const QQuickItem& mWorld;
  std::function<void()> mOnPooling;
  bool mWatching = false;
  bool mPooled = false;
  bool mRecycled = false;
};

}  // namespace DaliDynamics::Quick
