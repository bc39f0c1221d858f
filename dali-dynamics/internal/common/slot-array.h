#pragma once

#include <dali-dynamics/internal/common/scratch.h>

namespace DaliDynamics::Internal {

/// An array whose items keep their index, which is of an enum type. The index of a removed one is given out again.
template <typename T, typename Index>
class SlotArray {
 public:
  T& operator[](Index index) { return mItems[static_cast<std::size_t>(index)]; }
  const T& operator[](Index index) const { return mItems[static_cast<std::size_t>(index)]; }
  std::size_t Count() const { return mItems.size() - mFree.size(); }
  /// Above every index that was given out.
  std::size_t Extent() const { return mItems.size(); }

  /// The new item has its default value.
  Index Add() {
    if (mFree.empty()) {
      AppendSparingly(mItems);
      return static_cast<Index>(mItems.size() - 1);
    }
    const Index index = mFree.back();
    mFree.pop_back();
    return index;
  }

  void Remove(Index index) {
    (*this)[index] = T();
    mFree.push_back(index);
  }

 private:
  std::vector<T> mItems;
  std::vector<Index> mFree;
};

}  // namespace DaliDynamics::Internal
