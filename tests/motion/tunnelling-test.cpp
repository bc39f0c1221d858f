#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(FastBody);

Actor AddThinWall(const TestScene& scene, float x = 0) { return scene.Box("wall", {x, 0, 0}, {1, 4000, 4000}, 0); }

/// Fires a 4 px body at the wall that `build` makes at x = 0, from distances that meet it at many points of a tick.
void ExpectWallHolds(const Timing& timing, DynamicsShape::ShapeType type,
                     const std::function<void(const TestScene&)>& build) {
  for (const float speed : {200.0F, 2000.0F, 10000.0F}) {
    for (const float ticksAway : {0.1F, 0.5F, 1.0F, 2.3F, 2.9F}) {
      SWEEP("shape " << type << ", speed " << speed << ", " << ticksAway << " ticks away");
      const TimedScene scene(timing);
      scene.world.SetGravity({});
      build(scene);
      const Vector3 start(-2.5F - speed * ticksAway * TICK, 7, 3);
      const Actor shot = Moving(scene.Add("shot", start, {4, 4, 4}, type, 1), {speed, 0, 0});
      scene.Play(1.0F / 6);
      EXPECT_LT(PositionOf(shot).x, 0);
      EXPECT_FALSE(scene.log.empty());
    }
  }
}

TEST_P(FastBody, M2AThinWallStopsEveryShape) {
  for (const auto type : {DynamicsShape::SPHERE, DynamicsShape::CUBE, DynamicsShape::CAPSULE, DynamicsShape::CYLINDER,
                          DynamicsShape::CONE, DynamicsShape::ROUNDED_RECTANGLE}) {
    ExpectWallHolds(timing, type, [](const TestScene& scene) { AddThinWall(scene); });
  }
}

TEST_P(FastBody, M2AKinematicWallStopsABall) {
  ExpectWallHolds(timing, DynamicsShape::SPHERE, [](const TestScene& scene) { Kinematic(AddThinWall(scene)); });
}

TEST_P(FastBody, M2AMeshStopsABallFromEitherSide) {
  for (const float degrees : {90.0F, -90.0F}) {
    ExpectWallHolds(timing, DynamicsShape::SPHERE,
                    [degrees](const TestScene& scene) { Turned(AddMeshFloor(scene, 400, 4), degrees); });
  }
}

TEST_P(FastBody, M2ABallStopsAtTheWallAndNotShortOfIt) {
  world.SetGravity({});
  AddThinWall(*this);
  const Actor ball = Moving(Ball("ball", {-444, 0, 0}, 4), {10000, 0, 0});
  Play(0.5F);
  EXPECT_TRUE(Near(PositionOf(ball), {-2.5F, 0, 0}, HALF_PIXEL));
}

TEST_P(FastBody, M2ASleepingCardIsCarriedAlong) {
  world.SetGravity({});
  const Actor card = Box("card", {}, {1, 100, 100}, 9);
  ASSERT_TRUE(Settle());
  const Actor ball = Moving(Ball("ball", {-444, 0, 0}, 4), {10000, 0, 0});
  Play(1.0F / 6);
  EXPECT_LT(PositionOf(ball).x, PositionOf(card).x);
  EXPECT_NEAR(VelocityOf(card).x, 1000, 20);
}

TEST_P(FastBody, M2TwoFastBallsMeetHeadOn) {
  world.SetGravity({});
  const Actor left = Moving(Elastic(Ball("left", {-444, 0, 0}, 4)), {10000, 0, 0});
  const Actor right = Moving(Elastic(Ball("right", {444, 0, 0}, 4)), {-10000, 0, 0});
  Play(1.0F / 6);
  EXPECT_NEAR(VelocityOf(left).x, -10000, 200);
  EXPECT_NEAR(VelocityOf(right).x, 10000, 200);
}

TEST_P(FastBody, M2ARicochetDoesNotCrossTheWallBehind) {
  world.SetGravity({});
  Elastic(AddThinWall(*this, -30));
  Elastic(AddThinWall(*this, 30));
  const Actor ball = Moving(Elastic(Ball("ball", {}, 4)), {10000, 0, 0});  // three bounces in a tick
  float farthest = 0;
  Play(1, [&](float) { farthest = std::max(farthest, std::abs(PositionOf(ball).x)); });
  EXPECT_LT(farthest, 27.5F + HALF_PIXEL);
  EXPECT_NEAR(VelocityOf(ball).Length(), 10000, 200);
}

TEST_P(FastBody, M2ABallThatIsStruckInMidTickDoesNotCrossTheWall) {
  world.SetGravity({});
  AddThinWall(*this);
  const Actor target = Elastic(Ball("target", {-20, 0, 0}, 4));
  const Actor striker = Moving(Elastic(Ball("striker", {-400, 0, 0}, 4)), {10000, 0, 0});
  Play(0.5F);
  EXPECT_LT(PositionOf(target).x, 0);
  EXPECT_LT(PositionOf(striker).x, PositionOf(target).x);
}

TEST_P(FastBody, M2AFastThinPaddleDoesNotSkipABall) {
  world.SetGravity({});
  const Actor paddle = Kinematic(AddThinWall(*this));
  const Actor ball = Ball("ball", {333, 0, 0}, 4);
  Play(1.5F);
  Drive(paddle, {5000, 0, 0}, 0.5F);
  EXPECT_GT(PositionOf(ball).x, PositionOf(paddle).x - 5000 * Lag());
}

TEST_P(FastBody, M2AThinCardLandsOnAThinShelf) {
  Box("shelf", {0, 0.5F, 0}, {2000, 1, 2000}, 0);
  const Actor card = Turned(Box("card", {0, -2000, 0}, {100, 1, 60}), 10);
  Play(5);
  EXPECT_NEAR(PositionOf(card).y, -0.5F, HALF_PIXEL);
}

TEST_P(FastBody, M2ANearMissIsAMiss) {
  world.SetGravity({});
  Box("post", {0, 14, 0}, {20, 20, 20}, 0);  // 2 px clear of the ball's path
  const Actor ball = Moving(Ball("ball", {-444, 0, 0}, 4), {10000, 0, 0});
  Play(1.0F / 6);
  EXPECT_TRUE(Near(VelocityOf(ball), {10000, 0, 0}, 1));
  EXPECT_EQ(log, Log{});
}

TEST_P(FastBody, F4TheFilterDecidesForFastBodiesToo) {
  world.SetGravity({});
  const DynamicsBody wall = Body(AddThinWall(*this));
  wall.SetCollisionMask(0);
  wall.SetCollisionGroupIndex(3);
  const Actor refused = Moving(Ball("refused", {-444, 0, 0}, 4), {10000, 0, 0});
  const Actor sameIndex = Moving(Ball("same index", {-444, 50, 0}, 4), {10000, 0, 0});
  Body(sameIndex).SetCollisionGroupIndex(3);
  Play(0.5F);
  EXPECT_NEAR(PositionOf(refused).x, 5000 - 444, HALF_PIXEL);
  EXPECT_LT(PositionOf(sameIndex).x, 0);
}

TEST_P(FastBody, E12AThinSensorIsNotSkipped) {
  world.SetGravity({});
  Body(AddThinWall(*this)).SetSensor(true);
  const Actor ball = Moving(Ball("ball", {-444, 0, 0}, 4), {10000, 0, 0});
  Play(0.5F);
  EXPECT_EQ(log, (Log{"start wall ball", "end wall ball"}));
  EXPECT_NEAR(PositionOf(ball).x, 5000 - 444, HALF_PIXEL);
}

}  // namespace
}  // namespace DaliDynamics::Testing
