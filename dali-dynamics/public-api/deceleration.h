#pragma once

/// How fast a fling slows, in 1/s. Its speed falls as exp(-deceleration * t), so it travels speed / deceleration px.
namespace DaliDynamics::Deceleration {

inline constexpr float NORMAL = 2.002F;  ///< as in iOS: speed times 0.998 each millisecond
inline constexpr float MEDIUM = 4.2F;    ///< as in Android's FlingAnimation
inline constexpr float FAST = 10.05F;    ///< as in iOS: speed times 0.99 each millisecond

}  // namespace DaliDynamics::Deceleration
