#pragma once

#include "motion-fixture.h"

namespace DaliDynamics::Testing {

/// A finger that reports once a frame, and runs the stage's frames as it moves.
struct Finger {
  bool Feed(PointerEvent::State state) const { return stage.FeedPointer({id, state, position, seconds}); }
  bool Down(const Vector2& at) {
    position = at;
    return Feed(PointerEvent::DOWN);
  }
  bool Up() const { return Feed(PointerEvent::UP); }
  /// One event and one frame.
  void Jump(const Vector2& to) {
    position = to;
    seconds += frame;
    Feed(PointerEvent::MOTION);
    stage.Update(frame);
  }
  /// At a steady speed. `check` runs after each frame.
  void Move(const Vector2& to, float duration, const std::function<void()>& check = {}) {
    const Vector2 from = position;
    const long frames = std::lround(duration / frame);
    for (long done = 1; done <= frames; ++done) {
      Jump(from + (to - from) * (static_cast<float>(done) / static_cast<float>(frames)));
      if (check) {
        check();
      }
    }
  }
  /// Frames pass, without events.
  void Rest(float duration) {
    for (long left = std::lround(duration / frame); left > 0; --left) {
      seconds += frame;
      stage.Update(frame);
    }
  }
  /// A sixth of a second at that velocity, and up.
  void Flick(const Vector2& velocity) {
    Move(position + velocity / 6, 1.0F / 6);
    Up();
  }
  /// Up, without a throw.
  void PutDown() {
    Rest(0.1F);
    Up();
  }

  Stage stage;
  int id = 0;
  float frame = TICK;
  Vector2 position{};
  double seconds = 1000;
};

/// A staged actor without a body.
inline Actor AddPlain(const Stage& stage, const Vector2& position, const Vector2& size = {40, 40}) {
  Actor actor = Actor::New();
  actor.SetPosition(Vector3(position));
  actor.SetSize(size);
  stage.Add(actor);
  return actor;
}

/// The seconds until the stage goes idle; infinite if that takes over a minute.
inline float TimeToIdle(const Stage& stage) {
  for (int tick = 1; tick <= 3600; ++tick) {
    if (!stage.Update(TICK)) {
      return static_cast<float>(tick) * TICK;
    }
  }
  return INFINITY;
}

inline bool GoesIdle(const Stage& stage) { return std::isfinite(TimeToIdle(stage)); }

/// Where a spring is after that time, by integrating its equation in very small steps.
inline float SpringOffset(const Spring& spring, double offset, double velocity, double seconds) {
  constexpr double STEP = 2e-5;
  for (long left = std::lround(seconds / STEP); left > 0; --left) {
    velocity -= (spring.stiffness * offset + spring.damping * velocity) * STEP;
    offset += velocity * STEP;
  }
  return static_cast<float>(offset);
}

}  // namespace DaliDynamics::Testing
