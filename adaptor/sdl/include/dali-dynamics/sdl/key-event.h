#pragma once

#include <string>

/// Shows a stage in a window.
namespace DaliDynamics::Sdl {

/// The modifier keys that are held, on either side of the keyboard.
struct Modifiers {
  /// Whether all four agree.
  bool operator==(const Modifiers&) const = default;

  bool shift = false;    ///< Shift
  bool control = false;  ///< Ctrl
  bool alt = false;      ///< Alt or Option
  bool meta = false;     ///< Super, Windows or Command
};

/// One change of one key.
struct KeyEvent {
  /// What happened.
  enum State {
    DOWN,    ///< it was pressed
    REPEAT,  ///< it is still held
    UP       ///< it was released, or the window lost the keyboard
  };

  std::string name;    ///< as SDL names it: "A", "1", "Space", "Left", "Escape"
  State state = DOWN;  ///< what happened
};

}  // namespace DaliDynamics::Sdl
