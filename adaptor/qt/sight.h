#pragma once

#include "clip-lifts.h"

namespace DaliDynamics::Quick {

/// Tells whether an item's place in the layout can be seen.
class Sight : public QObject {
  Q_OBJECT

 public:
  enum class State : std::uint8_t {
    IN,
    OUT,
    UNCOVERED  // it would be out, but a clip is lifted
  };

  Sight(const QQuickItem& item, const QQuickItem& world) : mItem(item), mWorld(world) {}

  State Find(const ClipLifts& lifts);
  /// Whether a view has put it aside since the last call. It may have been given another row meanwhile.
  bool TakeRecycling() { return std::exchange(mRecycled, false); }

 private:
  void WatchPooling();
  Q_SLOT void OnPooled() { mPooled = mRecycled = true; }
  Q_SLOT void OnReused() { mPooled = false; }

  const QQuickItem& mItem;
  const QQuickItem& mWorld;
  bool mWatching = false;
  bool mPooled = false;
  bool mRecycled = false;
};

}  // namespace DaliDynamics::Quick
