#include "gif-palette.h"

#include <algorithm>

namespace DaliDynamics::Cairo {
namespace {

struct Candidate {
  std::uint32_t color = 0;
  std::uint64_t count = 0;
  std::uint64_t distance = 1U << 20U;  // to its nearest entry; at first, more than between any two colours
  std::uint8_t entry = 0;
};

std::uint8_t ChannelOf(std::uint32_t color, unsigned shift) { return static_cast<std::uint8_t>(color >> shift); }

std::uint64_t ColorDistance(std::uint32_t first, std::uint32_t second) {
  const auto square = [&](unsigned shift) {
    const std::int64_t difference = ChannelOf(first, shift) - ChannelOf(second, shift);
    return difference * difference;
  };
  return 3 * square(16) + 4 * square(8) + 2 * square(0);  // the eye is keenest for green
}

}  // namespace

// Each new entry is the colour that causes the most error so far.
GifPalette ChoosePalette(const Histogram& histogram, int size) {
  std::vector<Candidate> candidates;
  for (const auto& [color, count] : histogram) {
    candidates.push_back({color, count});
  }
  const auto smallerError = [](const Candidate& a, const Candidate& b) {
    return std::pair(a.count * a.distance, a.color) < std::pair(b.count * b.distance, b.color);
  };
  GifPalette palette;
  for (int entry = 0; entry < size; ++entry) {
    const Candidate worst = *std::max_element(candidates.begin(), candidates.end(), smallerError);
    if (worst.distance == 0) {
      break;
    }
    for (const unsigned shift : {16U, 8U, 0U}) {
      palette.channels.push_back(ChannelOf(worst.color, shift));
    }
    for (Candidate& candidate : candidates) {
      if (const std::uint64_t distance = ColorDistance(candidate.color, worst.color); distance < candidate.distance) {
        candidate.distance = distance;
        candidate.entry = static_cast<std::uint8_t>(entry);
      }
    }
  }
  for (const Candidate& candidate : candidates) {
    palette.nearest[candidate.color] = candidate.entry;
  }
  return palette;
}

}  // namespace DaliDynamics::Cairo
