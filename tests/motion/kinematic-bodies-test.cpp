#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(KinematicMotion);

TEST_P(KinematicMotion, M6APlatformCarriesItsRider) {
  const Actor platform = Kinematic(WithFriction(Box("platform", {0, 10, 0}, {400, 20, 400}), 1));
  const Actor rider = Box("rider", {0, -10, 0}, {60, 20, 60});
  Play(1.5F);
  ASSERT_TRUE(Body(rider).IsSleeping());
  Drive(platform, {200, 0, 0}, 1);
  EXPECT_TRUE(Near(VelocityOf(platform), {200, 0, 0}, 4));
  EXPECT_TRUE(Near(VelocityOf(rider), {200, 0, 0}, 4));
  const float slip = 200 * 200 / (2 * 0.5F * GRAVITY);  // while friction brings the rider up to speed
  EXPECT_NEAR(PositionOf(platform).x - PositionOf(rider).x, slip, 200 * TICK);
}

TEST_P(KinematicMotion, M6ALiftRaisesItsRiderWithoutAGapOrAnOverlap) {
  const Actor lift = Kinematic(Box("lift", {0, 10, 0}, {400, 20, 400}));
  const Actor rider = Box("rider", {0, -10, 0});
  Play(0.5F);
  Drive(lift, {0, -300, 0}, 1);
  EXPECT_TRUE(Near(VelocityOf(rider), {0, -300, 0}, 6));
  EXPECT_NEAR(PositionOf(lift).y - PositionOf(rider).y, 20 - 300 * Lag(), HALF_PIXEL);
}

TEST_P(KinematicMotion, M6APaddlePassesOnItsTrueSpeed) {
  for (const float speed : {50.0F, 2000.0F}) {
    for (const float elasticity : {0.0F, 0.5F, 1.0F}) {
      SWEEP("speed " << speed << ", elasticity " << elasticity);
      const TimedScene scene(timing);
      scene.world.SetGravity({});
      const Actor paddle = Kinematic(Elastic(scene.Box("paddle", {}, {20, 200, 200})));
      const Actor ball = Elastic(scene.Ball("ball", {20 + 0.21F * speed, 0, 0}, 20, 50), elasticity);
      scene.Play(1.0F / 6);
      scene.Drive(paddle, {speed, 0, 0}, 0.5F);
      const float expected = (1 + elasticity) * speed;
      EXPECT_TRUE(Near(VelocityOf(ball), {expected, 0, 0}, 0.02F * expected));
    }
  }
}

TEST_P(KinematicMotion, M6ATurningWheelDrivesWhatRestsOnItsRim) {
  const Actor wheel = Kinematic(WithFriction(Ball("wheel", {0, 100, 0}, 200), 1));
  const Actor roller = Ball("roller", {0, -20, 0}, 40);
  Box("guide", {0, -20, 0}, {4, 4, 4}, 0).AddHingeJoint(roller, {}).SetLinearLimit(DynamicsJoint::LINEAR_Y, 1, 0);
  Play(1.0F / 6);
  Play(1, [&](float time) { wheel.SetOrientation(Radian(time), Vector3::ZAXIS); });
  EXPECT_NEAR(SpinOf(wheel).z, 1, 0.02F);
  EXPECT_NEAR(SpinOf(roller).z, -5, 0.1F);  // the ratio of the radii
}

TEST_P(KinematicMotion, M6ItFollowsItsPathAtMostOneTickLate) {
  const Actor mover = Kinematic(Box("mover", {}));
  Play(1.0F / 6);
  const float tickTravel = 600 / static_cast<float>(timing.tickRate);
  float target = 0;
  Play(1, [&](float time) {
    EXPECT_LE(PositionOf(mover).x, target + 0.01F) << time;
    EXPECT_GE(PositionOf(mover).x, target - tickTravel - 0.01F) << time;
    target = 600 * time;
    mover.SetPosition(target, 0);
  });
  EXPECT_TRUE(Settle(1));
  EXPECT_TRUE(Near(PositionOf(mover), {600, 0, 0}, 0.01F));
  EXPECT_EQ(VelocityOf(mover), Vector3::ZERO);
}

TEST_P(KinematicMotion, M7AMovedParentGivesItsKinematicChildItsSpeed) {
  world.SetGravity({});
  const Actor parent = Actor::New();
  stage.Add(parent);
  parent.Add(Kinematic(Box("paddle", {}, {20, 200, 200})));
  const Actor ball = Ball("ball", {60, 0, 0});
  Play(1.0F / 6);
  Drive(parent, {300, 0, 0}, 0.5F);
  EXPECT_TRUE(Near(VelocityOf(ball), {300, 0, 0}, 6));
}

}  // namespace
}  // namespace DaliDynamics::Testing
