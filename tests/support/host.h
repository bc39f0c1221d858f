#pragma once

#include "finger.h"

namespace DaliDynamics::Testing {

/// A user and a host, which runs a frame only while Update() or SignalWake() has asked for one. So whatever the stage
/// forgets to ask for does not happen.
struct Host {
  Host() {
    stage.SetSize({400, 800});
    stage.SignalWake().Connect(&tracker, [this](const Stage&) { nextFrame = now; });
  }

  /// Time passes, and `check` runs after each frame that is drawn.
  void Wait(float duration, const std::function<void()>& check = {}) {
    for (long left = std::lround(duration / TICK); left > 0; --left) {
      now += TICK;
      if (now < nextFrame - 1e-4) {
        lastFrame = std::isinf(nextFrame) ? now : lastFrame;
        continue;
      }
      const bool busy = stage.Update(static_cast<float>(now - std::exchange(lastFrame, now)));
      nextFrame = busy ? now + stage.GetSecondsToNextFrame() : INFINITY;
      ++frames;
      if (check) {
        check();
      }
    }
  }
  /// Whether the stage went idle within ten seconds.
  bool Settle(const std::function<void()>& check = {}) {
    for (int left = 600; left > 0 && !std::isinf(nextFrame); --left) {
      Wait(TICK, check);
    }
    return std::isinf(nextFrame);
  }

  void Feed(PointerEvent::State state, int id = 0) const { stage.FeedPointer({id, state, fingers.at(id), now}); }
  void Down(const Vector2& at, int id = 0) {
    fingers.at(id) = at;
    Feed(PointerEvent::DOWN, id);
  }
  void Up(int id = 0) const { Feed(PointerEvent::UP, id); }
  /// The first finger, at a steady speed. The second, if it is given a way, moves too.
  void MoveBy(const Vector2& way, float duration, const std::function<void()>& check = {},
              const std::optional<Vector2>& secondWay = {}) {
    const std::array from = fingers;
    const long steps = std::lround(duration / TICK);
    for (long done = 1; done <= steps; ++done) {
      const float share = static_cast<float>(done) / static_cast<float>(steps);
      fingers = {from[0] + way * share, from[1] + secondWay.value_or(Vector2()) * share};
      for (int id = 0; id < (secondWay ? 2 : 1); ++id) {
        stage.FeedPointer({id, PointerEvent::MOTION, fingers.at(id), now + TICK});
      }
      Wait(TICK, check);
    }
  }
  void PutDown() {
    Wait(0.1F);
    Up();
  }
  /// A tenth of a second at that velocity.
  void Flick(const Vector2& from, const Vector2& velocity) {
    Down(from);
    MoveBy(velocity / 10, 0.1F);
    Up();
  }
  void Tap(const Vector2& at) {
    Down(at);
    Wait(0.05F);
    Up();
  }
  /// Two fingers on a level line through the middle, which stay down.
  void Pinch(const Vector2& middle, float fromSpan, float toSpan) {
    Down(middle - Vector2(fromSpan / 2, 0));
    Down(middle + Vector2(fromSpan / 2, 0), 1);
    const Vector2 way((toSpan - fromSpan) / 2, 0);
    MoveBy(-way, 0.3F, {}, way);
    Wait(0.15F);
  }
  bool Wheel(const Vector2& at, const Vector2& distance, WheelEvent::State state = WheelEvent::STEP) {
    const bool consumed = stage.FeedWheel({state, at, distance, now});
    Wait(TICK);
    return consumed;
  }

  /// An actor that is placed by its top left corner.
  static Actor AddPanel(const Actor& parent, const Vector2& corner, const Vector2& size) {
    Actor actor = Actor::New();
    actor.SetAnchorPoint(AnchorPoint::TOP_LEFT);
    actor.SetPosition(Vector3(corner));
    actor.SetSize(size);
    parent.Add(actor);
    return actor;
  }
  struct List {
    Actor viewport;
    Actor content;
    Scroller scroller;
  };
  /// It fills `size` at the parent's corner, and runs along the axis on which its content is the longer.
  static List AddList(const Actor& parent, const Vector2& size, const Vector2& contentSize) {
    const Actor viewport = AddPanel(parent, {}, size);
    const Actor content = AddPanel(viewport, {}, contentSize);
    return {viewport, content,
            Scroller::New(viewport, content, contentSize.x > size.x ? Scroller::HORIZONTAL : Scroller::VERTICAL)};
  }

  Stage stage = Stage::New();
  Actor root = stage.GetRootLayer();
  std::array<Vector2, 2> fingers;
  double now = 1000;
  double lastFrame = now;
  double nextFrame = now;
  int frames = 0;
  ConnectionTracker tracker;
};

}  // namespace DaliDynamics::Testing
