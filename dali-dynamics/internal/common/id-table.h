#pragma once

#include <dali-dynamics/internal/common/prefetch.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace DaliDynamics::Internal {

/// Finds things by their member `id`. It holds a pointer and a hash for each, where a std::unordered_map allocates 40
/// bytes. With the hashes at hand, no thing but the wanted one is looked at.
template <typename T>
class IdTable {
 public:
  using Id = decltype(T::id);

  std::size_t Count() const { return mCount; }

  T* Find(Id id) const {
    const std::uint32_t hash = HashOf(id);
    for (std::size_t slot = HomeOf(hash); mHashes[slot] != EMPTY; slot = Wrap(slot + 1)) {
      if (mHashes[slot] == hash && mItems[slot]->id == id) {
        return mItems[slot];
      }
    }
    return nullptr;
  }

  /// Asks for what Find() or Remove() will read.
  void Prefetch(Id id) const {
    Internal::Prefetch(&mHashes[HomeOf(HashOf(id))]);
    Internal::Prefetch(&mItems[HomeOf(HashOf(id))]);
  }

  void Add(T& item) {
    if (++mCount * 4 > mItems.size() * 3) {
      const std::vector<T*> items = std::exchange(mItems, std::vector<T*>(2 * mItems.size()));
      const std::vector<std::uint32_t> hashes = std::exchange(mHashes, std::vector<std::uint32_t>(mItems.size()));
      for (std::size_t slot = 0; slot < items.size(); ++slot) {
        if (hashes[slot] != EMPTY) {
          Insert(hashes[slot], items[slot]);
        }
      }
    }
    Insert(HashOf(item.id), &item);
  }

  void Remove(const T& item) {
    std::size_t hole = HomeOf(HashOf(item.id));
    while (mItems[hole] != &item) {
      hole = Wrap(hole + 1);
    }
    // Those that were pushed past the hole move up, so that no search ends early.
    for (std::size_t slot = Wrap(hole + 1); mHashes[slot] != EMPTY; slot = Wrap(slot + 1)) {
      if (Wrap(slot - HomeOf(mHashes[slot])) >= Wrap(slot - hole)) {
        mHashes[hole] = mHashes[slot];
        mItems[std::exchange(hole, slot)] = mItems[slot];
      }
    }
    mHashes[hole] = EMPTY;
    mItems[hole] = nullptr;
    --mCount;
  }

  std::vector<T*> List() const {
    std::vector<T*> items = mItems;
    std::erase(items, nullptr);
    return items;
  }

 private:
  static constexpr std::uint32_t EMPTY = 0;

  static std::uint32_t HashOf(Id id) {
    return static_cast<std::uint32_t>((static_cast<std::uint64_t>(id) * 0x9E3779B97F4A7C15) >> 32U) | 1U;
  }
  std::size_t Wrap(std::size_t slot) const { return slot & (mItems.size() - 1); }
  std::size_t HomeOf(std::uint32_t hash) const { return std::uint64_t{hash} * mItems.size() >> 32U; }

  void Insert(std::uint32_t hash, T* item) {
    std::size_t slot = HomeOf(hash);
    while (mHashes[slot] != EMPTY) {
      slot = Wrap(slot + 1);
    }
    mHashes[slot] = hash;
    mItems[slot] = item;
  }

  std::vector<T*> mItems = std::vector<T*>(16);
  std::vector<std::uint32_t> mHashes = std::vector<std::uint32_t>(16);
  std::size_t mCount = 0;
};

}  // namespace DaliDynamics::Internal
