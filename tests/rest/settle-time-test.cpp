#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

DynamicsWorldConfig Settling(bool planar, float seconds = 3) {
  DynamicsWorldConfig config = WorldConfig(planar);
  config.SetSettleTime(seconds);
  config.SetGravityTolerance(0.2F);
  return config;
}

/// Two smooth boxes slide along a floor, far apart, and would never stop.
struct SettleTime : ::testing::TestWithParam<bool>, TestScene {
  SettleTime() : TestScene(Settling(GetParam())) { WithFriction(Floor(), 0); }
  using TestScene::Run;

  Actor Slider(float x) const { return Moving(Box("slider", {x, -10, 0}), {50, 0, 0}); }
  /// Expects that a disturbance at 2.5 s gives the near one 3 s more, and the far one none.
  void ExpectAFreshStart(const std::function<void()>& disturb) const {
    Run(2.5F);
    disturb();
    const float speed = VelocityOf(near).x;
    Run(2.9F);
    EXPECT_GT(speed, 10);
    EXPECT_NEAR(VelocityOf(near).x, speed, 0.5F);
    EXPECT_LT(VelocityOf(far).x, 1);
    EXPECT_TRUE(Settle(5));
  }

  const Actor near = Slider(0);
  const Actor far = Slider(-3000);
};

INSTANTIATE_TEST_SUITE_P(, SettleTime, ::testing::Bool(), WorldName);

TEST_P(SettleTime, OneThatIsSetLaterCountsFromThen) {
  world.SetSettleTime(0);
  Run(10);
  world.SetSettleTime(2);
  Run(1.9F);
  EXPECT_NEAR(VelocityOf(near).x, 50, 0.5F);
  EXPECT_TRUE(Settle(6));
  EXPECT_REFUSED(world.SetSettleTime(-1), "seconds");
  EXPECT_EQ(world.GetSettleTime(), 2);
}

TEST_P(SettleTime, ASmallerToleranceWakesWhatIsNowBeyondIt) {
  EXPECT_TRUE(Settle());
  world.SetGravity({0.1F, 10, 0});
  world.SetGravityTolerance(0.15F);
  EXPECT_TRUE(stage.IsIdle());
  world.SetGravityTolerance(0.05F);
  EXPECT_FALSE(stage.IsIdle());
  EXPECT_EQ(world.GetGravityTolerance(), 0.05F);
}

TEST_P(SettleTime, UntilItHasPassedMotionIsUntouched) {
  const TestScene plain(GetParam());
  const TestScene settling(Settling(GetParam()));
  AddHeap(plain);
  AddHeap(settling);
  plain.Run(3);
  settling.Run(3);
  EXPECT_EQ(settling.world.GetStateHash(), plain.world.GetStateHash());
  Run(3);
  EXPECT_NEAR(VelocityOf(near).x, 50, 1e-3F);
  Run(0.5F);
  EXPECT_LT(VelocityOf(near).x, 49);
}

TEST_P(SettleTime, AnImpulseStartsItAfresh) {
  ExpectAFreshStart([&] { Body(near).ApplyImpulse({0.1F, 0, 0}); });
}

TEST_P(SettleTime, AVelocityStartsItAfresh) {
  ExpectAFreshStart([&] { Moving(near, {80, 0, 0}); });
}

TEST_P(SettleTime, ATeleportStartsItAfresh) {
  ExpectAFreshStart([&] { near.SetPosition(500, -10); });
}

TEST_P(SettleTime, AThrowStartsItAfresh) {
  DragBehavior::New(near);
  Run(2.5F);
  Finger finger{stage};
  ASSERT_TRUE(finger.Down(PositionOf(near).GetVectorXY()));
  finger.Flick({300, 0});
  Run(0.1F);
  const float speed = VelocityOf(near).x;
  Run(2.7F);
  EXPECT_GT(speed, 200);
  EXPECT_NEAR(VelocityOf(near).x, speed, 1);
}

TEST_P(SettleTime, ABodyThatIsHitTakesItOnFromTheOneThatHitsIt) {
  const Actor target = Box("target", {2000, -10, 0});
  ASSERT_TRUE(Settle(8));
  Moving(Box("hitter", {1880, -10, 0}), {100, 0, 0});  // they meet after a second
  Run(2.9F);
  EXPECT_NEAR(VelocityOf(target).x, 50, 2);
  Run(1);
  EXPECT_LT(VelocityOf(target).x, 25);
}

TEST_P(SettleTime, AKinematicMoverKeepsWhatItPushesGoing) {
  const Actor plough = Kinematic(Box("plough", {1000, -11, 0}));
  const Actor pushed = Box("pushed", {1020, -10, 0});
  for (int tick = 1; tick <= 600; ++tick) {
    plough.SetPosition(1000 + static_cast<float>(tick), -11);
    Ticks(1);
  }
  Run(2.5F);
  EXPECT_NEAR(VelocityOf(pushed).x, 60, 6);
  EXPECT_TRUE(Body(near).IsSleeping());
}

TEST_P(SettleTime, ATurningMotorKeepsItsSpeed) {
  const Actor wheel = Ball("wheel", {0, -300, 0}, 100);
  const DynamicsJoint axle = Box("post", {0, -300, 0}, {4, 4, 4}, 0).AddHingeJoint(wheel, {});
  axle.EnableMotor(DynamicsJoint::ANGULAR_Z, true);
  axle.SetMotorVelocity(DynamicsJoint::ANGULAR_Z, 2);
  axle.SetMotorForce(DynamicsJoint::ANGULAR_Z, 0.1F);
  Run(12);
  EXPECT_NEAR(SpinOf(wheel).z, 2, 0.01F);
}

TEST_P(SettleTime, ABeltKeepsItsLoadGoing) {
  const Actor belt = Box("belt", {0, -490, 0}, {4000, 20, 100}, 0);
  Body(belt).SetSurfaceVelocity({60, 0, 0});
  const Actor load = Box("load", {0, -510, 0});
  Run(12);
  EXPECT_NEAR(VelocityOf(load).x, 60, 1);
}

TEST_P(SettleTime, AChangedFieldStartsItAfreshAndASteadyOneDoesNot) {
  const DynamicsField field = DynamicsField::NewLinear(world, {0, 100, 0});
  field.SetRegion(Region::Rectangle({-100, -100}, {1000, 100}));
  ExpectAFreshStart([&] { field.SetStrength(2); });
}

TEST_P(SettleTime, AFieldThatKeepsChangingKeepsItOff) {
  DynamicsField::NewNoise(world, 1e-3F, 100, 1);
  Run(10);
  EXPECT_NEAR(VelocityOf(near).x, 50, 0.1F);
}

TEST_P(SettleTime, AWalkingCharacterKeepsWhatItPushesGoing) {
  const Actor crate = Box("crate", {1040, -25, 0}, {50, 50, 50});
  const Actor hero = AddPlain(stage, {1000, -30}, {30, 60});
  const DynamicsCharacter character = hero.EnableCharacter(DynamicsCharacterConfig::New());
  character.Walk({40, 0, 0});
  Run(10);
  EXPECT_GT(X(crate), 1040 + 0.95F * 400);
  EXPECT_GT(VelocityOf(crate).x, 39);
}

TEST_P(SettleTime, GravityStartsItAfreshButNoiseInItDoesNot) {
  for (int tick = 0; tick < 150; ++tick) {
    world.SetGravity({0, tick % 2 == 0 ? 10.09F : 9.91F, 0});
    Ticks(1);
  }
  Run(1.5F);
  const float slowed = VelocityOf(near).x;
  EXPECT_LT(slowed, 25);
  world.SetGravity({0, 11, 0});
  Run(2.9F);
  EXPECT_NEAR(VelocityOf(near).x, slowed, 0.1F);
}

TEST_P(SettleTime, ABodyThatMayNotSleepIsSlowedAndStaysAwake) {
  Body(near).SetSleepEnabled(false);
  EXPECT_FALSE(Settle(10));
  EXPECT_NEAR(VelocityOf(near).x, 0, 0.01F);
}

}  // namespace
}  // namespace DaliDynamics::Testing
