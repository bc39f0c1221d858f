#pragma once

#include <dali-dynamics/dali-dynamics.h>

#include <cstdlib>
#include <string>

namespace DaliDynamics::Testing {

/// With TEST_TUNING=stock in the environment, the tests run on Bullet's own algorithms and solver.
inline DynamicsWorldConfig::Tuning GetTestedTuning() {
  static const char* const CHOICE = std::getenv("TEST_TUNING");  // NOLINT(concurrency-mt-unsafe): no test sets it
  return CHOICE != nullptr && std::string(CHOICE) == "stock" ? DynamicsWorldConfig::STOCK : DynamicsWorldConfig::TUNED;
}

}  // namespace DaliDynamics::Testing
