#pragma once

#include <dali-dynamics/public-api/export.h>

namespace DaliDynamics {

/// A damped spring, given per unit of mass, so that it moves the same whatever the mass or the frame rate.
struct DALI_DYNAMICS_API Spring {
  /// A spring whose undamped period is `seconds` (1 / hertz). A bounce of 0 is critically damped, and does not
  /// overshoot. Up to 1 it oscillates, with a damping ratio of 1 - bounce. Between 0 and -1 it is overdamped.
  static Spring FromDuration(float seconds, float bounce = 0);
  /// Exact equality.
  constexpr bool operator==(const Spring&) const = default;

  static const Spring GENTLE;  ///< DALi's preset: 100, 15
  static const Spring QUICK;   ///< DALi's preset: 300, 20
  static const Spring BOUNCY;  ///< DALi's preset: 600, 15
  static const Spring SLOW;    ///< DALi's preset: 94, 18.5

  float stiffness = 0;  ///< 1/s², for each unit of mass
  float damping = 0;    ///< 1/s, for each unit of mass
};

inline constexpr Spring Spring::GENTLE{100, 15};
inline constexpr Spring Spring::QUICK{300, 20};
inline constexpr Spring Spring::BOUNCY{600, 15};
inline constexpr Spring Spring::SLOW{94, 18.5F};

}  // namespace DaliDynamics
