#pragma once

#include <algorithm>
#include <cstddef>

namespace DaliDynamics::Internal {

/// How many items ahead a loop prefetches.
inline constexpr std::size_t PREFETCH_AHEAD = 12;

/// Prefetches all the cache lines of an object, or of its first BYTES bytes, so that their misses overlap.
template <typename T, std::size_t BYTES = sizeof(T)>
void Prefetch(const T* object) {
  constexpr std::size_t LINE = 64;
  if (object != nullptr) {
    for (std::size_t offset = 0; offset < std::min(BYTES, sizeof(T)); offset += LINE) {
      __builtin_prefetch(reinterpret_cast<const char*>(object) + offset);
    }
    __builtin_prefetch(reinterpret_cast<const char*>(object) + std::min(BYTES, sizeof(T)) - 1);
    asm volatile("");  // or GCC drops a function that only prefetches, as having no effect
  }
}

}  // namespace DaliDynamics::Internal
