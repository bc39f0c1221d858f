#pragma once

#include <dali-dynamics/public-api/stage.h>

#include <optional>

union SDL_Event;

namespace DaliDynamics::Sdl {

/// Where a stage lies in a window that it does not fill.
struct Viewport {
  Vector2 origin;   ///< the stage's top left corner, in the window's px
  float scale = 1;  ///< window px per stage px
};

class StageInput;

/// Feeds a stage from SDL, for a program with a window and a loop of its own. Copies share their gestures.
class DALI_DYNAMICS_API Input {
 public:
  /// Without a viewport, stage space is the window's coordinates, or the renderer's if that has a logical size.
  explicit Input(const Stage& stage);

  /// Call it with every event that you poll for the stage's window. The left button, the wheel and each finger reach
  /// the stage, and a loss of focus interrupts their gestures. Returns whether an actor consumed the event.
  bool Feed(const SDL_Event& event) const;
  /// Says where the stage lies in the window. Only gestures that start inside the stage then reach it. Default: none.
  void SetViewport(const std::optional<Viewport>& viewport) const;
  /// See SetViewport().
  std::optional<Viewport> GetViewport() const;

 private:
  std::shared_ptr<StageInput> mInput;
};

}  // namespace DaliDynamics::Sdl
