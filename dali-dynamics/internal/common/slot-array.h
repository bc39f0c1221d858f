#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace DaliDynamics::Internal {

/// An array whose items keep their index, which is of an enum type, and their address. The index of a removed item is
/// given out again. It grows by blocks, so that no frame has to copy it.
template <typename T, typename Index>
class SlotArray {
 public:
  T& operator[](Index index) { return At(static_cast<std::size_t>(index)); }
  const T& operator[](Index index) const { return At(static_cast<std::size_t>(index)); }

  std::size_t Count() const { return mExtent - mFree.size(); }

  /// One more than the highest index that was ever given out.
  std::size_t Extent() const { return mExtent; }

  /// The new item has its default value.
  Index Add() {
    if (!mFree.empty()) {
      const Index index = mFree.back();
      mFree.pop_back();
      return index;
    }
    if (mExtent % BLOCK == 0) {
      mBlocks.push_back(std::make_unique<Block>());
    }
    return static_cast<Index>(mExtent++);
  }

  void Remove(Index index) {
    std::destroy_at(&(*this)[index]);
    std::construct_at(&(*this)[index]);
    mFree.push_back(index);
  }

  /// Frees the blocks if the array holds no items.
  void ReleaseIfEmpty() {
    if (Count() == 0) {
      *this = SlotArray();
    }
  }

 private:
  static constexpr std::size_t BLOCK = 64;
  using Block = std::array<T, BLOCK>;

  T& At(std::size_t number) const { return (*mBlocks[number / BLOCK])[number % BLOCK]; }

  std::vector<std::unique_ptr<Block>> mBlocks;
  std::vector<Index> mFree;
  std::size_t mExtent = 0;
};

}  // namespace DaliDynamics::Internal
