#include <dali-dynamics/public-api/dynamics-world.h>

#include <utility>

#include "application-state.h"

namespace DaliDynamics::Sdl {
namespace {

bool WaitForEvent(SDL_Event& event, Clock::time_point deadline) {
  if (deadline == Clock::time_point::max()) {
    return SDL_WaitEvent(&event) != 0;
  }
  const auto wait = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  return SDL_WaitEventTimeout(&event, static_cast<int>(std::max(wait, wait.zero()).count())) != 0;
}

KeyEvent TranslateKey(const SDL_KeyboardEvent& key) {
  const KeyEvent::State pressed = key.repeat != 0 ? KeyEvent::REPEAT : KeyEvent::DOWN;
  return {SDL_GetKeyName(key.keysym.sym), key.state == SDL_PRESSED ? pressed : KeyEvent::UP};
}

float TickSecondsOf(const Stage& stage) {
  const DynamicsWorld world = stage.GetDynamicsWorld();
  return 1 / (world ? world.GetConfig() : DynamicsWorldConfig::New()).GetTickRate();
}

}  // namespace

void Application::State::RunUntilQuit() {
  while (!quitting) {
    SDL_Event event;
    for (bool more = WaitForEvent(event, std::min(GetNextFrameTime(), tasks.GetNextTime())); more;
         more = !quitting && SDL_PollEvent(&event) != 0) {
      Dispatch(event);
    }
    tasks.RunDue();
    if (!quitting && GetNextFrameTime() <= Clock::now()) {
      RunFrame();
    }
  }
}

void Application::State::Unblock() {
  static const Uint32 TYPE = SDL_RegisterEvents(1);
  SDL_Event event{};
  event.type = TYPE;
  // One is enough, and SDL's queue is not endless.
  if (SDL_HasEvent(TYPE) == SDL_FALSE) {
    SDL_PushEvent(&event);
  }
}

// The display paces the frames. This limit lies just above its rate, for drivers that do not wait for it.
Clock::time_point Application::State::GetNextFrameTime() const {
  return frameWanted && !window.IsMinimized() ? mLastFrame + ToDuration(window.GetRefreshSeconds() * 0.9F)
                                              : Clock::time_point::max();
}

void Application::State::FitStage() const {
  if (!viewport && stage.GetSize() != size) {
    stage.SetSize(size);
  }
}

void Application::State::InterruptStageGestures() {
  for (auto [id, event] : std::exchange(mStageGestures, {})) {
    event.state = PointerEvent::INTERRUPTED;
    Stage(stage).FeedPointer(event);
  }
}

void Application::State::Dispatch(const SDL_Event& event) {
  if (const std::optional<PointerEvent> gesture = mPointers.Translate(event, window)) {
    DispatchPointer(*gesture);
  } else if (const std::optional<WheelEvent> wheel = mPointers.TranslateWheel(event)) {
    DispatchWheel(*wheel);
  } else if (event.type == SDL_QUIT) {
    quitting = true;
  } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    key.Emit(Handle(), TranslateKey(event.key));
  } else if (event.type == SDL_RENDER_DEVICE_RESET) {
    window.DropTexture();
    frameWanted = true;
  } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
    for (const PointerEvent& interruption : mPointers.Interrupt()) {
      DispatchPointer(interruption);
    }
  } else if (event.type == SDL_WINDOWEVENT) {
    const Uint8 kind = event.window.event;
    frameWanted |= kind == SDL_WINDOWEVENT_EXPOSED || kind == SDL_WINDOWEVENT_SIZE_CHANGED;
    mAnimating &= kind != SDL_WINDOWEVENT_MINIMIZED;
    if (window.GetSize() != size) {
      size = window.GetSize();
      FitStage();
      resize.Emit(Handle(), size);
    }
  }
}

Vector2 Application::State::ToStage(const Vector2& position) const {
  return viewport ? (position - viewport->origin) / viewport->scale : position;
}

void Application::State::DispatchWheel(WheelEvent event) {
  event.position = ToStage(event.position);
  Stage(stage).FeedWheel(event);
}

// The stage gets the gestures that start on it, wherever they go from there.
void Application::State::DispatchPointer(const PointerEvent& event) {
  PointerEvent local = event;
  local.position = ToStage(event.position);
  const Vector2 rest = stage.GetSize() - local.position;
  const bool onStage = std::min({local.position.x, local.position.y, rest.x, rest.y}) >= 0;
  bool consumed = false;
  if (event.state == PointerEvent::DOWN ? onStage : mStageGestures.erase(event.id) > 0) {
    if (event.state == PointerEvent::DOWN || event.state == PointerEvent::MOTION) {
      mStageGestures[event.id] = local;
    }
    consumed = Stage(stage).FeedPointer(local);  // a copy, since a slot may replace the stage
  }
  pointer.Emit(Handle(), event, consumed);
}

void Application::State::RunFrame() {
  const Clock::time_point now = Clock::now();
  // The time that it slept for is not the stage's to catch up on.
  const float seconds =
      mAnimating ? std::chrono::duration<float>(now - mLastFrame).count() : window.GetRefreshSeconds();
  mLastFrame = now;
  frameWanted = false;
  for (int steps = std::exchange(stepsWanted, 0); steps > 0; --steps) {
    UpdateStage(TickSecondsOf(stage));
  }
  if (!paused) {
    UpdateStage(seconds);
  }
  window.Draw([this](cairo_t* context) { Paint(context); });
  ++frameCount;
  mAnimating = frameWanted && !paused;
}

void Application::State::UpdateStage(float seconds) {
  update.Emit(Handle(), seconds);
  const bool moving = Stage(stage).Update(seconds);
  frameWanted |= moving && !paused;
}

void Application::State::Paint(cairo_t* context) {
  cairo_save(context);
  if (viewport) {
    cairo_translate(context, viewport->origin.x, viewport->origin.y);
    cairo_scale(context, viewport->scale, viewport->scale);
    cairo_rectangle(context, 0, 0, stage.GetSize().x, stage.GetSize().y);
    cairo_clip(context);
  }
  painter.Paint(stage, context);
  cairo_restore(context);
  paint.Emit(Handle(), context);
}

}  // namespace DaliDynamics::Sdl
