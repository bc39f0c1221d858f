#pragma once

#include <cstdio>
#include <cstdlib>

namespace DaliDynamics::Internal {

#ifdef DALI_DYNAMICS_ASSERTIONS
inline constexpr bool ASSERTIONS_ENABLED = true;
#else
inline constexpr bool ASSERTIONS_ENABLED = false;
#endif

[[noreturn]] inline void FailAssertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: DaliDynamics' invariant does not hold: %s\n", file, line, condition);
  std::abort();
}

}  // namespace DaliDynamics::Internal

/// Asserts an invariant of the library's own code. Only test builds check it. Bad input gets a DaliException instead.
#define DALI_ASSERT(condition)                                    \
  ((!::DaliDynamics::Internal::ASSERTIONS_ENABLED || (condition)) \
       ? void()                                                   \
       : ::DaliDynamics::Internal::FailAssertion(#condition, __FILE__, __LINE__))
