#pragma once

#include <dali-dynamics/public-api/vector2.h>

namespace DaliDynamics {

/// One sample of a finger or a mouse.
struct PointerEvent {
  /// What happened.
  enum State {
    DOWN,        ///< it touched
    MOTION,      ///< it moved while down
    UP,          ///< it lifted
    INTERRUPTED  ///< the system took the gesture away
  };

  int id = 0;          ///< one for each finger
  State state = DOWN;  ///< what happened
  Vector2 position;    ///< in stage space
  double seconds = 0;  ///< when, on any steady clock
};

}  // namespace DaliDynamics
