#pragma once

#include <concepts>
#include <cstdint>

/// What the settings of bodies and of characters share. Not for programs to call.
namespace DaliDynamics::Detail {

/// Converts group bits to 32 bits. A `short`, DALi's type for groups, is not sign-extended.
template <typename Bits>
std::uint32_t Widen(Bits bits) {
  if constexpr (std::same_as<Bits, short>) {
    return static_cast<std::uint16_t>(bits);
  } else {
    return static_cast<std::uint32_t>(bits);
  }
}

/// Combines the groups into one mask.
template <typename Range>
std::uint32_t Unite(Range& groups) {
  std::uint32_t mask = 0;
  for (const auto group : groups) {
    mask |= Widen(group);
  }
  return mask;
}

}  // namespace DaliDynamics::Detail
