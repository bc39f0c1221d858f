#include <dali-dynamics/internal/behaviors/noise.h>

#include <array>

namespace DaliDynamics::Internal {
namespace {

std::uint64_t Scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 31U)) * 0x9E3779B97F4A7C15U + 1;
  bits = (bits ^ (bits >> 29U)) * 0xBF58476D1CE4E5B9U;
  return bits ^ (bits >> 32U);
}

}  // namespace

// Value noise: random values at the corners of a grid, blended with smoothstep.
float GetNoise(double x, double y, double time, std::uint32_t pattern) {
  constexpr double PERIOD = 1e9;  // keeps the cell numbers within the range of an integer
  const std::array point{std::fmod(x, PERIOD), std::fmod(y, PERIOD), std::fmod(time, PERIOD)};
  double sum = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    std::uint64_t bits = pattern;
    double weight = 1;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const unsigned far = (corner >> axis) & 1U;
      const double cell = std::floor(point[axis]);
      const double along = point[axis] - cell;
      const double eased = along * along * (3 - 2 * along);
      weight *= far != 0 ? eased : 1 - eased;
      bits = Scramble(Scramble(bits) + static_cast<std::uint64_t>(static_cast<std::int64_t>(cell)) + far);
    }
    sum += weight * (static_cast<double>(bits >> 40U) / (1U << 23U) - 1);
  }
  return static_cast<float>(sum);
}

}  // namespace DaliDynamics::Internal
