#pragma once

#include <atomic>

#include "pointers.h"
#include "task-queue.h"

namespace DaliDynamics::Sdl {

struct Application::State : std::enable_shared_from_this<State> {
  explicit State(const WindowSettings& settings) : window(settings), size(window.GetSize()) {}

  Application Handle() { return Application(shared_from_this()); }
  void RunUntilQuit();
  /// Ends a wait for events, from any thread.
  static void Unblock();
  void FitStage() const;
  void InterruptStageGestures();

  Window window;
  Vector2 size;
  Stage stage;
  Cairo::Painter painter;
  std::optional<Viewport> viewport;
  TaskQueue tasks;
  std::atomic<bool> quitting = false;
  bool running = false;
  bool paused = false;
  int stepsWanted = 0;
  bool frameWanted = true;
  std::uint64_t frameCount = 0;
  ConnectionTracker stageConnections;

  Signal<void(Application)> init;
  Signal<void(Application)> terminate;
  Signal<void(Application, Vector2)> resize;
  Signal<void(Application, KeyEvent)> key;
  Signal<void(Application, PointerEvent, bool)> pointer;
  Signal<void(Application, float)> update;
  Signal<void(Application, cairo_t*)> paint;

 private:
  Clock::time_point GetNextFrameTime() const;
  void Dispatch(const SDL_Event& event);
  void DispatchPointer(const PointerEvent& event);
  void DispatchWheel(WheelEvent event);
  Vector2 ToStage(const Vector2& position) const;
  void RunFrame();
  void UpdateStage(float seconds);
  void Paint(cairo_t* context);

  Pointers mPointers;
  std::map<int, PointerEvent> mStageGestures;  // the last event of each, in stage coordinates
  Clock::time_point mLastFrame;
  bool mAnimating = false;  // the last frame asked for this one
};

}  // namespace DaliDynamics::Sdl
