#include "script.h"

#include "scene.h"

namespace Examples {
namespace {

constexpr int FINGER = 100;  // not the id of a real pointer, which may be down as well

}  // namespace

Vector2 Script::Target::Locate() const {
  return actor ? actor.GetCurrentWorldTransform().position.GetVectorXY() + point : point;
}

Script& Script::Wait(float seconds) {
  mWritten += seconds;
  return Add([](Scene&) {});
}

Script& Script::Do(std::function<void()> action) {
  return Add([action = std::move(action)](Scene&) { action(); });
}

Script& Script::Press(const Target& target) {
  return Add([this, target](Scene& scene) { Feed(scene, PointerEvent::DOWN, target.Locate()); });
}

Script& Script::MoveTo(const Target& target, float seconds, Pace pace) {
  return Move([target] { return target.Locate(); }, seconds, pace);
}

Script& Script::MoveBy(const Vector2& distance, float seconds, Pace pace) {
  return Move([this, distance] { return mFinger + distance; }, seconds, pace);
}

Script& Script::Release() {
  return Add([this](Scene& scene) { Feed(scene, PointerEvent::UP, mFinger); });
}

Script& Script::Tap(const Target& target) { return Press(target).Wait(0.1F).Release(); }

Script& Script::Drag(const Target& from, const Target& to, float seconds) {
  return Press(from).MoveTo(to, seconds).Wait(0.15F).Release();
}

Script& Script::Flick(const Target& from, const Vector2& distance, float seconds) {
  return Press(from).MoveBy(distance, seconds, Pace::STEADY).Release();
}

Script& Script::Pinch(const Target& middle, const Vector2& reach, const Vector2& newReach, float seconds) {
  Add([this, middle, reach](Scene& scene) {
    mPinchMiddle = middle.Locate();
    Feed(scene, PointerEvent::DOWN, *mPinchMiddle + reach);
  });
  return MoveBy(newReach - reach, seconds).Add([this](Scene& scene) {
    FeedSecond(scene, PointerEvent::UP);
    mPinchMiddle.reset();
  });
}

Script& Script::Wheel(const Target& target, float distance) {
  return Add([this, target, distance](Scene& scene) {
    scene.stage.FeedWheel({WheelEvent::STEP, target.Locate(), {0, distance}, mStepTime});
  });
}

Script& Script::KeyDown(const std::string& key) {
  return Add([key](Scene& scene) { scene.FeedKey(key, true); });
}

Script& Script::KeyUp(const std::string& key) {
  return Add([key](Scene& scene) { scene.FeedKey(key, false); });
}

Script& Script::HoldKey(const std::string& key, float seconds) { return KeyDown(key).Wait(seconds).KeyUp(key); }

void Script::Advance(Scene& scene, float seconds) {
  constexpr double ROUNDING = 1e-5;  // keeps a step at a whole tick from slipping to the next
  mPlayed += seconds;
  while (!mSteps.empty() && mSteps.front().time <= mPlayed + ROUNDING) {
    const Step step = std::move(mSteps.front());
    mSteps.pop_front();
    mStepTime = step.time;
    step.action(scene);
  }
}

Script& Script::Add(std::function<void(Scene&)> action) {
  mSteps.push_back({mWritten, std::move(action)});
  return *this;
}

Script& Script::Move(std::function<Vector2()> destination, float seconds, Pace pace) {
  constexpr float SAMPLES_IN_A_SECOND = 120;
  const auto path = std::make_shared<std::pair<Vector2, Vector2>>();
  Do([this, path, destination = std::move(destination)] { *path = {mFinger, destination()}; });
  const int samples = std::max(1, static_cast<int>(std::lround(seconds * SAMPLES_IN_A_SECOND)));
  for (int sample = 1; sample <= samples; ++sample) {
    const float time = static_cast<float>(sample) / static_cast<float>(samples);
    const float progress = pace == Pace::SMOOTH ? time * time * (3 - 2 * time) : time;
    mWritten += static_cast<double>(seconds) / samples;
    Add([this, path, progress](Scene& scene) {
      Feed(scene, PointerEvent::MOTION, path->first + (path->second - path->first) * progress);
    });
  }
  return *this;
}

void Script::Feed(Scene& scene, PointerEvent::State state, const Vector2& position) {
  mFinger = position;
  mFingerDown = state != PointerEvent::UP;
  const PointerEvent event{FINGER, state, position, mStepTime};
  scene.signalPointer.Emit(event, scene.stage.FeedPointer(event));
  FeedSecond(scene, state);
}

void Script::FeedSecond(Scene& scene, PointerEvent::State state) const {
  if (const std::optional<Vector2> position = GetSecondFinger()) {
    const PointerEvent event{FINGER + 1, state, *position, mStepTime};
    scene.signalPointer.Emit(event, scene.stage.FeedPointer(event));
  }
}

}  // namespace Examples
