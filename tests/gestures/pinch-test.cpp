#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

// A photo of 100 px with a finger 30 px to either side of its centre. It has a body in half of the runs.
struct Pinching : ::testing::TestWithParam<bool>, TestScene {
  Pinching() : TestScene(true) {
    world.SetGravity({});
    drag.SetPinch(PinchSettings{.minScale = 0.5F, .maxScale = 3});
    one.Down({530, 500});
    two.Down({470, 500});
  }
  void Spread(const Vector2& middle, const Vector2& reach, int frames) {
    const Vector2 from = (one.position + two.position) / 2;
    const Vector2 half = one.position - from;
    for (int frame = 1; frame <= frames; ++frame) {
      const float share = static_cast<float>(frame) / static_cast<float>(frames);
      const Vector2 centre = from + (middle - from) * share;
      two.position = centre - (half + (reach - half) * share);
      two.seconds = one.seconds + TICK;
      two.Feed(PointerEvent::MOTION);
      one.Jump(centre * 2 - two.position);
    }
  }
  Vector3 Shown(float x) const { return photo.GetCurrentWorldTransform().Apply({x, 0, 0}); }

  Actor photo = GetParam() ? Box("photo", {500, 500, 0}, {100, 100, 100}) : AddPlain(stage, {500, 500}, {100, 100});
  DragBehavior drag = DragBehavior::New(photo);
  Finger one{stage, 1};
  Finger two{stage, 2};
};
INSTANTIATE_TEST_SUITE_P(, Pinching, ::testing::Bool(), [](const auto& test) { return test.param ? "body" : "plain"; });

TEST_P(Pinching, BothPointsStayUnderTheirFingersAndEitherFingerGoesOn) {
  Spread({600, 550}, {36, 48}, 30);
  EXPECT_NEAR(photo.GetCurrentScale().x, 2, 1e-3F);
  EXPECT_TRUE(Near(Shown(30), {636, 598, 0}, 0.1F));
  EXPECT_TRUE(Near(Shown(-30), {564, 502, 0}, 0.1F));
  one.PutDown();
  EXPECT_TRUE(drag.IsDragging());
  two.seconds = one.seconds;
  two.Move({300, 300}, 0.5F);
  EXPECT_TRUE(Near(Shown(-30), {300, 300, 0}, 0.1F));
  EXPECT_NEAR(AngleOf(photo), std::atan2(4.0F, 3.0F), 1e-3F);
  two.PutDown();
  EXPECT_TRUE(Settle());
}

TEST_P(Pinching, TheScaleStaysWithinItsLimitsEvenWhenTheFingersMeet) {
  Spread({500, 500}, {300, 0}, 30);
  EXPECT_EQ(photo.GetCurrentScale().x, 3);
  Spread({500, 500}, {0, 0}, 30);
  EXPECT_EQ(photo.GetCurrentScale().x, 0.5F);
  EXPECT_TRUE(Near(PositionOf(photo), {500, 500, 0}, 0.1F));
}

TEST_P(Pinching, LiftingBothThrowsAndSpinsIt) {
  for (int frame = 1; frame <= 20; ++frame) {
    const float time = static_cast<float>(frame) * TICK;
    Spread({500 + 300 * time, 500}, Vector2(std::cos(3 * time), std::sin(3 * time)) * 30, 1);
  }
  two.Up();
  one.Up();
  const float x = X(photo);
  const float angle = AngleOf(photo);
  Ticks(1);
  EXPECT_NEAR((X(photo) - x) / TICK, 300, 15);
  EXPECT_NEAR((AngleOf(photo) - angle) / TICK, 3, 0.15F);
}

struct PinchingABody : Pinching {};
INSTANTIATE_TEST_SUITE_P(, PinchingABody, ::testing::Values(true));

TEST_P(PinchingABody, ItShovesWhatIsLooseAndStopsGrowingBetweenWalls) {
  const Actor loose = Ball("loose", {500, 570, 0});
  Box("left", {400, 500, 0}, {40, 2000, 100}, 0);
  Box("right", {600, 500, 0}, {40, 2000, 100}, 0);
  Spread({500, 500}, {90, 0}, 60);
  one.Rest(0.3F);
  EXPECT_NEAR(photo.GetCurrentScale().x, 1.6F, 0.04F);
  EXPECT_NEAR(X(photo), 500, 2);
  EXPECT_GE(Y(loose), 590 - HALF_PIXEL);
}

}  // namespace
}  // namespace DaliDynamics::Testing
