#include "pointers.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace DaliDynamics::Sdl {
namespace {

constexpr std::pair<SDL_TouchID, SDL_FingerID> MOUSE{SDL_MOUSE_TOUCHID, 0};

// Events carry 32 bits of milliseconds, which wrap round after seven weeks.
double SecondsOf(Uint32 timestamp) {
  const Uint64 now = SDL_GetTicks64();
  return (static_cast<double>(now) - static_cast<Sint32>(static_cast<Uint32>(now) - timestamp)) / 1000;
}

// A touchpad's fingers move the mouse, and are not on the window.
bool IsTouchScreen(SDL_TouchID device) {
  const SDL_TouchDeviceType type = SDL_GetTouchDeviceType(device);
  return device != SDL_MOUSE_TOUCHID && type != SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE &&
         type != SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

// The timestamps of this pointer's motion events that are still in SDL's queue. They were pumped together with the
// event that is being read.
std::vector<double> ListQueuedMotionStamps(const std::pair<SDL_TouchID, SDL_FingerID>& source) {
  const Uint32 type = source == MOUSE ? SDL_MOUSEMOTION : SDL_FINGERMOTION;
  std::vector<SDL_Event> queued(std::max(SDL_PeepEvents(nullptr, 0, SDL_PEEKEVENT, type, type), 0));
  if (!queued.empty()) {
    SDL_PeepEvents(queued.data(), static_cast<int>(queued.size()), SDL_PEEKEVENT, type, type);
  }
  std::vector<double> stamps;
  for (const SDL_Event& event : queued) {
    if (source == MOUSE ? event.motion.which != SDL_TOUCH_MOUSEID
                        : source == std::pair(event.tfinger.touchId, event.tfinger.fingerId)) {
      stamps.push_back(SecondsOf(event.common.timestamp));
    }
  }
  return stamps;
}

}  // namespace

std::optional<Pointers::Sample> Pointers::Translate(const SDL_Event& event, const Context& context) {
  const auto mouse = [&](PointerEvent::State state, Uint32 device, Sint32 x, Sint32 y) {
    mMouse = Vector2(static_cast<float>(x), static_cast<float>(y)) / context.zoom;
    // SDL repeats the first finger as a mouse.
    return device == SDL_TOUCH_MOUSEID ? std::nullopt : Track(MOUSE, {0, state, mMouse}, event, context.frame);
  };
  const auto finger = [&](PointerEvent::State state) {
    const SDL_TouchFingerEvent& touch = event.tfinger;
    const Vector2 position(touch.x * context.size.x, touch.y * context.size.y);
    return IsTouchScreen(touch.touchId)
               ? Track({touch.touchId, touch.fingerId}, {FreeFingerId(), state, position}, event, context.frame)
               : std::nullopt;
  };

  switch (event.type) {
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button != SDL_BUTTON_LEFT) {
        return std::nullopt;
      }
      return mouse(event.type == SDL_MOUSEBUTTONDOWN ? PointerEvent::DOWN : PointerEvent::UP, event.button.which,
                   event.button.x, event.button.y);
    case SDL_MOUSEMOTION:
      return mouse(PointerEvent::MOTION, event.motion.which, event.motion.x, event.motion.y);
    case SDL_FINGERDOWN:
      return finger(PointerEvent::DOWN);
    case SDL_FINGERMOTION:
      return finger(PointerEvent::MOTION);
    case SDL_FINGERUP:
      return finger(PointerEvent::UP);
    default:
      return std::nullopt;
  }
}

// SDL does not tell a touchpad from a wheel, but gives its motion as fractions of a notch.
std::optional<WheelEvent> Pointers::TranslateWheel(const SDL_Event& event) {
  constexpr float NOTCH = 60;           // px
  constexpr double SWIPE_PAUSE = 0.05;  // s within which a whole notch is still part of a swipe
  if (event.type != SDL_MOUSEWHEEL) {
    return std::nullopt;
  }
  const Vector2 notches(event.wheel.preciseX, -event.wheel.preciseY);
  const double seconds = SecondsOf(event.common.timestamp);
  const bool whole = notches == Vector2(std::round(notches.x), std::round(notches.y));
  const bool swipes = !whole || seconds - mLastSwipe < SWIPE_PAUSE;
  mLastSwipe = swipes ? seconds : mLastSwipe;
  return WheelEvent{swipes ? WheelEvent::MOTION : WheelEvent::STEP, mMouse, notches * NOTCH, seconds};
}

std::vector<PointerEvent> Pointers::Interrupt() {
  CaptureMouse(false);
  std::vector<PointerEvent> events;
  for (const auto& [source, last] : std::exchange(mDown, {})) {
    events.push_back({last.id, PointerEvent::INTERRUPTED, last.position, SecondsOf(SDL_GetTicks())});
  }
  return events;
}

std::optional<Pointers::Sample> Pointers::Track(const Source& source, PointerEvent pointer, const SDL_Event& event,
                                                std::uint64_t frame) {
  const auto known = mDown.find(source);
  const bool inGesture = (known == mDown.end()) == (pointer.state == PointerEvent::DOWN);
  if (!inGesture && source != MOUSE) {
    return std::nullopt;
  }
  pointer.id = known != mDown.end() ? known->second.id : pointer.id;

  // The motions of a hovering mouse are timed too, because they also reveal its report rate.
  SampleClock& clock = mClocks[pointer.id];
  const double stamp = SecondsOf(event.common.timestamp);
  const bool moves = pointer.state == PointerEvent::MOTION;
  if (clock.StartsBatch(stamp, frame)) {
    const std::vector<double> queued = ListQueuedMotionStamps(source);
    clock.StartBatch(stamp, frame, static_cast<int>(queued.size()) + (moves ? 1 : 0),
                     queued.empty() ? stamp : queued.back());
  }
  pointer.seconds = moves ? clock.TimeMotion(stamp) : clock.TimeButton(stamp);
  if (!inGesture) {
    return std::nullopt;
  }

  if (pointer.state == PointerEvent::UP) {
    mDown.erase(known);
  } else {
    mDown[source] = pointer;
  }
  if (source == MOUSE && !moves) {
    CaptureMouse(pointer.state == PointerEvent::DOWN);
  }
  return Sample{pointer, clock.IsInStroke()};
}

// Without capture, mouse events stop at the window's edge. From 2.0.22 SDL captures the mouse itself, unless a hint
// says not to.
void Pointers::CaptureMouse(bool capture) {
  SDL_Window* window = SDL_GetKeyboardFocus();
  if (capture && window != nullptr && (SDL_GetWindowFlags(window) & SDL_WINDOW_MOUSE_CAPTURE) == 0) {
    mCaptured = SDL_CaptureMouse(SDL_TRUE) == 0;
  } else if (!capture && std::exchange(mCaptured, false)) {
    SDL_CaptureMouse(SDL_FALSE);
  }
}

int Pointers::FreeFingerId() const {
  int id = 1;
  while (std::any_of(mDown.begin(), mDown.end(), [&](const auto& entry) { return entry.second.id == id; })) {
    ++id;
  }
  return id;
}

}  // namespace DaliDynamics::Sdl
