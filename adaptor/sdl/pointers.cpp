#include "pointers.h"

#include <algorithm>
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

}  // namespace

std::optional<PointerEvent> Pointers::Translate(const SDL_Event& event, const Window& window) {
  const double seconds = SecondsOf(event.common.timestamp);
  const auto mouse = [&](PointerEvent::State state, Uint32 device, Sint32 x, Sint32 y) {
    // SDL repeats the first finger as a mouse.
    const Vector2 position = Vector2(static_cast<float>(x), static_cast<float>(y)) / window.GetZoom();
    mMouse = position;
    return device == SDL_TOUCH_MOUSEID ? std::nullopt : Track(MOUSE, {0, state, position, seconds});
  };
  const auto finger = [&](PointerEvent::State state) {
    const SDL_TouchFingerEvent& touch = event.tfinger;
    const Vector2 position(touch.x * window.GetSize().x, touch.y * window.GetSize().y);
    return IsTouchScreen(touch.touchId)
               ? Track({touch.touchId, touch.fingerId}, {FreeFingerId(), state, position, seconds})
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
std::optional<WheelEvent> Pointers::TranslateWheel(const SDL_Event& event) const {
  constexpr float NOTCH = 60;  // px
  if (event.type != SDL_MOUSEWHEEL) {
    return std::nullopt;
  }
  const Vector2 distance = Vector2(event.wheel.preciseX, -event.wheel.preciseY) * NOTCH;
  return WheelEvent{WheelEvent::STEP, mMouse, distance, SecondsOf(event.common.timestamp)};
}

std::vector<PointerEvent> Pointers::Interrupt() {
  std::vector<PointerEvent> events;
  for (const auto& [source, last] : std::exchange(mDown, {})) {
    events.push_back({last.id, PointerEvent::INTERRUPTED, last.position, SecondsOf(SDL_GetTicks())});
  }
  return events;
}

std::optional<PointerEvent> Pointers::Track(const Source& source, PointerEvent event) {
  const auto known = mDown.find(source);
  if ((known == mDown.end()) != (event.state == PointerEvent::DOWN)) {
    return std::nullopt;
  }
  if (known != mDown.end()) {
    event.id = known->second.id;
  }
  if (event.state == PointerEvent::UP) {
    mDown.erase(known);
  } else {
    mDown[source] = event;
  }
  return event;
}

int Pointers::FreeFingerId() const {
  int id = 1;
  while (std::any_of(mDown.begin(), mDown.end(), [&](const auto& entry) { return entry.second.id == id; })) {
    ++id;
  }
  return id;
}

}  // namespace DaliDynamics::Sdl
