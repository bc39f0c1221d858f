#pragma once

#include <SDL.h>
#include <dali-dynamics/public-api/pointer-event.h>
#include <dali-dynamics/public-api/wheel-event.h>

#include <map>
#include <vector>

#include "sample-clock.h"

namespace DaliDynamics::Sdl {

/// Turns SDL's mouse and finger events into gestures: a DOWN, any number of MOTIONs, and an UP or an INTERRUPTED.
class Pointers {
 public:
  /// The state of the window that is needed to translate an event.
  struct Context {
    Vector2 size;         // of the window, in px
    float zoom;           // SDL's units in one px
    std::uint64_t frame;  // the number of frames drawn so far
  };
  struct Sample {
    PointerEvent event;
    bool inStroke = false;  // the pointer has kept moving since the last sample
  };

  /// In the window's px; nothing for an event that is no part of a gesture.
  std::optional<Sample> Translate(const SDL_Event& event, const Context& context);
  /// At the place where the mouse was last seen.
  std::optional<WheelEvent> TranslateWheel(const SDL_Event& event);
  /// Ends every gesture.
  std::vector<PointerEvent> Interrupt();

 private:
  using Source = std::pair<SDL_TouchID, SDL_FingerID>;

  std::optional<Sample> Track(const Source& source, PointerEvent pointer, const SDL_Event& event, std::uint64_t frame);
  int FreeFingerId() const;
  void CaptureMouse(bool capture);

  std::map<Source, PointerEvent> mDown;
  std::map<int, SampleClock> mClocks;  // by the pointer's id
  double mLastSwipe = -1;              // s, of the last motion of a touchpad
  Vector2 mMouse;
  bool mCaptured = false;
};

}  // namespace DaliDynamics::Sdl
