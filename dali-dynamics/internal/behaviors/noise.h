#pragma once

#include <dali-dynamics/public-api/vector3.h>

#include <cstdint>

namespace DaliDynamics::Internal {

/// Smooth noise from -1 to 1, with features about 1 apart. Each value of `pattern` gives independent noise.
float GetNoise(double x, double y, double time, std::uint32_t pattern);

}  // namespace DaliDynamics::Internal
