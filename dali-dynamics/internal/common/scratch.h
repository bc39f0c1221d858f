#pragma once

#include <cstddef>
#include <vector>

namespace DaliDynamics::Internal {

/// Buffers for up to this many things are kept for good, so that an ordinary scene never allocates them twice.
inline constexpr std::size_t ALWAYS_KEPT = 512;

/// Whether room for `most` things should be given back, now that only `needed` are left.
inline bool IsWorthReleasing(std::size_t most, std::size_t needed) { return most > ALWAYS_KEPT && needed < most / 8; }

/// Empties vectors and frees their memory.
template <typename... Items>
void Release(std::vector<Items>&... vectors) {
  (std::vector<Items>().swap(vectors), ...);
}

}  // namespace DaliDynamics::Internal
