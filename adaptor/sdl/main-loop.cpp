#include <dali-dynamics/public-api/dynamics-world.h>

#include <utility>

#include "application-state.h"

namespace DaliDynamics::Sdl {
namespace {

KeyEvent TranslateKey(const SDL_KeyboardEvent& key) {
  const KeyEvent::State pressed = key.repeat != 0 ? KeyEvent::REPEAT : KeyEvent::DOWN;
  return {SDL_GetKeyName(key.keysym.sym), key.state == SDL_PRESSED ? pressed : KeyEvent::UP};
}

Modifiers TranslateModifiers(Uint16 held) {
  return {(held & KMOD_SHIFT) != 0, (held & KMOD_CTRL) != 0, (held & KMOD_ALT) != 0, (held & KMOD_GUI) != 0};
}

ButtonEvent TranslateButton(const SDL_MouseButtonEvent& button, float zoom) {
  return {static_cast<ButtonEvent::Button>(button.button), button.state == SDL_PRESSED,
          Vector2(static_cast<float>(button.x), static_cast<float>(button.y)) / zoom, button.clicks};
}

float TickSecondsOf(const Stage& stage) {
  const DynamicsWorld world = stage.GetDynamicsWorld();
  return 1 / (world ? world.GetConfig().GetTickRate() : stage.GetTickRate());
}

}  // namespace

void Application::State::RunUntilQuit() {
  while (!quitting) {
    SDL_Event event;
    for (bool more = waiter.Wait(event, std::min(GetNextFrameTime(), tasks.GetNextTime())); more;
         more = !quitting && SDL_PollEvent(&event) != 0) {
      Dispatch(event);
    }
    tasks.RunDue();
    if (!quitting && GetNextFrameTime() <= Clock::now()) {
      RunFrame();
    }
  }
}

// The display paces the frames. For drivers that do not wait for vsync, this caps the frame rate just above the
// display's.
Clock::time_point Application::State::GetNextFrameTime() const {
  if (window.IsMinimized()) {
    return Clock::time_point::max();
  }
  return frameWanted ? mLastFrame + ToDuration(window.GetRefreshSeconds() * 0.9F)
                     : timerDue.value_or(Clock::time_point::max());
}

void Application::State::FitStage() const {
  if (!input.GetViewport() && input.GetStage().GetSize() != size) {
    input.GetStage().SetSize(size);
  }
}

void Application::State::Dispatch(const SDL_Event& event) {
  input.Feed(event, {size, window.GetZoom(), frameCount});
  if (event.type == SDL_QUIT) {
    quitting = true;
  } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    modifiers = TranslateModifiers(event.key.keysym.mod);
    key.Emit(Handle(), TranslateKey(event.key));
  } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    if (event.button.which != SDL_TOUCH_MOUSEID) {
      button.Emit(Handle(), TranslateButton(event.button, window.GetZoom()));
    }
  } else if (event.type == SDL_RENDER_DEVICE_RESET) {
    window.DropTexture();
    frameWanted = true;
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

void Application::State::RunFrame() {
  const Clock::time_point now = Clock::now();
  // The time for which the stage was idle must not be simulated, so the first frame after it is one refresh interval
  // long.
  const bool waited = std::exchange(timerDue, std::nullopt).has_value();
  const float seconds =
      mAnimating || waited ? std::chrono::duration<float>(now - mLastFrame).count() : window.GetRefreshSeconds();
  mLastFrame = now;
  frameWanted = false;
  for (int steps = std::exchange(stepsWanted, 0); steps > 0; --steps) {
    UpdateStage(TickSecondsOf(input.GetStage()));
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
  const Stage stage = input.GetStage();
  if (!stage.Update(seconds) || paused) {
    return;
  }
  if (const float wait = stage.GetSecondsToNextFrame(); wait > 0 && stage == input.GetStage()) {
    timerDue = mLastFrame + ToDuration(wait);
  } else {
    frameWanted = true;
  }
}

void Application::State::Paint(cairo_t* context) {
  const Stage stage = input.GetStage();
  cairo_save(context);
  if (const std::optional<Viewport>& viewport = input.GetViewport()) {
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
