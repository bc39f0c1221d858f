#pragma once

#include <dali-dynamics/public-api/vector3.h>

#include <bit>
#include <cstdint>
#include <initializer_list>

namespace DaliDynamics::Internal {

/// A hash of the bits of a simulation's state. The result depends on the order in which values are added.
class StateHash {
 public:
  void Add(std::uint64_t bits) {
    mValue = (mValue ^ bits) * 0x9E3779B97F4A7C15;
    mValue ^= mValue >> 32U;
  }
  void Add(const Vector3& vector) {
    for (const float component : {vector.x, vector.y, vector.z}) {
      Add(std::bit_cast<std::uint32_t>(component + 0.0F));  // -0 counts as 0
    }
  }
  std::uint64_t Value() const { return mValue; }

 private:
  std::uint64_t mValue = 1;
};

}  // namespace DaliDynamics::Internal
