#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace DaliDynamics::Internal {

/// A set of small integers. Adding, removing and looking up take constant time.
template <typename Index>
class IndexSet {
 public:
  bool Empty() const { return mItems.empty(); }
  bool Contains(Index item) const {
    return !Empty() && Number(item) < mPlaces.size() && mPlaces[Number(item)] != ABSENT;
  }
  /// In no useful order.
  std::span<const Index> Items() const { return mItems; }

  /// The item's position in Items().
  std::size_t PlaceOf(Index item) const { return mPlaces[Number(item)]; }

  void Add(Index item) {
    if (Contains(item)) {
      return;
    }
    if (Number(item) >= mPlaces.size()) {
      mPlaces.resize(Number(item) + 1, ABSENT);
    }
    mPlaces[Number(item)] = static_cast<std::uint32_t>(mItems.size());
    mItems.push_back(item);
  }

  void Remove(Index item) {
    if (Contains(item)) {
      const std::uint32_t place = mPlaces[Number(item)];
      mPlaces[Number(mItems[place] = mItems.back())] = place;
      mPlaces[Number(item)] = ABSENT;
      mItems.pop_back();
    }
  }

  void Set(Index item, bool member) {
    if (member) {
      Add(item);
    } else {
      Remove(item);
    }
  }

  /// Replaces the contents of `list` with the items, and empties the set.
  void MoveInto(std::vector<Index>& list) {
    list.assign(mItems.begin(), mItems.end());
    for (const Index item : mItems) {
      mPlaces[Number(item)] = ABSENT;
    }
    mItems.clear();
  }

  /// Reserves memory for every index below `extent`.
  void Reserve(std::size_t extent) {
    mItems.reserve(extent);
    mPlaces.reserve(extent);
  }
  void ReleaseScratch() { mItems.shrink_to_fit(); }

 private:
  static constexpr std::uint32_t ABSENT = 0xFFFFFFFF;
  static std::size_t Number(Index item) { return static_cast<std::size_t>(item); }

  std::vector<Index> mItems;
  std::vector<std::uint32_t> mPlaces;
};

}  // namespace DaliDynamics::Internal
