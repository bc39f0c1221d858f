#pragma once

#include <dali-dynamics/public-api/vector2.h>

namespace DaliDynamics::Sdl {

/// A press or a release of any of the mouse's buttons.
struct ButtonEvent {
  /// Which one, with SDL's numbers. A mouse may have more.
  enum Button : int {
    LEFT = 1,  ///< the one that drags
    MIDDLE,    ///< often the wheel
    RIGHT,     ///< for menus
    BACK,      ///< under the thumb
    FORWARD    ///< likewise
  };

  Button button = LEFT;  ///< which one
  bool pressed = true;   ///< false for a release
  Vector2 position;      ///< in the window's px
  int clicks = 1;        ///< 2 for a double click
};

}  // namespace DaliDynamics::Sdl
