#pragma once

#include <dali-dynamics/internal/common/prefetch.h>

#include <cstdint>
#include <vector>

namespace DaliDynamics::Internal {

using ListSlot = std::uint32_t;
inline constexpr ListSlot NOT_LISTED = 0xFFFFFFFF;

/// An ordered list of pointers in which each item stores its own position (its slot) in the member SLOT. So adding,
/// removing and testing for membership take constant time, and keep the order.
template <typename T, ListSlot T::* SLOT>
class SlotList {
 public:
  static bool Contains(const T& item) { return item.*SLOT != NOT_LISTED; }
  std::size_t Count() const { return mCount; }
  bool Empty() const { return mCount == 0; }
  void Reserve(std::size_t count) {
    if (count > mItems.capacity()) {
      mItems.reserve(2 * count);
    }
  }

  void ReleaseScratch() {
    Sweep([](const T&) { return true; });
    mItems.shrink_to_fit();
  }

  void Add(T& item) {
    if (!Contains(item)) {
      if (!mSweeping && mItems.size() > 2 * mCount + 16) {
        Sweep([](const T&) { return true; });
      }
      item.*SLOT = static_cast<ListSlot>(mItems.size());
      mItems.push_back(&item);
      ++mCount;
    }
  }

  void Remove(T& item) {
    if (Contains(item)) {
      mItems[item.*SLOT] = nullptr;
      item.*SLOT = NOT_LISTED;
      --mCount;
    }
  }

  /// Visits every item, including those added meanwhile, and keeps the ones for which `keep` returns true. `keep` may
  /// add and remove items.
  template <typename Visitor>
  void Sweep(const Visitor& keep) {
    mSweeping = true;
    ListSlot kept = 0;
    for (ListSlot slot = 0; slot < mItems.size(); ++slot) {
      T* item = mItems[slot];
      if (slot + AHEAD < mItems.size()) {
        Prefetch<T, 128>(mItems[slot + AHEAD]);
      }
      if (item == nullptr) {
        continue;
      }
      const bool stays = keep(*item);
      if (mItems[slot] != item) {
        continue;
      }
      if (!stays) {
        Remove(*item);
      } else if (kept++ != slot) {
        mItems[slot] = nullptr;
        item->*SLOT = kept - 1;
        mItems[kept - 1] = item;
      }
    }
    mItems.resize(kept);
    mSweeping = false;
  }

  /// Takes each item off the list and then visits it, until none is left.
  template <typename Visitor>
  void Drain(const Visitor& visit) {
    Sweep([&](T& item) {
      Remove(item);
      visit(item);
      return false;
    });
  }

  /// `visit` must not add to the list.
  template <typename Visitor>
  void ForEach(const Visitor& visit) const {
    for (T* item : mItems) {
      if (item != nullptr) {
        visit(*item);
      }
    }
  }

 private:
  static constexpr ListSlot AHEAD = 8;

  std::vector<T*> mItems;  // null where one was removed
  std::size_t mCount = 0;
  bool mSweeping = false;
};

}  // namespace DaliDynamics::Internal
