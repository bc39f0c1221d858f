#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(SnapCurve);

TEST_P(SnapCurve, FollowsTheSpringAtAnyMassAndEndsExactly) {
  for (const Spring& spring : {Spring::FromDuration(0.5F), Spring::FromDuration(0.4F, 0.5F),
                               Spring::FromDuration(0.3F, -0.5F), Spring::GENTLE, Spring::BOUNCY, Spring::SLOW}) {
    for (const float mass : {0.001F, 1000.0F}) {
      SWEEP("stiffness " << spring.stiffness << ", mass " << mass);
      const Actor ball = Ball("ball", {10, 20, 0}, 20, mass);
      int arrivals = 0;
      Body(ball).SignalSnapped().Connect([&](const DynamicsBody&) { ++arrivals; });
      Body(ball).SnapTo({310.3F, 20, 0}, spring);
      for (int sixth = 1; sixth <= 4; ++sixth) {
        Play(1.0F / 6);
        EXPECT_NEAR(X(ball), 310.3F + SpringOffset(spring, -300.3, 0, sixth / 6.0), 0.3F);
      }
      EXPECT_TRUE(Settle(3));
      EXPECT_EQ(PositionOf(ball), Vector3(310.3F, 20, 0));
      EXPECT_TRUE(Body(ball).IsSleeping());
      EXPECT_EQ(arrivals, 1);
      ball.Unparent();
    }
  }
}

struct Snap : BothWorlds {
  Actor item = Box("item", {}, {40, 40, 40});
  DynamicsBody body = Body(item);
  Spring spring = Spring::FromDuration(0.5F);
};
INSTANTIATE_TEST_SUITE_P(, Snap, ::testing::Bool(), WorldName);

TEST_P(Snap, RetargetingKeepsTheVelocity) {
  body.SnapTo({300, 0, 0});
  Run(0.1F);
  const float x = X(item);
  const float speed = VelocityOf(item).x;
  const float frequency = 4 * PI;
  EXPECT_NEAR(speed, 300 * frequency * frequency * 0.1F * std::exp(-frequency * 0.1F), 1);
  body.SnapTo({-200, 0, 0});
  EXPECT_EQ(VelocityOf(item).x, speed);
  Run(0.1F);
  EXPECT_NEAR(X(item), -200 + SpringOffset(spring, x + 200, speed, 0.1), 0.3F);
}

TEST_P(Snap, EndsExactlyWhenSlowShortDampedOrFarFromTheOrigin) {
  struct Case {
    float from, to, seconds, damping;
  };
  for (const Case& each : {Case{0, 100, 6, 0}, Case{0, 0.5F, 0.5F, 0}, Case{0, 100, 0.5F, 0.9F},
                           Case{90000, 90100.25F, 2, 0}, Case{0, 5000, 0.001F, 0}}) {
    SWEEP("to " << each.to << " in " << each.seconds);
    item.SetPosition(each.from, 0);
    body.SetLinearDamping(each.damping);
    body.SnapTo({each.to, 0, 0}, Spring::FromDuration(each.seconds));
    EXPECT_TRUE(Settle(15));
    EXPECT_EQ(PositionOf(item), Vector3(each.to, 0, 0));
  }
}

TEST_P(Snap, DoesNotBlowUpAfterTheAppWasInTheBackground) {
  const Spring stiff = Spring::FromDuration(0.02F, 0.8F);
  body.SnapTo({300, 0, 0}, stiff);
  stage.Update(0.001F);
  stage.Update(3600);
  EXPECT_NEAR(X(item), 300, 0.1F);
  EXPECT_TRUE(Settle(1));
}

TEST_P(Snap, TurnsTheItemOnlyWhenAsked) {
  item.SetOrientation(Turn(30));
  body.SnapTo({300, -200, 0});
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(AngleOf(item), PI / 6, 1e-6F);

  body.SnapTo({300, -200, 0}, Turn(120));
  Run(0.2F);
  EXPECT_NEAR(AngleOf(item), 2 * PI / 3 + SpringOffset(spring, -PI / 2, 0, 0.2), 0.005F);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(item.GetCurrentOrientation(), Turn(120));
}

TEST_P(Snap, LetsASpinDieAway) {
  body.SetAngularVelocity({0, 0, 10});
  body.SnapTo({100, 0, 0});
  EXPECT_TRUE(Settle(2));
  EXPECT_EQ(PositionOf(item), Vector3(100, 0, 0));
}

TEST_P(Snap, ComesBackFromAKnockInItsSleep) {
  int arrivals = 0;
  body.SignalSnapped().Connect([&](const DynamicsBody&) { ++arrivals; });
  body.SnapTo({0, 0, 0});
  ASSERT_TRUE(Settle());
  const Actor ball = Moving(Elastic(Ball("ball", {-100, 0, 0})), {1000, 0, 0});
  Body(ball).SetGravityScale(0);
  Elastic(item);
  Run(0.15F);
  EXPECT_GT(X(item), 10);
  ball.Unparent();
  ASSERT_TRUE(Settle());
  EXPECT_EQ(PositionOf(item), Vector3::ZERO);
  EXPECT_EQ(arrivals, 2);
}

TEST_P(Snap, PushesAHeavyNeighbourOverARoughFloorAndStillEndsExactly) {
  WithFriction(Floor(20), 1);
  const Actor crate = Box("crate", {60, 0, 0}, {40, 40, 40}, 10);
  body.SnapTo({100, 0, 0}, Spring::FromDuration(2));
  ASSERT_TRUE(Settle());
  EXPECT_EQ(PositionOf(item), Vector3(100, 0, 0));
  EXPECT_GT(X(crate), 140 - HALF_PIXEL);
}

TEST_P(Snap, SleepsAgainstAWallAndGoesOnWhenItIsGone) {
  const Actor wall = Elastic(Box("wall", {100.5F, 0, 0}, {1, 400, 400}, 0));
  Elastic(item);
  for (const float beyond : {81.0F, 90.0F, 5000.0F}) {
    body.SnapTo({beyond, 0, 0}, Spring::FromDuration(0.3F));
    EXPECT_TRUE(Settle(2)) << beyond;
    EXPECT_NEAR(X(item), 80, HALF_PIXEL);
  }
  wall.Unparent();
  EXPECT_TRUE(Settle());
  EXPECT_EQ(X(item), 5000);
}

TEST_P(Snap, FallsOnceReleased) {
  body.SnapTo({0, 0, 0});
  ASSERT_TRUE(Settle());
  EXPECT_EQ(body.GetSnapTarget(), Vector3::ZERO);
  body.ReleaseSnap();
  EXPECT_FALSE(body.GetSnapTarget());
  Run(0.5F);
  EXPECT_NEAR(Y(item), GRAVITY * 0.125F, 0.5F);
}

TEST_P(Snap, MovesAKinematicBodyWhichPushesOthers) {
  world.SetGravity({});
  body.SetKinematic(true);
  const Actor ball = Ball("ball", {100, 0, 0});
  body.SnapTo({200, 0, 0});
  Run(0.2F);
  EXPECT_NEAR(X(item), 200 + SpringOffset(spring, -200, 0, 0.2), 0.1F);
  EXPECT_GT(X(ball), X(item) + 30 - HALF_PIXEL);
  ball.Unparent();
  EXPECT_TRUE(Settle());
  EXPECT_EQ(X(item), 200);
}

TEST_P(Snap, WaitsOffTheStageAndEndsWithItsBody) {
  item.Unparent();
  body.SnapTo({200, 0, 0});
  EXPECT_TRUE(Settle(0.1F));
  stage.Add(item);
  Run(0.1F);
  const float x = X(item);
  EXPECT_NEAR(x, 200 + SpringOffset(spring, -200, 0, 0.1), 0.1F);
  item.DisableDynamics();
  EXPECT_TRUE(Settle(0.1F));
  EXPECT_EQ(X(item), x);
}

TEST_P(Snap, HoldsAgainAfterBeingStagedAgain) {
  body.SnapTo({50, 0, 0});
  ASSERT_TRUE(Settle());
  item.Unparent();
  item.SetPosition(0, 90);
  stage.Add(item);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(PositionOf(item), Vector3(50, 0, 0));
}

TEST_P(Snap, ArrivesAtOnceUnderReducedMotionButNotThroughAWall) {
  stage.SetReducedMotion(true);
  body.SnapTo({0, -300, 0}, Turn(90));
  Ticks(1);
  EXPECT_TRUE(Near(PositionOf(item), {0, -300, 0}));
  EXPECT_NEAR(AngleOf(item), PI / 2, 1e-3F);
  Floor();
  body.SnapTo({0, 300, 0});
  Ticks(1);
  EXPECT_NEAR(Y(item), -20, HALF_PIXEL);
  EXPECT_TRUE(Settle(1));
}

}  // namespace
}  // namespace DaliDynamics::Testing
