#pragma once

#include <bit>
#include <cstddef>
#include <vector>

namespace DaliDynamics::Internal {

/// Buffers for up to this many items are never freed, so that an ordinary scene does not allocate them twice.
inline constexpr std::size_t ALWAYS_KEPT = 512;

/// Whether a buffer with capacity for `most` items should be freed when only `needed` are in use.
inline bool IsWorthReleasing(std::size_t most, std::size_t needed) { return most > ALWAYS_KEPT && needed < most / 8; }

/// Appends a default item. A full array of large items grows by an eighth, where a vector would double.
template <typename T>
T& AppendSparingly(std::vector<T>& items) {
  if (items.size() == items.capacity()) {
    items.reserve(items.size() + items.size() / 8 + 16);
  }
  return items.emplace_back();
}

/// Frees the spare capacity of an array that has lost most of its items.
template <typename T>
void ShrinkSparingly(std::vector<T>& items) {
  if (items.size() < items.capacity() / 2) {
    items.shrink_to_fit();
  }
}

/// Empties a list and reserves capacity for `most` items, so that a later frame that fills it allocates nothing.
template <typename T>
void ClearWithRoom(std::vector<T>& items, std::size_t most) {
  items.clear();
  items.reserve(std::bit_ceil(most));
}

/// Empties vectors, and keeps their memory.
template <typename... Items>
void Clear(std::vector<Items>&... vectors) {
  (vectors.clear(), ...);
}

/// Empties vectors and frees their memory.
template <typename... Items>
void Release(std::vector<Items>&... vectors) {
  (std::vector<Items>().swap(vectors), ...);
}

}  // namespace DaliDynamics::Internal
