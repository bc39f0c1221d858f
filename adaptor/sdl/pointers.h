#pragma once

#include <dali-dynamics/public-api/pointer-event.h>
#include <dali-dynamics/public-api/wheel-event.h>

#include <map>
#include <vector>

#include "window.h"

namespace DaliDynamics::Sdl {

/// Turns SDL's mouse and finger events into gestures: a DOWN, any number of MOTIONs, and an UP or an INTERRUPTED.
class Pointers {
 public:
  /// In the window's px; nothing for an event that is no part of a gesture.
  std::optional<PointerEvent> Translate(const SDL_Event& event, const Window& window);
  /// At the place where the mouse was last seen.
  std::optional<WheelEvent> TranslateWheel(const SDL_Event& event) const;
  /// Ends every gesture.
  std::vector<PointerEvent> Interrupt();

 private:
  using Source = std::pair<SDL_TouchID, SDL_FingerID>;

  std::optional<PointerEvent> Track(const Source& source, PointerEvent event);
  int FreeFingerId() const;

  std::map<Source, PointerEvent> mDown;
  Vector2 mMouse;
};

}  // namespace DaliDynamics::Sdl
