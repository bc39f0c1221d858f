#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Belts);

Actor AddBelt(const TestScene& scene, const Vector3& velocity) {
  Actor belt = WithFriction(scene.Floor(), 1);
  Body(belt).SetSurfaceVelocity(velocity);
  return belt;
}

TEST_P(Belts, FrictionBringsALoadUpToTheSpeedOfOne) {
  for (const float speed : {-300.0F, 100.0F}) {
    SWEEP("speed " << speed);
    const TestScene scene(Planar());
    EXPECT_EQ(Body(AddBelt(scene, {speed, 0, 0})).GetSurfaceVelocity(), Vector3(speed, 0, 0));
    const Actor box = WithFriction(scene.Box("box", {0, -5, 0}, {40, 10, 40}), 0.25F);
    scene.Run(0.2F);
    EXPECT_NEAR(VelocityOf(box).x, std::copysign(0.25F * GRAVITY * 0.2F, speed), 5);
    scene.Run(2);
    EXPECT_TRUE(Near(VelocityOf(box), {speed, 0, 0}, 1));
    EXPECT_EQ(scene.log, Log{"start floor box"});
  }
}

TEST_P(Belts, OnlyWhatRunsAlongTheSurfaceCounts) {
  AddBelt(*this, {0, -500, 80});
  const Actor box = Box("box", {0, -5, 0}, {40, 10, 40});
  Run(1);
  EXPECT_TRUE(Near(VelocityOf(box), {0, 0, Planar() ? 0.0F : 80.0F}, 1));
}

TEST_P(Belts, ABallEndsUpRollingOnOne) {
  AddBelt(*this, {300, 0, 0});
  const Actor ball = Ball("ball", {0, -10, 0});
  Run(2);
  // Its angular momentum about the point of contact stays zero.
  const float factor = BallInertiaFactor(Planar());
  EXPECT_NEAR(VelocityOf(ball).x, 300 * factor / (1 + factor), 2);
}

TEST_P(Belts, ABounceOnOneGetsItsShareToo) {
  world.SetGravity({});
  Elastic(AddBelt(*this, {1000, 0, 0}));
  const Actor ball = Moving(Elastic(WithFriction(Ball("ball", {0, -30, 0}), 0.1F)), {0, 200, 0});
  Run(0.5F);
  EXPECT_TRUE(Near(VelocityOf(ball), {0.1F * 400, -200, 0}, 2));
}

TEST_P(Belts, S4AnEmptyOneLetsTheStageRestAndAChangeWakesItsLoad) {
  const Actor belt = AddBelt(*this, {100, 0, 0});
  EXPECT_TRUE(Settle(0.1F));
  Body(belt).SetSurfaceVelocity({});
  const Actor box = Box("box", {0, -5, 0}, {40, 10, 40});
  ASSERT_TRUE(Settle());
  Body(belt).SetSurfaceVelocity({100, 0, 0});
  Run(1);
  const float before = X(box);
  Run(1);
  EXPECT_NEAR(X(box) - before, 100, 2);
}

TEST_P(Belts, S2ALoadThatIsHeldBackSleepsAndGoesOnWhenItIsLetGo) {
  AddBelt(*this, {100, 0, 0});
  const Actor gate = Box("gate", {50, -20, 0}, {10, 40, 100}, 0);
  const Actor box = Box("box", {0, -5, 0}, {40, 10, 40});
  Run(3);
  EXPECT_TRUE(GetTestedTuning() == DynamicsWorldConfig::STOCK || Body(box).IsSleeping());
  gate.Unparent();
  Run(0.5F);
  const float from = X(box);
  Run(0.5F);
  // On Bullet's solver the box hops, so only its mean speed is that of the belt.
  if (GetTestedTuning() == DynamicsWorldConfig::TUNED) {
    EXPECT_NEAR(VelocityOf(box).x, 100, 1);
  }
  Run(0.5F);
  EXPECT_NEAR(X(box) - from, 100, 1);
}

TEST_P(Belts, ADynamicOneDrivesItselfLikeATread) {
  Floor();
  const Actor tread = Box("tread", {0, -5, 0}, {60, 10, 40});
  Body(tread).SetSurfaceVelocity({-50, 0, 0});
  Run(1);
  EXPECT_NEAR(VelocityOf(tread).x, 50, 1);
}

TEST_P(Belts, B1ABadSpeedIsRefused) {
  const DynamicsBody belt = Body(AddBelt(*this, {1, 0, 0}));
  EXPECT_THROW(belt.SetSurfaceVelocity({NAN, 0, 0}), DaliException);
  EXPECT_THROW(belt.SetSurfaceVelocity({0, 2 * Limits::SPEED, 0}), DaliException);
  EXPECT_EQ(belt.GetSurfaceVelocity(), Vector3(1, 0, 0));
}

}  // namespace
}  // namespace DaliDynamics::Testing
