#pragma once

#include <dali-dynamics/public-api/vector2.h>

namespace DaliDynamics {

/// A turn of a mouse's wheel, or one sample of fingers that scroll on a touchpad.
struct WheelEvent {
  /// What happened.
  enum State {
    STEP,    ///< a wheel turned: the scroller springs on by the distance, or to its next anchor
    MOTION,  ///< fingers moved on a touchpad: the scroller follows at once, as in a drag
    END      ///< they lifted, which flings it; without END, it is released 0.15 s after the last MOTION, with no fling
  };

  State state = STEP;  ///< what happened
  Vector2 position;    ///< of the mouse, in stage space
  Vector2 distance;    ///< px to scroll; positive moves the content up or left
  double seconds = 0;  ///< when, on any steady clock
};

}  // namespace DaliDynamics
