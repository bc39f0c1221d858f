#pragma once

#include <dali-dynamics/internal/solver/contact-batch.h>

#include <cstring>

namespace DaliDynamics::Internal {

/// As many of a batch's lanes as one vector holds. `Simd` gives the type Wide, its WIDTH, Sqrt, Columns, which turns a
/// Float4 for each lane into four vectors, and Scatter, which writes three vectors into an array of Float4.
template <typename Simd>
class WideLanes {
 protected:
  using Wide = typename Simd::Wide;

  explicit WideLanes(std::size_t first) : mLane(first) {}

  Wide Load(const Lanes& lanes) const {
    Wide wide;
    std::memcpy(&wide, &lanes[mLane], sizeof(wide));
    return wide;
  }
  void Store(Lanes& lanes, const Wide& wide) const { std::memcpy(&lanes[mLane], &wide, sizeof(wide)); }
  static Wide Max(const Wide& a, const Wide& b) { return a > b ? a : b; }
  static Wide Min(const Wide& a, const Wide& b) { return a < b ? a : b; }
  static Wide Splat(float value) { return Wide{} + value; }
  static std::array<Wide, 3> Gather(const Float4* array, const std::uint32_t* slots) {
    const auto columns = Simd::Columns([=](std::size_t lane) { return array[slots[lane]]; });
    return {columns[0], columns[1], columns[2]};
  }

  std::size_t mLane;
};

}  // namespace DaliDynamics::Internal
