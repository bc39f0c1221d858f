#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace DaliDynamics::Internal {

/// Finds things by their member `id`. It holds a pointer for each, where a std::unordered_map allocates 40 bytes.
template <typename T>
class IdTable {
 public:
  using Id = decltype(T::id);

  std::size_t Count() const { return mCount; }
  T* Find(Id id) const { return mSlots[SlotOf(id)]; }

  void Add(T& item) {
    if (++mCount * 4 > mSlots.size() * 3) {
      for (T* known : std::exchange(mSlots, std::vector<T*>(2 * mSlots.size()))) {
        if (known != nullptr) {
          mSlots[SlotOf(known->id)] = known;
        }
      }
    }
    mSlots[SlotOf(item.id)] = &item;
  }

  void Remove(const T& item) {
    std::size_t hole = HomeOf(item.id);
    while (mSlots[hole] != &item) {
      hole = Wrap(hole + 1);
    }
    mSlots[hole] = nullptr;
    --mCount;
    // Those that were pushed past the hole move up, so that no search ends early.
    for (std::size_t slot = Wrap(hole + 1); mSlots[slot] != nullptr; slot = Wrap(slot + 1)) {
      if (Wrap(slot - HomeOf(mSlots[slot]->id)) >= Wrap(slot - hole)) {
        std::swap(mSlots[std::exchange(hole, slot)], mSlots[slot]);
      }
    }
  }

  std::vector<T*> List() const {
    std::vector<T*> items = mSlots;
    std::erase(items, nullptr);
    return items;
  }

 private:
  std::size_t Wrap(std::size_t slot) const { return slot & (mSlots.size() - 1); }
  std::size_t HomeOf(Id id) const {
    return ((static_cast<std::uint64_t>(id) * 0x9E3779B97F4A7C15) >> 32U) * mSlots.size() >> 32U;
  }
  /// Where it is, or else where it would go.
  std::size_t SlotOf(Id id) const {
    std::size_t slot = HomeOf(id);
    while (mSlots[slot] != nullptr && mSlots[slot]->id != id) {
      slot = Wrap(slot + 1);
    }
    return slot;
  }

  std::vector<T*> mSlots = std::vector<T*>(16);
  std::size_t mCount = 0;
};

}  // namespace DaliDynamics::Internal
