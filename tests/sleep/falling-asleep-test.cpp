#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(FallingAsleep);

TEST_P(FallingAsleep, S1_HalfASecondOfStillnessPutsABodyToSleepAndItSaysSo) {
  Floor();
  const DynamicsBody box = Body(Box("box", {0, -10, 0}));
  std::vector<bool> changes;
  box.SignalSleep().Connect([&](auto, bool asleep) { changes.push_back(asleep); });
  Ticks(28);
  EXPECT_FALSE(box.IsSleeping());
  Ticks(32);
  EXPECT_TRUE(box.IsSleeping());
  EXPECT_EQ(box.GetCurrentLinearVelocity(), Vector3::ZERO);
  box.WakeUp();
  Ticks(1);
  EXPECT_EQ(changes, (std::vector{true, false}));
}

TEST_P(FallingAsleep, S1_AStackAHangingBodyAndABouncingBallAllSleep) {
  Body(Floor()).SetElasticity(0.85F);
  for (const float y : {-10.0F, -30.0F, -50.0F}) {
    Box("stacked", {0, y, 0});
  }
  Ball("hanging", {200, -100, 0}).AddRopeJoint(Vector3(200, -200, 0), 100);
  EXPECT_TRUE(Settle(1.5F));
  Body(Ball("bouncing", {400, -110, 0})).SetElasticity(0.85F);
  // The bounces take √(2h/g)·(1 + e)/(1 − e) = 2.8 s, with e = 0.85².
  EXPECT_TRUE(Settle(2.8F + 1));
}

TEST_P(FallingAsleep, S1_SlowButVisibleMotionGoesOn) {
  world.SetGravity({0, 0.03F, 0});
  const Actor sinking = Ball("sinking", {-500, 0, 0});
  const Actor drifting = Ball("drifting", {});
  const Actor turning = Box("turning", {0, 2000, 0}, {1000, 20, 20});
  Body(drifting).SetGravityScale(0);
  Body(drifting).SetLinearVelocity({2, 0, 0});
  Body(turning).SetGravityScale(0);
  Body(turning).SetAngularVelocity({0, 0, 0.02F});  // 10 px/s at its ends
  Ticks(300);
  EXPECT_NEAR(Y(sinking), 3 * 5 * 5 / 2.0, 0.1);
  EXPECT_NEAR(X(drifting), 10, 0.01);
  EXPECT_NEAR(turning.GetCurrentOrientation().GetAngleZ().radian, 0.1, 1e-3);
}

TEST_P(FallingAsleep, S1_APendulumDoesNotSleepAtTheEndsOfItsSwing) {
  const Actor bob = Ball("bob", {60, 80, 0});
  bob.AddRopeJoint(Vector3::ZERO, 100);
  EXPECT_FALSE(Settle(5));
}

TEST_P(FallingAsleep, S1_SleepCanBeTunedOrTurnedOff) {
  world.SetGravity({});
  const DynamicsBody drowsy = Body(Ball("drowsy", {}));
  drowsy.SetLinearSleepVelocity(20);
  drowsy.SetLinearVelocity({10, 0, 0});
  const DynamicsBody restless = Body(Ball("restless", {0, 100, 0}));
  restless.SetSleepEnabled(false);
  Ticks(60);
  EXPECT_TRUE(drowsy.IsSleeping());
  EXPECT_FALSE(restless.IsSleeping());

  const DynamicsWorldConfig config = WorldConfig(Planar());
  config.SetGravity({});
  config.SetSleepEnabled(false);
  const TestScene sleepless(config);
  const DynamicsBody still = Body(sleepless.Ball("still", {}));
  sleepless.Run(1);
  EXPECT_FALSE(still.IsSleeping());
}

TEST_P(FallingAsleep, S3_AFramesWorkDoesNotDependOnTheNumberOfSleepers) {
  for (const int sleepers : {0, 10, 500}) {
    SCOPED_TRACE(sleepers);
    const TestScene scene(Planar());
    scene.Floor();
    for (int index = 0; index < sleepers; ++index) {
      scene.Ball("sleeper", {static_cast<float>(index * 16 - 4000), -5, 0}, 10);
    }
    ASSERT_TRUE(scene.Settle());
    const Actor roller = scene.Ball("roller", {4500, -10, 0});
    Body(roller).SetLinearVelocity({50, 0, 0});
    scene.Ticks(10);
    const DynamicsStatistics statistics = scene.world.GetStatistics();
    EXPECT_EQ(statistics.bodies, sleepers + 2U);
    EXPECT_EQ(statistics.contacts, sleepers + 1U);
    EXPECT_EQ(statistics.awakeBodies, 1U);
    EXPECT_EQ(statistics.narrowphaseTests, 1U);
    EXPECT_LE(statistics.filterTests, 1U);
    EXPECT_EQ(scene.stage.GetChangedActors().size(), 1U);
    EXPECT_TRUE(scene.world.GetAwakeActors() == std::vector{roller});
  }
}

TEST_IN_BOTH_WORLDS(NoRoom);

TEST_P(NoRoom, S1_ABallThatIsWiderThanItsBoundarySleepsInTheMiddle) {
  stage.SetSize({800, 30});
  world.SetBoundary(stage.GetRootLayer());
  const Actor ball = Ball("ball", {100, 0, 0}, 40);
  EXPECT_TRUE(Settle(2));
  EXPECT_NEAR(Y(ball), 15, 1.1F);
}

TEST_P(NoRoom, S1_ABallThatIsPressedIntoTheFloorSleeps) {
  Floor();
  Ball("ball", {0, -20, 0}, 40);
  const Actor press = Kinematic(Box("press", {0, -50, 0}, {200, 20, 200}));
  for (int tick = 0; tick <= 5; ++tick) {
    press.SetPosition(0, static_cast<float>(tick - 50));
    Ticks(1);
  }
  EXPECT_TRUE(Settle(2));
}

}  // namespace
}  // namespace DaliDynamics::Testing
