#pragma once

#include <cstddef>

namespace DaliDynamics::Internal {

/// Asks for all of an object at once, where its cache lines would otherwise be missed one after the other.
template <typename T>
void Prefetch(const T* object) {
  constexpr std::size_t LINE = 64;
  if (object != nullptr) {
    for (std::size_t offset = 0; offset < sizeof(T); offset += LINE) {
      __builtin_prefetch(reinterpret_cast<const char*>(object) + offset);
    }
    __builtin_prefetch(reinterpret_cast<const char*>(object) + sizeof(T) - 1);
  }
}

}  // namespace DaliDynamics::Internal
