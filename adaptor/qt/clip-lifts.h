#pragma once

#include <QPointer>
#include <QQuickItem>
#include <map>
#include <memory>

namespace DaliDynamics::Quick {

/// Switches the clipping of items off while anything asks for that, so that rows can fall out of their list.
class ClipLifts {
 public:
  /// Switches it on again as it dies.
  class Lift {
   public:
    explicit Lift(QQuickItem& item) : mItem(&item) { item.setClip(false); }
    Lift(const Lift&) = delete;
    Lift& operator=(const Lift&) = delete;
    ~Lift() {
      if (mItem) {
        mItem->setClip(true);
      }
    }

   private:
    QPointer<QQuickItem> mItem;
  };

  /// Null if the item does not clip.
  std::shared_ptr<Lift> Ask(QQuickItem& item) {
    std::erase_if(mLifts, [](const auto& entry) { return entry.second.expired(); });
    if (IsLifted(item)) {
      return mLifts[&item].lock();
    }
    auto lift = item.clip() ? std::make_shared<Lift>(item) : nullptr;
    mLifts[&item] = lift;
    return lift;
  }

  bool IsLifted(const QQuickItem& item) const {
    const auto found = mLifts.find(&item);
    return found != mLifts.end() && !found->second.expired();
  }

 private:
  std::map<const QQuickItem*, std::weak_ptr<Lift>> mLifts;
};

}  // namespace DaliDynamics::Quick
