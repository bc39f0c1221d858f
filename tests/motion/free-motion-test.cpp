#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(FreeMotion);

TEST_P(FreeMotion, AThrownBodyFollowsItsParabolaAtAnyMass) {
  const Actor light = Moving(Ball("light", {0, 0, 0}, 4, 0.001F), {300, -200, 0});
  const Actor heavy = Moving(Box("heavy", {1000, 0, 0}, {500, 500, 500}, 1000), {300, -200, 0});
  Play(1);
  EXPECT_TRUE(Near(PositionOf(light), {300, GRAVITY / 2 - 200, 0}, 0.1F));
  EXPECT_TRUE(Near(PositionOf(heavy), {1300, GRAVITY / 2 - 200, 0}, 0.1F));
  EXPECT_TRUE(Near(VelocityOf(light), {300, GRAVITY - 200, 0}, 0.1F));
  EXPECT_TRUE(Near(VelocityOf(heavy), {300, GRAVITY - 200, 0}, 0.1F));
}

TEST_P(FreeMotion, TheFallFollowsGravityItsScaleAndTheUnit) {
  const DynamicsWorldConfig config = Config(timing);
  config.SetUnit(0.05F);
  config.SetGravity({3, 4, 0});  // 60 and 80 px/s²
  const TestScene scene(config);
  const Actor balloon = scene.Ball("balloon", {});
  Body(balloon).SetGravityScale(-0.5F);
  scene.Run(2);
  EXPECT_TRUE(Near(PositionOf(balloon), {-60, -80, 0}, 0.1F));
}

TEST_P(FreeMotion, DampingTakesItsShareEachSecond) {
  world.SetGravity({});
  const Actor ball = Moving(Ball("ball", {}), {400, 0, 0});
  Body(ball).SetAngularVelocity({0, 0, 10});
  Body(ball).SetLinearDamping(0.75F);
  Body(ball).SetAngularDamping(0.5F);
  Play(2);
  EXPECT_NEAR(VelocityOf(ball).x, 400 * 0.25F * 0.25F, 0.1F);
  EXPECT_NEAR(SpinOf(ball).z, 10 * 0.5F * 0.5F, 0.01F);
  const float distance = (400 - 25) / std::log(4.0F);
  EXPECT_NEAR(PositionOf(ball).x, distance, 0.02F * distance);
}

TEST_P(FreeMotion, ASteadyForceAndTorqueObeyNewton) {
  world.SetGravity({});
  const Actor box = Box("box", {}, {100, 100, 100}, 6);  // I = 1 kg·m²
  world.SignalTick().Connect(&tracker, [body = Body(box)](const DynamicsWorld&, float) {
    body.ApplyForce({12, 0, 0});
    body.ApplyTorque({0, 0, 3});
  });
  Play(1);
  EXPECT_NEAR(VelocityOf(box).x, 2 * PX_PER_METRE, 0.1F);
  EXPECT_NEAR(PositionOf(box).x, PX_PER_METRE, 2);
  EXPECT_NEAR(SpinOf(box).z, 3, 0.01F);
  EXPECT_NEAR(AngleOf(box), 1.5F, 0.03F);
}

TEST_P(FreeMotion, AnImpulseOffCentreMovesAndTurns) {
  world.SetGravity({});
  const Actor box = Box("box", {200, 0, 0}, {100, 100, 100}, 6);  // I = 1 kg·m²
  Body(box).ApplyImpulse({0, 3, 0}, {250, 0, 0});
  Play(1);
  EXPECT_TRUE(Near(PositionOf(box), {200, 50, 0}, 0.1F));
  EXPECT_TRUE(Near(SpinOf(box), {0, 0, 1.5F}, 0.01F));
  EXPECT_NEAR(AngleOf(box), 1.5F, 0.01F);
}

TEST_P(FreeMotion, ALockedBodyMovesButDoesNotTurn) {
  world.SetGravity({});
  const Actor box = Box("box", {});
  Body(box).SetRotationLocked(true);
  Body(box).ApplyImpulse({0, 1, 0}, {10, 0, 0});
  Play(1);
  EXPECT_TRUE(Near(PositionOf(box), {0, PX_PER_METRE, 0}, 0.1F));
  EXPECT_NEAR(AngleOf(box), 0, 1e-6F);
}

TEST(SlowMotion, IsNotRoundedAwayFarFromTheOrigin) {
  for (const int subSteps : {1, 10, 100}) {
    const TimedScene scene({true, 60, 60, subSteps});
    scene.world.SetGravity({});
    const Actor ball = Moving(scene.Ball("ball", {99000, 99000, 0}), {3, 0, 0});
    scene.Play(2);
    EXPECT_NEAR(PositionOf(ball).x, 99006, 0.02F) << subSteps << " sub-steps";
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
