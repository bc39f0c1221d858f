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

  std::uint32_t tick = 0;  // the running tick or, between ticks, the last one
  std::uint32_t step = 0;  // the running step; only compared for equality, since it wraps round
  bool startsTick = true;
};

}  // namespace DaliDynamics::Internal
