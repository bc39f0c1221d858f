#include "stage-input.h"

#include <dali-dynamics/public-api/limits.h>

#include <algorithm>
#include <utility>

#include "../common/refusal.h"

namespace DaliDynamics::Sdl {

void StageInput::SetStage(const Stage& stage) {
  for (auto [id, event] : std::exchange(mGestures, {})) {
    event.state = PointerEvent::INTERRUPTED;
    Stage(mStage).FeedPointer(event);
  }
  mStage = stage;
}

void StageInput::SetViewport(const char* call, const std::optional<Viewport>& viewport) {
  if (viewport) {
    Adaptor::RequireRange(call, "origin.x", viewport->origin.x, -Limits::COORDINATE, Limits::COORDINATE);
    Adaptor::RequireRange(call, "origin.y", viewport->origin.y, -Limits::COORDINATE, Limits::COORDINATE);
    Adaptor::RequireRange(call, "scale", viewport->scale, 0.01, 100);
  }
  mViewport = viewport;
}

bool StageInput::Feed(const SDL_Event& event, const Pointers::Context& context) {
  if (const std::optional<Pointers::Sample> sample = mPointers.Translate(event, context)) {
    return FeedPointer(*sample);
  }
  if (const std::optional<WheelEvent> wheel = mPointers.TranslateWheel(event)) {
    WheelEvent local = *wheel;
    local.position = ToStage(wheel->position);
    const bool consumed = Stage(mStage).FeedWheel(local);
    if (mListeners.onWheel) {
      mListeners.onWheel(*wheel, consumed);
    }
    return consumed;
  }
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
    for (const PointerEvent& interruption : mPointers.Interrupt()) {
      FeedPointer({interruption});
    }
  }
  return false;
}

bool StageInput::FeedPointer(const Pointers::Sample& sample) {
  PointerEvent local = sample.event;
  local.position = ToStage(local.position);
  const Vector2 rest = mStage.GetSize() - local.position;
  const bool onStage = !mViewport || std::min({local.position.x, local.position.y, rest.x, rest.y}) >= 0;
  const auto last = mGestures.extract(local.id);
  bool consumed = false;
  if (local.state == PointerEvent::DOWN ? onStage : !last.empty()) {
    if (local.state == PointerEvent::DOWN || local.state == PointerEvent::MOTION) {
      mGestures[local.id] = local;
    }
    if (local.state == PointerEvent::MOTION && sample.inStroke) {
      FillIn(last.mapped(), local);
    }
    consumed = Stage(mStage).FeedPointer(local);  // a copy, since a slot may replace the stage
  }
  if (mListeners.onPointer) {
    mListeners.onPointer(sample.event, consumed);
  }
  return consumed;
}

// Interpolates motions between two that are far apart in time. Some systems keep only one motion for each frame, and
// the stage would mistake the gap of a slow frame for a pause of the finger.
void StageInput::FillIn(const PointerEvent& last, const PointerEvent& next) const {
  constexpr double LONGEST_STEP = 0.025;  // s
  const double seconds = next.seconds - last.seconds;
  const auto steps = static_cast<int>(std::ceil(seconds / LONGEST_STEP));
  for (int step = 1; step < steps; ++step) {
    const float share = static_cast<float>(step) / static_cast<float>(steps);
    Stage(mStage).FeedPointer({next.id, PointerEvent::MOTION, last.position + (next.position - last.position) * share,
                               last.seconds + seconds * share});
  }
}

Vector2 StageInput::ToStage(const Vector2& position) const {
  return mViewport ? (position - mViewport->origin) / mViewport->scale : position;
}

}  // namespace DaliDynamics::Sdl
