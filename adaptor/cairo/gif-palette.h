#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace DaliDynamics::Cairo {

/// How often each 0xRRGGBB occurs.
using Histogram = std::unordered_map<std::uint32_t, std::uint64_t>;

struct GifPalette {
  std::vector<std::uint8_t> channels;                       // red, green and blue of each entry
  std::unordered_map<std::uint32_t, std::uint8_t> nearest;  // the entry for each colour of the histogram
};

/// Picks colours that really occur, so that flat areas stay exact and need no dithering.
GifPalette ChoosePalette(const Histogram& histogram, int size);

}  // namespace DaliDynamics::Cairo
