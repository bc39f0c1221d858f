#include "event-waiter.h"

#include <algorithm>
#include <climits>
#include <string_view>
#include <utility>

namespace DaliDynamics::Sdl {
namespace {

using std::chrono::milliseconds;

// Polling is fast just after an event, so that an active user is answered within a frame. It then slows down, so the
// first touch after a pause is answered a little later.
constexpr milliseconds EAGER_INTERVAL(8);
constexpr milliseconds EAGER_TIME(250);
constexpr milliseconds RESTING_INTERVAL(50);

bool CanDriverWait() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver == "x11" || driver == "wayland" || driver == "windows" || driver == "cocoa";
}

}  // namespace

bool EventWaiter::Wait(SDL_Event& event, Clock::time_point deadline) {
  // Joysticks and sensors have to be polled too.
  if (!CanDriverWait() || SDL_WasInit(SDL_INIT_JOYSTICK | SDL_INIT_SENSOR) != 0) {
    return Poll(event, deadline);
  }
  if (deadline == Clock::time_point::max()) {
    return SDL_WaitEvent(&event) != 0;
  }
  const auto wait = std::chrono::ceil<milliseconds>(deadline - Clock::now());
  return SDL_WaitEventTimeout(&event, static_cast<int>(std::clamp(wait, wait.zero(), milliseconds(INT_MAX)).count())) !=
         0;
}

bool EventWaiter::Poll(SDL_Event& event, Clock::time_point deadline) {
  const Clock::time_point start = Clock::now();
  while (SDL_PollEvent(&event) == 0) {
    const Clock::time_point now = Clock::now();
    const Clock::time_point next = now + (now - start < EAGER_TIME ? EAGER_INTERVAL : RESTING_INTERVAL);
    std::unique_lock lock(mMutex);
    if (now >= deadline ||
        mCondition.wait_until(lock, std::min(next, deadline), [this] { return std::exchange(mUnblocked, false); })) {
      return false;
    }
  }
  return true;
}

void EventWaiter::Unblock() {
  static const Uint32 TYPE = SDL_RegisterEvents(1);
  SDL_Event event{};
  event.type = TYPE;
  // One queued wake-up event is enough, and SDL's queue has a limited size.
  if (SDL_HasEvent(TYPE) == SDL_FALSE) {
    SDL_PushEvent(&event);
  }
  const std::scoped_lock lock(mMutex);
  mUnblocked = true;
  mCondition.notify_one();
}

}  // namespace DaliDynamics::Sdl
