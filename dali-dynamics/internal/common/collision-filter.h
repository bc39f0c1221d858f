#pragma once

#include <compare>
#include <cstdint>

namespace DaliDynamics::Internal {

struct CollisionFilter {
  auto operator<=>(const CollisionFilter&) const = default;

  std::uint32_t group = 1;
  std::uint32_t mask = 0xFFFFFFFF;
  std::int32_t index = 0;
};

/// The only function that decides whether two filters let their owners collide. Bullet's filter callback applies it.
constexpr bool ShouldCollide(const CollisionFilter& a, const CollisionFilter& b) {
  if (a.index != 0 && a.index == b.index) {
    return a.index > 0;
  }
  const std::uint32_t p = a.group & b.mask;
  const std::uint32_t q = b.group & a.mask;
  return p != 0 && q != 0;
}

}  // namespace DaliDynamics::Internal
