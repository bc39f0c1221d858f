#pragma once

#include <dali-dynamics/public-api/stage.h>

#include <optional>

union SDL_Event;

namespace DaliDynamics::Sdl {

/// Where a stage lies in a window that it does not fill.
struct Viewport {
  Vector2 origin;   ///< of the stage, in the window's px
  float scale = 1;  ///< the window's px in one of the stage's
};

class StageInput;

/// Feeds a stage from SDL, for a program with a window and a loop of its own. Copies share their gestures.
class DALI_DYNAMICS_API Input {
 public:
  /// The stage's coordinates are the window's, or the renderer's if that has a logical size.
  explicit Input(const Stage& stage);

  /// Takes any event of the stage's window, as it is polled. The left button, the wheel and each finger reach the
  /// stage, and a loss of focus interrupts them. Returns whether an actor consumed it.
  bool Feed(const SDL_Event& event) const;
  /// With a viewport, only the gestures that start within the stage's size reach it. Default: none.
  void SetViewport(const std::optional<Viewport>& viewport) const;
  /// See SetViewport().
  std::optional<Viewport> GetViewport() const;

 private:
  std::shared_ptr<StageInput> mInput;
};

}  // namespace DaliDynamics::Sdl
