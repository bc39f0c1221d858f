#pragma once

#include <cstdint>

namespace DaliDynamics {

/// Identifies a body. Never reused within a stage, and assigned in the same order on every run.
enum class BodyId : std::uint64_t {
  NONE = 0  ///< no body
};

/// Identifies a character, with the same guarantees as BodyId.
enum class CharacterId : std::uint64_t {
  NONE = 0  ///< no character
};

}  // namespace DaliDynamics
