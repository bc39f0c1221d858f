#pragma once

#if __FINITE_MATH_ONLY__
#error "Compile DaliDynamics with -fno-fast-math. Without NaN and infinity it could not refuse bad input."
#endif

namespace DaliDynamics::Internal {

// Without optimisation, std::isfinite() and its kin are real functions, and the linker may take the copy that a program
// compiled with -ffast-math, which always says yes.

constexpr bool IsFinite(double value) { return __builtin_isfinite(value) != 0; }
constexpr bool IsNan(double value) { return __builtin_isnan(value) != 0; }
constexpr bool IsNormal(float value) { return __builtin_isnormal(value) != 0; }

}  // namespace DaliDynamics::Internal
