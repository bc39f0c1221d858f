#pragma once

#include <dali-dynamics/public-api/vector2.h>

namespace DaliDynamics {

/// One event of a finger that moves on an actor. See Actor::SignalPanned().
struct PanGesture {
  /// What happened.
  enum State {
    STARTED,     ///< the finger has gone 10 px, and nothing else has taken it
    CONTINUING,  ///< it moved on
    FINISHED,    ///< it lifted
    CANCELLED    ///< the gesture was taken away
  };

  State state = STARTED;  ///< what happened
  Vector2 position;       ///< in stage space
  Vector2 displacement;   ///< in stage space, since the last event; in the first, since the press
  Vector2 velocity;       ///< in px/s, in stage space; zero if it was cancelled
};

}  // namespace DaliDynamics
