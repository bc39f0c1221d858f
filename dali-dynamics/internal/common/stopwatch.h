#pragma once

#include <chrono>
#include <utility>

namespace DaliDynamics::Internal {

/// Times the phases of a tick, and costs nothing while it is off.
class Stopwatch {
 public:
  /// Seconds since the last lap.
  double Lap() {
    if (!enabled) {
      return 0;
    }
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now - std::exchange(mLast, now)).count();
  }

  bool enabled = false;

 private:
  std::chrono::steady_clock::time_point mLast = std::chrono::steady_clock::now();
};

}  // namespace DaliDynamics::Internal
