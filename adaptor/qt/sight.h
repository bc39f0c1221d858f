#pragma once

#include <QQuickItem>
#include <functional>

namespace DaliDynamics::Quick {

/// Tells whether an item's place in the layout can be seen.
class Sight : public QObject {
  Q_OBJECT

 public:
  /// `onPooling` is called when a view pools the item or reuses it.
  Sight(const QQuickItem& item, const QQuickItem& world, std::function<void()> onPooling)
      : mItem(item), mWorld(world), mOnPooling(std::move(onPooling)) {}

  bool IsSeen();
  /// Whether a view has pooled the item since the last call. The item may have been reused for another row meanwhile.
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
