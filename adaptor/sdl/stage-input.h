#pragma once

#include <dali-dynamics/sdl/input.h>

#include <functional>

#include "pointers.h"

namespace DaliDynamics::Sdl {

/// Feeds a stage wheel events, and the gestures that start on it, even after they move off it.
class StageInput {
 public:
  /// Each is called after the stage has had an event, with the event in the window's px and whether the stage consumed
  /// it.
  struct Listeners {
    std::function<void(const PointerEvent&, bool)> onPointer;
    std::function<void(const WheelEvent&, bool)> onWheel;
  };

  explicit StageInput(Listeners listeners = {}) : mListeners(std::move(listeners)) {}

  /// Gestures on the old stage are interrupted.
  void SetStage(const Stage& stage);
  const Stage& GetStage() const { return mStage; }
  /// `call` is the name of the public function, for error messages.
  void SetViewport(const char* call, const std::optional<Viewport>& viewport);
  const std::optional<Viewport>& GetViewport() const { return mViewport; }

  /// Returns whether an actor consumed it.
  bool Feed(const SDL_Event& event, const Pointers::Context& context);

 private:
  bool FeedPointer(const Pointers::Sample& sample);
  void FillIn(const PointerEvent& last, const PointerEvent& next) const;
  Vector2 ToStage(const Vector2& position) const;

  Listeners mListeners;
  Stage mStage;
  std::optional<Viewport> mViewport;
  Pointers mPointers;
  std::map<int, PointerEvent> mGestures;  // the last event of each, in stage coordinates
};

}  // namespace DaliDynamics::Sdl
