#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

// The throw of a finger that is at `x(t)` every `interval` seconds until `end`, and lifts `pause` later.
float MeasureThrow(const std::function<double(double)>& x, double end, double interval = 0.008, double pause = 0) {
  const Stage stage = Stage::New();
  float thrown = NAN;
  DragBehavior::New(AddPlain(stage, {0, 0})).SignalReleased().Connect([&](const auto&, const Vector3& velocity) {
    thrown = velocity.x;
  });
  const auto feed = [&](PointerEvent::State state, double seconds, double when) {
    stage.FeedPointer({0, state, {static_cast<float>(x(seconds)), 0}, 1e6 + when});
  };
  for (long sample = 0; sample <= std::lround(end / interval); ++sample) {
    const double seconds = static_cast<double>(sample) * interval;
    feed(sample == 0 ? PointerEvent::DOWN : PointerEvent::MOTION, seconds, seconds);
  }
  feed(PointerEvent::UP, end, end + pause);
  return thrown;
}

auto Steady(double speed) {
  return [speed](double seconds) { return speed * seconds; };
}

TEST(ThrowSpeed, IsTheFingersAtAnySampleRate) {
  for (const double interval : {0.001, 0.008, 0.016, 0.032}) {
    EXPECT_NEAR(MeasureThrow(Steady(1500), 0.32, interval), 1500, 1) << interval;
  }
}

TEST(ThrowSpeed, IsTheLastSpeedOfAnAcceleratingFinger) {
  EXPECT_NEAR(MeasureThrow([](double seconds) { return 5000 * seconds * seconds; }, 0.2), 2000, 2);
}

TEST(ThrowSpeed, HoldingStillBeforeAFlickDoesNotDiluteIt) {
  for (const double flick : {0.016, 0.032, 0.064}) {
    for (const double tremor : {0.0, 0.5}) {
      const auto x = [tremor](double seconds) {
        return seconds < 0.799 ? tremor * std::sin(seconds * 500) : 2000 * (seconds - 0.8);
      };
      EXPECT_NEAR(MeasureThrow(x, 0.8 + flick), 2000, 2) << flick << ' ' << tremor;
    }
  }
}

TEST(ThrowSpeed, IsZeroAfterAPauseOfFortyMilliseconds) {
  EXPECT_NEAR(MeasureThrow(Steady(1000), 0.2, 0.008, 0.035), 1000, 1);
  EXPECT_EQ(MeasureThrow(Steady(1000), 0.2, 0.008, 0.045), 0);
  EXPECT_EQ(MeasureThrow([](double seconds) { return 1000 * std::min(seconds, 0.2); }, 0.248), 0);
}

TEST(ThrowSpeed, NeverPointsBackwardAfterASuddenStop) {
  for (const double end : {0.208, 0.216, 0.224, 0.232, 0.24}) {
    EXPECT_GE(MeasureThrow([](double seconds) { return 3000 * std::min(seconds, 0.2); }, end), 0);
  }
}

TEST(ThrowSpeed, RunsFromFiftyToEightThousandAndNeedsThreeSamples) {
  EXPECT_EQ(MeasureThrow(Steady(45), 0.2), 0);
  EXPECT_NEAR(MeasureThrow(Steady(55), 0.2), 55, 0.1F);
  EXPECT_NEAR(MeasureThrow(Steady(-20000), 0.2), -8000, 0.1F);
  EXPECT_EQ(MeasureThrow(Steady(1000), 0.008), 0);
  EXPECT_NEAR(MeasureThrow(Steady(1000), 0.016), 1000, 1);
}

}  // namespace
}  // namespace DaliDynamics::Testing
