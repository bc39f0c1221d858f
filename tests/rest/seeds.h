#pragma once

#include <cstdint>
#include <cstdlib>

namespace DaliDynamics::Testing {

/// 100, unless TEST_SEEDS in the environment asks for a longer or a shorter run.
inline std::uint32_t CountSeeds() {
  const char* const asked = std::getenv("TEST_SEEDS");  // NOLINT(concurrency-mt-unsafe): no test sets it
  return asked != nullptr ? static_cast<std::uint32_t>(std::strtoul(asked, nullptr, 10)) : 100;
}

}  // namespace DaliDynamics::Testing
