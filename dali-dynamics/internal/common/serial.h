#pragma once

#include <atomic>
#include <cstdint>

namespace DaliDynamics::Internal {

/// Returns a unique number above 0. An application may hold two copies of the core library, its own and the one in the
/// Qt adaptor, and pass handles between them. So each copy starts counting from a hash of its counter's address.
inline std::uint64_t NextSerial() {
  static std::atomic<std::uint64_t> given = 0;
  return (reinterpret_cast<std::uintptr_t>(&given) * 0x9E3779B97F4A7C15U >> 16U) + ++given;
}

}  // namespace DaliDynamics::Internal
