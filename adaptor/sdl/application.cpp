#include "../common/refusal.h"
#include "application-state.h"

namespace DaliDynamics::Sdl {

Application Application::New(const WindowSettings& settings) {
  if (settings.zoom != 0) {
    Adaptor::RequireRange("Application::New", "zoom", settings.zoom, 0.1, 16);
  }
  Application application(std::make_shared<State>(settings));
  application.SetStage(Stage::GetCurrent());
  return application;
}

void Application::MainLoop() const {
  const std::shared_ptr<State> state = mState;  // a slot may drop this handle
  if (state->running) {
    Adaptor::Refuse("Application::MainLoop", "it is running already, and cannot be nested");
  }
  const auto stop = [](State* stopped) {
    stopped->running = false;
    stopped->quitting = false;
  };
  const std::unique_ptr<State, decltype(stop)> stopOnExit(state.get(), stop);
  state->running = true;
  state->frameWanted = true;
  state->init.Emit(state->Handle());
  state->RunUntilQuit();
  state->terminate.Emit(state->Handle());
}

void Application::Quit() const {
  mState->quitting = true;
  mState->waiter.Unblock();
}

void Application::Post(std::function<void()> task, float delaySeconds) const {
  if (!task) {
    Adaptor::Refuse("Application::Post", "task is empty, but must be a function");
  }
  Adaptor::RequireRange("Application::Post", "delaySeconds", delaySeconds, 0, 24 * 60 * 60);
  mState->tasks.Add(std::move(task), delaySeconds);
  mState->waiter.Unblock();
}

void Application::SetStage(const Stage& stage) const {
  Adaptor::RequireHandle("Application::SetStage", "stage", stage);
  State& state = *mState;
  state.input.SetStage(stage);
  state.timerDue.reset();
  state.stageConnections.DisconnectAll();
  stage.SignalWake().Connect(&state.stageConnections, [&state](const Stage&) { state.frameWanted = true; });
  state.FitStage();
  RequestFrame();
}

Stage Application::GetStage() const { return mState->input.GetStage(); }

void Application::SetPainter(const Cairo::Painter& painter) const {
  mState->painter = painter;
  RequestFrame();
}

Cairo::Painter Application::GetPainter() const { return mState->painter; }

void Application::SetViewport(const std::optional<Viewport>& viewport) const {
  mState->input.SetViewport("Application::SetViewport", viewport);
  mState->FitStage();
  RequestFrame();
}

std::optional<Viewport> Application::GetViewport() const { return mState->input.GetViewport(); }
void Application::SetTitle(const std::string& title) const { mState->window.SetTitle(title); }
std::string Application::GetTitle() const { return mState->window.GetTitle(); }
Vector2 Application::GetWindowSize() const { return mState->size; }
float Application::GetPixelRatio() const { return mState->window.GetPixelRatio(); }
Modifiers Application::GetModifiers() const { return mState->modifiers; }

void Application::SetPaused(bool paused) const {
  mState->paused = paused;
  RequestFrame();
}

bool Application::IsPaused() const { return mState->paused; }

void Application::Step() const {
  ++mState->stepsWanted;
  SetPaused(true);
}

void Application::RequestFrame() const { mState->frameWanted = true; }
std::uint64_t Application::GetFrameCount() const { return mState->frameCount; }

Signal<void(Application)>& Application::SignalInit() const { return mState->init; }
Signal<void(Application)>& Application::SignalTerminate() const { return mState->terminate; }
Signal<void(Application, Vector2)>& Application::SignalResize() const { return mState->resize; }
Signal<void(Application, KeyEvent)>& Application::SignalKey() const { return mState->key; }
Signal<void(Application, PointerEvent, bool)>& Application::SignalPointer() const { return mState->pointer; }
Signal<void(Application, ButtonEvent)>& Application::SignalButton() const { return mState->button; }
Signal<void(Application, WheelEvent, bool)>& Application::SignalWheel() const { return mState->wheel; }
Signal<void(Application, float)>& Application::SignalUpdate() const { return mState->update; }
Signal<void(Application, cairo_t*)>& Application::SignalPaint() const { return mState->paint; }

}  // namespace DaliDynamics::Sdl
