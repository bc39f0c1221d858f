#pragma once

#include <dali-dynamics/internal/common/format.h>
#include <dali-dynamics/public-api/limits.h>

#include <limits>

namespace DaliDynamics::Internal {

/// The ranges allowed for the numbers in a file. A setting has the same range as in the call that sets it.
namespace Ranges {

constexpr Range UpTo(double highest) { return {0, highest}; }
constexpr Range Within(double limit) { return {-limit, limit}; }

inline constexpr Range SHARE = UpTo(1);
inline constexpr Range LENGTH = UpTo(Limits::COORDINATE);
inline constexpr Range EXTENT{std::numeric_limits<float>::denorm_min(), Limits::COORDINATE};
inline constexpr Range POINT = Within(Limits::COORDINATE);
inline constexpr Range SPEED = Within(Limits::SPEED);
inline constexpr Range SCALE = Within(Limits::SCALE);
inline constexpr Range FORCE = UpTo(Limits::FORCE);
inline constexpr Range DECELERATION{Limits::MIN_DECELERATION, Limits::DECELERATION};
/// A point that the simulation has worked out, in a space that may itself lie at the limit.
inline constexpr Range PLACE = Within(8.0 * Limits::COORDINATE);
/// A component of a unit vector, with room for rounding.
inline constexpr Range UNIT = Within(2);
inline constexpr Range FINITE = Within(std::numeric_limits<float>::max());
inline constexpr Range NOT_NEGATIVE = UpTo(std::numeric_limits<float>::max());
inline constexpr Range ANY = Within(std::numeric_limits<double>::infinity());

}  // namespace Ranges

}  // namespace DaliDynamics::Internal
