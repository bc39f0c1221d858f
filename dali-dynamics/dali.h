#pragma once

#include <dali-dynamics/dali-dynamics.h>

#include <limits>

#if defined(DALI_COMMON_H) || defined(__DALI_COMMON_H__)
#error "DALi has the namespace Dali already. Include <dali-dynamics/dali-dynamics.h> instead, and write DaliDynamics::."
#endif

/// The whole library under DALi's 2014 spelling. The symbols stay in DaliDynamics, so they never clash at link time.
namespace Dali {
using namespace DaliDynamics;

// If DALi is included later, its classes would silently hide ours. These make that an error, which shows the line.
using DaliDynamics::Actor;          // Beside DALi, include <dali-dynamics/dali-dynamics.h> instead of this header.
using DaliDynamics::DaliException;  // Beside DALi, include <dali-dynamics/dali-dynamics.h> instead of this header.

/// DALi's tolerances, for numbers of about the size that each names.
namespace Math {
inline constexpr float MACHINE_EPSILON_0 = std::numeric_limits<float>::min();      ///< near 0
inline constexpr float MACHINE_EPSILON_1 = std::numeric_limits<float>::epsilon();  ///< near 1
inline constexpr float MACHINE_EPSILON_10 = 10 * MACHINE_EPSILON_1;                ///< near 10
inline constexpr float MACHINE_EPSILON_100 = 10 * MACHINE_EPSILON_10;              ///< near 100
inline constexpr float MACHINE_EPSILON_1000 = 10 * MACHINE_EPSILON_100;            ///< near 1,000
inline constexpr float MACHINE_EPSILON_10000 = 10 * MACHINE_EPSILON_1000;          ///< near 10,000
}  // namespace Math
}  // namespace Dali
