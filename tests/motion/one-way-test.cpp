#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(OneWay);

/// A ledge from y = 0 to 40 that is solid from above.
Actor AddLedge(const TestScene& scene) {
  Actor ledge = scene.Box("ledge", {0, 20, 0}, {400, 40, 400}, 0);
  Body(ledge).SetOneWay({0, -1, 0});
  return ledge;
}

/// A ball that is thrown up from below the ledge, just fast enough for its centre to reach `peak`.
Actor ThrowFromBelow(const TestScene& scene, float peak) {
  return Moving(scene.Ball("ball", {0, 100, 0}), {0, -std::sqrt(2 * GRAVITY * (100 - peak)), 0});
}

TEST_P(OneWay, M2WhatArrivesFromTheSolidSideLandsAtAnySpeed) {
  AddLedge(*this);
  const Actor slow = Ball("slow", {-100, -12, 0});
  const Actor fast = Moving(Ball("fast", {100, -444, 0}, 4), {0, 10000, 0});
  Play(1);
  EXPECT_NEAR(PositionOf(slow).y, -10, HALF_PIXEL);
  EXPECT_NEAR(PositionOf(fast).y, -2, HALF_PIXEL);
}

TEST_P(OneWay, WhatRisesClearThroughItLandsOnTop) {
  AddLedge(*this);
  const Actor ball = ThrowFromBelow(*this, -25);  // at 500 px/s
  Play(0.5F);
  EXPECT_NEAR(PositionOf(ball).y, -25, 0.1F);
  Play(1);
  EXPECT_NEAR(PositionOf(ball).y, -10, HALF_PIXEL);
}

TEST_P(OneWay, WhatWasLetThroughStaysLetThroughUntilTheyPart) {
  AddLedge(*this);
  const Actor ball = ThrowFromBelow(*this, -8);  // all but 2 px of it gets out at the top
  const float launch = VelocityOf(ball).y;
  Play(1);
  EXPECT_NEAR(PositionOf(ball).y, 100 + launch + GRAVITY / 2, 0.1F);
}

TEST_P(OneWay, WhatArrivesFromTheSidePassesThrough) {
  world.SetGravity({});
  AddLedge(*this);
  const Actor box = Moving(Box("box", {-300, 5, 0}), {600, 0, 0});
  Play(1);
  EXPECT_TRUE(Near(PositionOf(box), {300, 5, 0}, 0.1F));
}

TEST_P(OneWay, AGateLetsOneBodyInWhileItBouncesAnother) {
  world.SetGravity({});
  Body(Elastic(Box("gate", {}, {10, 400, 400}, 0))).SetOneWay({3, 0, 0});
  const Actor entering = Moving(Elastic(Ball("entering", {-100, -50, 0})), {400, 0, 0});
  const Actor leaving = Moving(Elastic(Ball("leaving", {100, 50, 0})), {-400, 0, 0});
  Play(0.5F);
  EXPECT_NEAR(PositionOf(entering).x, 100, 0.1F);
  EXPECT_NEAR(VelocityOf(leaving).x, 400, 8);
}

TEST_P(OneWay, ZeroMakesItSolidAllRoundAgain) {
  world.SetGravity({});
  Body(AddLedge(*this)).SetOneWay(Vector3::ZERO);
  const Actor ball = ThrowFromBelow(*this, -25);
  Play(0.5F);
  EXPECT_NEAR(PositionOf(ball).y, 50, HALF_PIXEL);
}

}  // namespace
}  // namespace DaliDynamics::Testing
