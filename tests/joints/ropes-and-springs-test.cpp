#include "joint-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Rope);

TEST_P(Rope, IsSlackUntilItsLengthAndThenBearsTheWeight) {
  const Actor ball = Ball("ball", {0, -100, 0}, 20, 3);
  const DynamicsJoint rope = AddPeg(*this).AddRopeJoint(ball, 200);
  Run(0.5F);
  EXPECT_NEAR(PositionOf(ball).y, GRAVITY / 8 - 100, 0.1F);
  EXPECT_TRUE(Near(rope.GetCurrentForce(), {}, 0.001F));
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(ball), {0, 200, 0}, HALF_PIXEL));
  EXPECT_TRUE(Near(rope.GetCurrentForce(), {0, -30, 0}, 0.6F));
}

TEST_P(Rope, SwingsFromAFixedPointAsASimplePendulum) {
  const Vector3 hook(300, -50, 0);
  const Actor ball = Ball("ball", hook + Turn(5).Rotate({0, 250, 0}), 100);
  const DynamicsJoint rope = ball.AddRopeJoint(hook, 250);
  const float period = 2 * PI * std::sqrt(250 / GRAVITY);
  EXPECT_NEAR(MeasurePeriod(*this, 3 * period, [&] { return PositionOf(ball).x - hook.x; }), period, 0.01F * period);
  EXPECT_FALSE(rope.GetActor(false));
}

TEST_P(Rope, TowsWithoutLosingMomentumBetweenItsOffsets) {
  world.SetGravity({});
  const Actor tug = Moving(Box("tug", {50, 0, 0}), {400, 0, 0});
  const Actor barge = Box("barge", {}, {20, 20, 20}, 3);
  tug.AddRopeJoint(barge, 100, {-10, 0, 0}, {10, 0, 0});
  float longest = 0;
  for (int tick = 0; tick < 30; ++tick) {
    Ticks(1);
    longest = std::max(longest, Distance(tug, barge));
  }
  EXPECT_NEAR(longest, 120, HALF_PIXEL);
  EXPECT_TRUE(Near(VelocityOf(tug), {100, 0, 0}, 2));
  EXPECT_TRUE(Near(VelocityOf(barge), {100, 0, 0}, 2));
}

TEST_P(Rope, S2ANewLengthWakesItsLoad) {
  const Actor ball = Ball("ball", {0, 100, 0});
  const DynamicsJoint rope = ball.AddRopeJoint(Vector3::ZERO, 100);
  for (const float length : {160.0F, 120.0F}) {
    ASSERT_TRUE(Settle());
    rope.SetLength(length);
    EXPECT_TRUE(Settle());
    EXPECT_NEAR(PositionOf(ball).y, length, HALF_PIXEL);
  }
}

TEST_AT_EVERY_TIMING(SpringJoint);

TEST_P(SpringJoint, SagsByGravityOverItsStiffnessAtAnyMass) {
  for (const float mass : {0.01F, 100.0F}) {
    const Vector3 hook(mass * 5, 0, 0);
    const Actor ball = Ball("ball", hook + Vector3(0, 50, 0), 20, mass);
    const DynamicsJoint spring = ball.AddSpringJoint(hook, Spring{50, 14}, 50);
    EXPECT_TRUE(Settle());
    EXPECT_TRUE(Near(PositionOf(ball), hook + Vector3(0, 50 + GRAVITY / 50, 0), HALF_PIXEL)) << mass;
    EXPECT_TRUE(Near(spring.GetCurrentForce(), {0, -10 * mass, 0}, 0.2F * mass)) << mass;
  }
}

TEST_P(SpringJoint, HasItsPeriodBetweenAnyTwoMasses) {
  for (const float mass : {0.0F, 1.0F, 20.0F}) {
    const TimedScene scene(timing);
    scene.world.SetGravity({});
    const Actor first = scene.Ball("first", {}, 20, mass);
    const Actor second = scene.Ball("second", {150, 0, 0});
    first.AddSpringJoint(second, Spring{4 * PI * PI, 0}, 100);
    EXPECT_NEAR(MeasurePeriod(scene, 3, [&] { return Distance(first, second) - 100; }), 1, 0.02F) << mass;
  }
}

TEST_P(SpringJoint, OfNoLengthFollowsTheCriticallyDampedCurve) {
  world.SetGravity({});
  const Vector3 start(120, -160, 0);
  const Actor ball = Ball("ball", start, 20, 7);
  ball.AddSpringJoint(Vector3::ZERO, Spring::FromDuration(2));
  for (const float time : {0.5F, 1.0F, 1.5F}) {
    Play(0.5F);
    EXPECT_TRUE(Near(PositionOf(ball), start * ((1 + PI * time) * std::exp(-PI * time)), 0.02F * 200)) << time;
  }
  EXPECT_TRUE(Settle());
}

TEST_P(SpringJoint, PushesApartToItsRestLengthBetweenItsOffsets) {
  world.SetGravity({});
  const Actor left = Box("left", {-20, 0, 0});
  const Actor right = Box("right", {20, 0, 0});
  left.AddSpringJoint(right, Spring::FromDuration(0.5F), 100, {-10, 0, 0}, {10, 0, 0});
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(left), {-40, 0, 0}, HALF_PIXEL));
  EXPECT_TRUE(Near(PositionOf(right), {40, 0, 0}, HALF_PIXEL));
}

}  // namespace
}  // namespace DaliDynamics::Testing
