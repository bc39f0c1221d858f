#pragma once

#include <array>
#include <memory>
#include <vector>

namespace DaliDynamics::Internal {

/// Hands out objects that lie close together and never move. Those that come back are handed out again, as they are.
template <typename T>
class Pool {
 public:
  std::size_t CountInUse() const { return mChunks.size() * CHUNK - mFree.size(); }
  std::size_t Capacity() const { return mChunks.size() * CHUNK; }

  T& Take() {
    if (mFree.empty()) {
      auto& chunk = *mChunks.emplace_back(std::make_unique<std::array<T, CHUNK>>());
      if (mFree.capacity() < Capacity()) {
        mFree.reserve(Capacity() + Capacity() / 4);  // so that giving back allocates nothing
      }
      for (auto item = chunk.rbegin(); item != chunk.rend(); ++item) {
        mFree.push_back(&*item);
      }
    }
    T& item = *mFree.back();
    mFree.pop_back();
    return item;
  }
  void Give(T& item) { mFree.push_back(&item); }
  void ReleaseScratch() { mFree.shrink_to_fit(); }

 private:
  static constexpr std::size_t CHUNK = 32;

  std::vector<std::unique_ptr<std::array<T, CHUNK>>> mChunks;
  std::vector<T*> mFree;
};

}  // namespace DaliDynamics::Internal
