#include "../support/dice.h"
#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(SteadyInput);

TEST_P(SteadyInput, AConstantForceAcceleratesByForceOverMass) {
  world.SetGravity({});
  const Actor ball = Ball("ball", {}, 20, 2);
  Body(ball).SetConstantForce({3, 0, 0});
  Run(1);
  EXPECT_EQ(Body(ball).GetConstantForce(), Vector3(3, 0, 0));
  EXPECT_TRUE(Near(VelocityOf(ball), {150, 0, 0}, 0.01F));
  EXPECT_NEAR(X(ball), 75, 0.01F);
  Body(ball).SetConstantForce({});
  Run(1);
  EXPECT_NEAR(VelocityOf(ball).x, 150, 0.01F);
}

TEST_P(SteadyInput, S6_ABalancedForceLetsItsBodySleepAndTheSameValueWakesNothing) {
  Floor();
  const Actor pressed = Box("pressed", {0, -10, 0});
  const Actor balloon = Ball("balloon", {200, -200, 0}, 20, 0.3F);
  Body(pressed).SetConstantForce({1, 20, 0});
  Body(balloon).SetConstantForce({0, -3, 0});
  ASSERT_TRUE(Settle(1.5F));
  EXPECT_NEAR(Y(balloon), -200, 0.01F);
  EXPECT_NEAR(Body(pressed).GetContacts().at(0).GetImpactForce(), 30, 0.6F);
  Body(pressed).SetConstantForce({1, 20, 0});
  EXPECT_TRUE(stage.IsIdle());
  Body(pressed).SetConstantForce({0, -20, 0});
  Run(0.5F);
  EXPECT_NEAR(VelocityOf(pressed).y, -500, 20);
}

TEST_P(SteadyInput, AConstantForceAgainstDragGivesTheTerminalSpeed) {
  world.SetGravity({});
  DynamicsField::NewDrag(world, 20);
  const Actor ball = Ball("ball", {});
  Body(ball).SetConstantForce({10, 0, 0});
  Run(2);
  EXPECT_NEAR(VelocityOf(ball).x, 1000.0F / 20, 0.1F);
}

TEST_P(SteadyInput, ASnapArrivesDespiteAConstantForce) {
  const Actor ball = Ball("ball", {});
  Body(ball).SetConstantForce({50, 0, 0});
  Body(ball).SnapTo({0, 100, 0});
  ASSERT_TRUE(Settle(3));
  EXPECT_TRUE(Near(PositionOf(ball), {0, 100, 0}));
}

TEST_P(SteadyInput, B1_ABadForceIsRefused) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  EXPECT_THROW(config.SetConstantForce({NAN, 0, 0}), DaliException);
  EXPECT_THROW(config.SetConstantForce({0, 2 * Limits::FORCE, 0}), DaliException);
  EXPECT_EQ(config.GetConstantForce(), Vector3::ZERO);
}

DynamicsWorldConfig Tolerant(bool planar) {
  DynamicsWorldConfig config = WorldConfig(planar);
  config.SetGravityTolerance(0.2F);
  return config;
}

TEST_P(SteadyInput, S6_NoiseInGravityLetsBodiesFallAsleepAndStayAsleep) {
  for (const float mean : {10.0F, 0.0F}) {
    const TestScene scene(Tolerant(Planar()));
    scene.Floor();
    const Actor box = scene.Box("box", {0, mean > 0 ? -10.0F : -100.0F, 0});
    Dice dice(1);
    for (int tick = 0; tick < 600; ++tick) {
      scene.world.SetGravity(Vector3(0, mean, 0) + dice.Within(0.05F));
      ASSERT_TRUE(tick < 120 || scene.stage.IsIdle()) << tick;
      scene.Ticks(1);
    }
    EXPECT_TRUE(Body(box).IsSleeping());
  }
}

TEST_P(SteadyInput, S6_EachSleeperMeasuresFromTheGravityThatItFellAsleepUnder) {
  const TestScene scene(Tolerant(Planar()));
  scene.Floor();
  const DynamicsBody first = Body(scene.Box("first", {0, -10, 0}));
  ASSERT_TRUE(scene.Settle());
  scene.world.SetGravity({0.15F, 10, 0});
  const DynamicsBody second = Body(scene.Box("second", {100, -10, 0}));
  ASSERT_TRUE(scene.Settle());
  scene.world.SetGravity({0.3F, 10, 0});
  EXPECT_FALSE(first.IsSleeping());
  EXPECT_TRUE(second.IsSleeping());
  ASSERT_TRUE(scene.Settle());
  scene.world.SetGravity({0.11F, 10, 0});
  EXPECT_TRUE(scene.stage.IsIdle());
  scene.world.SetGravity({0.36F, 10, 0});
  EXPECT_TRUE(first.IsSleeping());
  EXPECT_FALSE(second.IsSleeping());
}

TEST_P(SteadyInput, AnAwakeBodyFeelsTheExactGravity) {
  const TestScene scene(Tolerant(Planar()));
  const Actor ball = scene.Ball("ball", {});
  scene.world.SetGravity({0.1F, 10, 0});
  scene.Run(1);
  EXPECT_NEAR(VelocityOf(ball).x, 10, 0.01F);
}

DynamicsJoint Motorise(const TestScene& scene, const Actor& arm, float speed, float torque) {
  DynamicsJoint hinge = scene.Box("post", {}, {4, 4, 4}, 0).AddHingeJoint(arm, {});
  hinge.EnableMotor(DynamicsJoint::ANGULAR_Z, true);
  hinge.SetMotorVelocity(DynamicsJoint::ANGULAR_Z, speed);
  hinge.SetMotorForce(DynamicsJoint::ANGULAR_Z, torque);
  return hinge;
}

TEST_P(SteadyInput, S6_AMotorAtItsLimitSleepsAndWakesWhenTheLimitMoves) {
  world.SetGravity({});
  const Actor arm = Box("arm", {50, 0, 0}, {100, 10, 10});
  const DynamicsJoint hinge = Motorise(*this, arm, 2, 20);
  hinge.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Degree(-30), Degree(30));
  ASSERT_TRUE(Settle(2));
  EXPECT_NEAR(AngleOf(arm), PI / 6, 0.01F);
  hinge.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Degree(-30), Degree(90));
  ASSERT_TRUE(Settle(2));
  EXPECT_NEAR(AngleOf(arm), PI / 2, 0.01F);
  hinge.SetMotorVelocity(DynamicsJoint::ANGULAR_Z, -2);
  ASSERT_TRUE(Settle(3));
  EXPECT_NEAR(AngleOf(arm), -PI / 6, 0.01F);
}

TEST_P(SteadyInput, S6_AMotorThatIsBlockedSleepsAndWakesWhenTheWayIsClear) {
  world.SetGravity({});
  const Actor arm = Box("arm", {50, 0, 0}, {100, 10, 10});
  const Actor block = Box("block", {80, 50, 0}, {20, 20, 20}, 0);
  Motorise(*this, arm, 2, 5);
  ASSERT_TRUE(Settle(3));
  block.Unparent();
  EXPECT_FALSE(Settle(3));
  EXPECT_NEAR(SpinOf(arm).z, 2, 0.05F);
}

TEST_P(SteadyInput, S6_ASlowMotorAndAWeakOneHaveNotStalled) {
  for (const auto& [speed, torque] : {std::pair(0.002F, 20.0F), std::pair(5.0F, 0.002F)}) {
    const TestScene scene(Planar());
    scene.world.SetGravity({});
    Motorise(scene, scene.Box("hand", {50, 0, 0}, {100, 10, 10}), speed, torque);
    EXPECT_FALSE(scene.Settle(10)) << speed;
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
