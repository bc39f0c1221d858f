#pragma once

#include <dali-dynamics/public-api/limits.h>
#include <dali-dynamics/public-api/vector3.h>

#include <algorithm>
#include <limits>

#if __FINITE_MATH_ONLY__
#error "Compile DaliDynamics with -fno-fast-math. Without NaN and infinity it could not refuse bad input."
#endif

namespace DaliDynamics::Internal {

inline constexpr float UNBOUNDED = std::numeric_limits<float>::infinity();

// Without optimisation, std::isfinite() and the like are not inlined. The linker may then pick a copy that the
// application compiled with -ffast-math, which takes every value to be finite. The builtins avoid that.

constexpr bool IsFinite(double value) { return __builtin_isfinite(value) != 0; }
constexpr bool IsNan(double value) { return __builtin_isnan(value) != 0; }
constexpr bool IsNormal(float value) { return __builtin_isnormal(value) != 0; }

/// Clamps each component to ±limit, and replaces NaN with 0. Scales multiply down the actor tree, so valid settings can
/// still give a pose beyond the limits.
inline Vector3 ClampedFinite(const Vector3& vector, float limit) {
  const auto tame = [limit](float value) { return IsNan(value) ? 0 : std::clamp(value, -limit, limit); };
  return {tame(vector.x), tame(vector.y), tame(vector.z)};
}

/// Clamps a point to the coordinate limit, and replaces NaN with 0.
inline Vector3 WithinLimits(const Vector3& point) { return ClampedFinite(point, Limits::COORDINATE); }

}  // namespace DaliDynamics::Internal
