#pragma once

#include <cstdint>

namespace DaliDynamics::Internal {

/// The part of CBOR (RFC 8949) that stage files use.
namespace Cbor {

enum class Type : std::uint8_t { UNSIGNED, NEGATIVE, BYTES, TEXT, ARRAY };

/// The first byte of an item holds its type, and also its number if that is below this value. A larger number follows
/// in 1, 2, 4 or 8 bytes.
inline constexpr unsigned FIRST_LONG_NUMBER = 24;
inline constexpr unsigned TYPE_SHIFT = 5;

enum class Mark : std::uint8_t {
  OPEN_MAP = 0xBF,
  NO = 0xF4,
  YES = 0xF5,
  NOTHING = 0xF6,
  FLOAT = 0xFA,
  DOUBLE = 0xFB,
  CLOSE = 0xFF,
};

}  // namespace Cbor

/// How a section holds its values.
enum class Layout : std::uint8_t {
  NAMED,  // in maps, by their keys, and left out where they are zero, false or empty
  BARE,   // one after another
};

}  // namespace DaliDynamics::Internal
