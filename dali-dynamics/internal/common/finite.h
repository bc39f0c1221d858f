#pragma once

#include <dali-dynamics/public-api/limits.h>
#include <dali-dynamics/public-api/vector3.h>

#include <algorithm>

#if __FINITE_MATH_ONLY__
#error "Compile DaliDynamics with -fno-fast-math. Without NaN and infinity it could not refuse bad input."
#endif

namespace DaliDynamics::Internal {

// Without optimisation, std::isfinite() and its kin are real functions, and the linker may take the copy that a program
// compiled with -ffast-math, which always says yes.

constexpr bool IsFinite(double value) { return __builtin_isfinite(value) != 0; }
constexpr bool IsNan(double value) { return __builtin_isnan(value) != 0; }
constexpr bool IsNormal(float value) { return __builtin_isnormal(value) != 0; }

/// Scales multiply down the tree, so good values can give a pose past the limits. What is not a number becomes 0.
inline Vector3 Tamed(const Vector3& vector, float limit) {
  const auto tame = [limit](float value) { return IsNan(value) ? 0 : std::clamp(value, -limit, limit); };
  return {tame(vector.x), tame(vector.y), tame(vector.z)};
}

/// Within the coordinate limit, and a number.
inline Vector3 WithinLimits(const Vector3& point) { return Tamed(point, Limits::COORDINATE); }

}  // namespace DaliDynamics::Internal
