#pragma once

#include <cstdint>

namespace DaliDynamics::Internal {

/// Counts a world's ticks, and Bullet's steps within them.
struct Clock {
  void BeginTick(int subSteps) {
    step = ++tick * static_cast<std::uint32_t>(subSteps);
    startsTick = true;
  }

  void EndStep() {
    ++step;
    startsTick = false;
  }

  std::uint32_t tick = 0;  // that is running, or else the last
  std::uint32_t step = 0;  // that is running. It is only compared for equality, since it wraps round.
  bool startsTick = true;
};

}  // namespace DaliDynamics::Internal
