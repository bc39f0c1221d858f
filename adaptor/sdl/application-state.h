#pragma once

#include <atomic>

#include "event-waiter.h"
#include "stage-input.h"
#include "window.h"

namespace DaliDynamics::Sdl {

struct Application::State : std::enable_shared_from_this<State> {
  explicit State(const WindowSettings& settings) : window(settings), size(window.GetSize()) {}

  Application Handle() { return Application(shared_from_this()); }
  void RunUntilQuit();
  void FitStage() const;

  Window window;
  Vector2 size;
  StageInput input{{[this](const PointerEvent& event, bool consumed) { pointer.Emit(Handle(), event, consumed); },
                    [this](const WheelEvent& event, bool consumed) { wheel.Emit(Handle(), event, consumed); }}};
  Modifiers modifiers;
  Cairo::Painter painter;
  EventWaiter waiter;
  TaskQueue tasks;
  std::atomic<bool> quitting = false;
  bool running = false;
  bool paused = false;
  int stepsWanted = 0;
  bool frameWanted = true;
  std::uint64_t frameCount = 0;
  std::optional<Clock::time_point> timerDue;  // set while the stage waits for a timer
  ConnectionTracker stageConnections;

  Signal<void(Application)> init;
  Signal<void(Application)> terminate;
  Signal<void(Application, Vector2)> resize;
  Signal<void(Application, KeyEvent)> key;
  Signal<void(Application, PointerEvent, bool)> pointer;
  Signal<void(Application, ButtonEvent)> button;
  Signal<void(Application, WheelEvent, bool)> wheel;
  Signal<void(Application, float)> update;
  Signal<void(Application, cairo_t*)> paint;

 private:
  Clock::time_point GetNextFrameTime() const;
  void Dispatch(const SDL_Event& event);
  void RunFrame();
  void UpdateStage(float seconds);
  void Paint(cairo_t* context);

  Clock::time_point mLastFrame;
  bool mAnimating = false;  // the last frame asked for this one
};

}  // namespace DaliDynamics::Sdl
