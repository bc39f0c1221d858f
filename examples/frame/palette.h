#pragma once

#include <dali-dynamics/public-api/vector4.h>

#include <array>
#include <cstddef>

/// The colours that the examples share.
namespace Examples::Palette {

using DaliDynamics::Vector4;

constexpr Vector4 FromHex(unsigned rgb) {
  const auto channel = [rgb](unsigned shift) { return static_cast<float>((rgb >> shift) & 0xFFU) / 255; };
  return {channel(16), channel(8), channel(0), 1};
}

constexpr Vector4 Faded(const Vector4& color, float opacity) { return {color.r, color.g, color.b, opacity}; }

inline constexpr Vector4 BACKGROUND = FromHex(0x1B2033);
inline constexpr Vector4 SURFACE = FromHex(0x2A3150);  // panels
inline constexpr Vector4 SOLID = FromHex(0x4A5580);    // floors and walls
inline constexpr Vector4 MUTED = FromHex(0x919BC4);    // captions
inline constexpr Vector4 PAPER = FromHex(0xF4F1EA);    // text and cards

inline constexpr Vector4 CORAL = FromHex(0xFF7A70);
inline constexpr Vector4 AMBER = FromHex(0xFFC552);
inline constexpr Vector4 MINT = FromHex(0x4FDDA4);
inline constexpr Vector4 SKY = FromHex(0x58B9FF);
inline constexpr Vector4 VIOLET = FromHex(0xAE94FF);
inline constexpr Vector4 PINK = FromHex(0xFF96CB);

/// The six bright colours in turn.
constexpr Vector4 Accent(std::size_t index) {
  constexpr std::array ACCENTS{CORAL, AMBER, MINT, SKY, VIOLET, PINK};
  return ACCENTS[index % ACCENTS.size()];
}

}  // namespace Examples::Palette
