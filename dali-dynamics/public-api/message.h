#pragma once

#include <dali-dynamics/public-api/vector3.h>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdio>
#include <string>
#include <string_view>

// Shared by the core and the adaptors. It is not for programs.
namespace DaliDynamics::Internal {

inline void AppendPiece(std::string& text, std::string_view piece) { text += piece; }

inline void AppendPiece(std::string& text, std::integral auto number) { text += std::to_string(number); }

inline void AppendPiece(std::string& text, double number) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%g", number);
  std::ranges::replace(digits, ',', '.');  // whatever the program's locale
  text += digits.data();
}

/// Joins text and numbers for an error message. A stream would add 30 KB to the browser's download.
template <typename... Pieces>
std::string Concat(const Pieces&... pieces);

inline void AppendPiece(std::string& text, const Vector3& vector) {
  text += Concat("(", vector.x, ", ", vector.y, ", ", vector.z, ")");
}

template <typename... Pieces>
std::string Concat(const Pieces&... pieces) {
  std::string text;
  (AppendPiece(text, pieces), ...);
  return text;
}

}  // namespace DaliDynamics::Internal
