#pragma once

#include <atomic>
#include <cstdint>

namespace DaliDynamics::Internal {

/// A number above 0 that no other call gives. A program may hold two copies of the core, its own and the one in the Qt
/// adaptor, and pass handles between them. So each copy counts on from a hash of its own address.
inline std::uint64_t NextSerial() {
  static std::atomic<std::uint64_t> given = 0;
  return (reinterpret_cast<std::uintptr_t>(&given) * 0x9E3779B97F4A7C15U >> 16U) + ++given;
}

}  // namespace DaliDynamics::Internal
