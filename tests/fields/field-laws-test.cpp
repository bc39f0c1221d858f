#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

struct FieldLaws : EveryTiming {
  FieldLaws() { world.SetGravity({}); }

  Actor ball = Ball("ball", {200, 0, 0}, 20, 7);
};
INSTANTIATE_TEST_SUITE_P(, FieldLaws, ::testing::ValuesIn(Timings()), ::testing::PrintToStringParamName());

TEST_P(FieldLaws, LinearGravitiesAddUp) {
  DynamicsField::NewLinear(world, {100, 0, 0});
  DynamicsField::NewLinear(world, {0, 300, 0}).SetStrength(-2);
  Play(1);
  EXPECT_TRUE(Near(PositionOf(ball), {250, -300, 0}, 0.05F));
}

TEST_P(FieldLaws, DragSlowsExponentiallyAndGivesTheTerminalSpeed) {
  const DynamicsField air = DynamicsField::NewDrag(world, 5);
  Moving(ball, {1000, 0, 0});
  Play(0.5F);
  EXPECT_NEAR(VelocityOf(ball).x, 1000 * std::exp(-2.5F), 0.1F);
  EXPECT_NEAR(X(ball), 200 + 200 * (1 - std::exp(-2.5F)), 0.2F);
  world.SetGravity({0, 10, 0});
  for (const float strength : {1.0F, 100.0F}) {
    air.SetStrength(strength);
    Play(3);
    EXPECT_NEAR(VelocityOf(ball).y, GRAVITY / (5 * strength), 0.01F);
  }
}

TEST_P(FieldLaws, ASpringFollowsItsCurveAndSleepsAtItsPoint) {
  DynamicsField::NewSpring(world, {500, 0, 0}, Spring::GENTLE);
  for (int sixth = 1; sixth <= 4; ++sixth) {
    Play(1.0F / 6);
    EXPECT_NEAR(X(ball), 500 + SpringOffset(Spring::GENTLE, -300, 0, sixth / 6.0), 300 * 0.02F);
  }
  EXPECT_TRUE(Settle(2));
  EXPECT_NEAR(X(ball), 500, 0.1F);
}

TEST_P(FieldLaws, AnInverseSquareFieldKeepsACircularOrbit) {
  const DynamicsField sun = DynamicsField::NewRadial(world, {}, 3200);
  sun.SetCoreRadius(100);
  sun.SetFalloff(2);
  Moving(ball, {0, 400, 0});  // v² / r = 3200 / 4
  Play(30, [&](float) { EXPECT_NEAR(PositionOf(ball).Length(), 200, 0.5F); });
}

TEST_P(FieldLaws, TurbulenceBendsAPathButAddsNoSpeed) {
  DynamicsField::NewTurbulence(world, 10, 50, 1);
  Moving(ball, {300, 0, 0});
  float across = 0;
  Play(2, [&](float) { across = std::max(across, std::abs(VelocityOf(ball).y)); });
  EXPECT_GT(across, 100);
  EXPECT_NEAR(VelocityOf(ball).Length(), 300, 0.1F);
}

TEST_P(FieldLaws, FieldsTooStiffForATickStillComeToRest) {
  DynamicsField::NewDrag(world, 5);
  const DynamicsField spring = DynamicsField::NewSpring(world, {}, Spring::FromDuration(0.001F));
  EXPECT_TRUE(Settle(3));
  EXPECT_TRUE(Near(PositionOf(ball), {}, 0.1F));
  spring.Remove();
  DynamicsField::NewRadial(world, {100, 0, 0}, 1e8F);
  EXPECT_TRUE(Settle(10));
  EXPECT_TRUE(Near(PositionOf(ball), {100, 0, 0}, 0.1F));
}

}  // namespace
}  // namespace DaliDynamics::Testing
