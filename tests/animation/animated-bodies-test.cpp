#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(AnimatedBodies);

TEST_P(AnimatedBodies, AKinematicOnePushesAtItsTrueSpeed) {
  world.SetGravity({});
  const Actor pusher = Kinematic(Box("pusher", {}));
  const Actor ball = Ball("ball", {100, 0, 0});
  Play(1.0F / 6);
  const Animation animation = Animation::New(1);
  animation.MoveBy(pusher, {480, 0, 0});
  animation.Play();
  Play(0.5F);
  EXPECT_NEAR(X(pusher), 240, 0.01F);
  EXPECT_NEAR(VelocityOf(pusher).x, 480, 0.1F);
  EXPECT_NEAR(VelocityOf(ball).x, 480, 480 * 0.02F);
}

TEST_P(AnimatedBodies, AWheelKeepsItsSpeedFromLoopToLoop) {
  const Actor wheel = Kinematic(Box("wheel", {}));
  const Animation animation = Animation::New(0.31F);
  animation.RotateBy(wheel, Degree(360), Vector3::ZAXIS);
  animation.SetLooping(true);
  animation.Play();
  Play(1.0F / 6);
  Play(1, [&](float) { EXPECT_NEAR(SpinOf(wheel).z, 2 * PI / 0.31F, 0.01F); });
  EXPECT_EQ(world.GetAwakeActors(), std::vector{wheel});
}

TEST_P(AnimatedBodies, TheJumpBackOfALoopFlingsNothing) {
  world.SetGravity({});
  const Actor belt = Kinematic(Box("belt", {}));
  const Animation animation = Animation::New(0.5F);
  animation.MoveBy(belt, {300, 0, 0});
  animation.SetLooping(true);
  animation.Play();
  Play(1.0F / 3);
  const Actor behind = Ball("behind", {140, 0, 0});
  Play(1.0F / 3, [&](float) { EXPECT_NEAR(VelocityOf(belt).x, 600, 0.1F); });
  EXPECT_EQ(X(behind), 140);
}

TEST_P(AnimatedBodies, AGrowingOneEasesItsNeighbourAside) {
  world.SetGravity({});
  const Actor bubble = Ball("bubble", {}, 40);
  const Actor neighbour = Ball("neighbour", {40, 0, 0}, 40);
  const Animation animation = Animation::New(0.5F);
  animation.Resize(bubble, 100, 100);
  animation.Play();
  Play(1);
  EXPECT_GT(X(neighbour) - X(bubble), 70 - HALF_PIXEL);
  EXPECT_LE(VelocityOf(neighbour).x, 60);  // the speed of the bubble's rim
}

TEST_P(AnimatedBodies, ADynamicOneGathersNoSpeedOnTheWay) {
  const Actor ball = Ball("ball", {});
  const Animation animation = Animation::New(1);
  animation.MoveTo(ball, {100, 0, 0});
  animation.Play();
  Play(1);
  EXPECT_TRUE(Near(PositionOf(ball), {100, 0, 0}, HALF_PIXEL));
  EXPECT_LE(VelocityOf(ball).Length(), GRAVITY * TICK + 0.1F);
}

}  // namespace
}  // namespace DaliDynamics::Testing
