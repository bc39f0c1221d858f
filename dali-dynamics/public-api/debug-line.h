#pragma once

#include <dali-dynamics/public-api/vector3.h>
#include <dali-dynamics/public-api/vector4.h>

namespace DaliDynamics {

/// One line of the debug drawing.
struct DebugLine {
  Vector3 from;   ///< in stage coordinates
  Vector3 to;     ///< in stage coordinates
  Vector4 color;  ///< says what it shows
};

}  // namespace DaliDynamics
