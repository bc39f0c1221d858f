#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace DaliDynamics::Internal {

/// A set of small numbers. Adding, removing and asking each cost one step.
template <typename Index>
class IndexSet {
 public:
  bool Empty() const { return mItems.empty(); }
  bool Contains(Index item) const {
    return !Empty() && Number(item) < mPlaces.size() && mPlaces[Number(item)] != ABSENT;
  }
  /// In no useful order.
  std::span<const Index> Items() const { return mItems; }

  /// Among its items.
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

  /// Empties it into a list.
  void MoveInto(std::vector<Index>& list) {
    list.assign(mItems.begin(), mItems.end());
    for (const Index item : mItems) {
      mPlaces[Number(item)] = ABSENT;
    }
    mItems.clear();
  }

  /// Makes room for every number below that.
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
