#include "joint-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(JointedBody);

/// Two balls, 40 px apart along x and locked together.
std::vector<Actor> AddDumbbell(const TestScene& scene, float y, float diameter) {
  std::vector balls{scene.Ball("left", {-20, y, 0}, diameter), scene.Ball("right", {20, y, 0}, diameter)};
  balls[0].AddDynamicsJoint(balls[1], {20, 0, 0});
  return balls;
}

TEST_P(JointedBody, M1ADumbbellBouncesByItsElasticity) {
  for (const float speed : {10.0F, 500.0F, 10000.0F}) {
    const TimedScene scene(timing);
    scene.world.SetGravity({});
    Elastic(scene.Floor());
    const std::vector<Actor> balls = AddDumbbell(scene, -10 - 0.21F * speed, 20);
    for (const Actor& ball : balls) {
      Moving(Elastic(ball, 0.5F), {0, speed, 0});
    }
    scene.Play(0.5F);
    for (const Actor& ball : balls) {
      EXPECT_TRUE(Near(VelocityOf(ball), {0, -speed / 2, 0}, 0.01F * speed));
    }
  }
}

TEST_P(JointedBody, M1AHitOnOneEndBouncesBoth) {
  world.SetGravity({});
  Elastic(Box("wall", {200, 0, 0}, {100, 400, 400}, 0));
  const std::vector<Actor> balls = AddDumbbell(*this, 0, 20);
  for (const Actor& ball : balls) {
    Moving(Elastic(ball, 0.8F), {500, 0, 0});
  }
  Play(0.5F);
  EXPECT_TRUE(Near(VelocityOf(balls[0]), {-400, 0, 0}, 8));
  EXPECT_TRUE(Near(VelocityOf(balls[1]), {-400, 0, 0}, 8));
}

TEST_P(JointedBody, M1ABallOnASliderKeepsItsHeightOverTwentyBounces) {
  Elastic(Floor());
  const Actor ball = Elastic(Ball("ball", {0, -90, 0}));  // a bounce takes 0.8 s
  AddPeg(*this).AddSliderJoint(ball, Vector3::YAXIS, -1000, 1000);
  Play(15.5F);
  float highest = 0;
  Play(1, [&](float) { highest = std::max(highest, -PositionOf(ball).y - 10); });
  EXPECT_NEAR(highest, 80, 0.02F * 80);
}

TEST_P(JointedBody, M1ACradleOnRopesPassesTheSwingAlong) {
  std::vector<Actor> balls;
  for (const float x : {0.0F, 40.0F, 80.0F, 120.0F, 160.0F}) {
    const Vector3 hook(x, -400, 0);
    balls.push_back(Elastic(Ball("ball", hook + Turn(x == 0 ? 10 : 0).Rotate({0, 400, 0}), 40)));
    balls.back().AddRopeJoint(hook, 400);
  }
  Play(2);  // half a period
  const float swing = 400 * std::sin(10 * PI / 180);
  EXPECT_NEAR(PositionOf(balls[4]).x - 160, swing, 0.03F * swing);
  for (int index = 0; index < 4; ++index) {
    EXPECT_NEAR(PositionOf(balls[index]).x, 40 * static_cast<float>(index), 0.03F * swing) << index;
  }
}

TEST_P(JointedBody, M2AThinShelfStopsAFastDumbbell) {
  world.SetGravity({});
  Box("shelf", {}, {400, 1, 400}, 0);
  const std::vector<Actor> balls = AddDumbbell(*this, -444, 4);
  for (const Actor& ball : balls) {
    Moving(ball, {0, 10000, 0});
  }
  Play(0.5F);
  EXPECT_LT(std::max(PositionOf(balls[0]).y, PositionOf(balls[1]).y), 0);
  EXPECT_NEAR(Distance(balls[0], balls[1]), 40, HALF_PIXEL);
}

TEST_P(JointedBody, M2AStiffSpringDoesNotPullABallThroughAWall) {
  world.SetGravity({});
  Box("wall", {}, {1, 400, 400}, 0);
  const Actor ball = Ball("ball", {-30, 0, 0}, 4);
  ball.AddSpringJoint(Vector3(500, 0, 0), Spring::FromDuration(0.2F));
  Play(1);
  EXPECT_NEAR(PositionOf(ball).x, -2.5F, HALF_PIXEL);
}

TEST_P(JointedBody, M6AKinematicHandCarriesItsLoadAtItsTrueSpeed) {
  const Actor hand = Kinematic(AddPeg(*this));
  const Actor ball = Ball("ball", {0, 50, 0});
  hand.AddDynamicsJoint(ball, {0, 50, 0});
  Play(1.5F);
  ASSERT_TRUE(Body(ball).IsSleeping());
  Drive(hand, {300, 0, 0}, 1);
  EXPECT_TRUE(Near(VelocityOf(ball), {300, 0, 0}, 6));
  EXPECT_TRUE(Near(PositionOf(ball) - PositionOf(hand), {-300 * Lag(), 50, 0}, HALF_PIXEL));
}

TEST_P(JointedBody, E10TheFloorFeelsTheWeightThatAJointPassesDown) {
  Floor();
  const Actor foot = Box("foot", {0, -10, 0}, {80, 20, 80}, 2);
  foot.AddDynamicsJoint(Ball("head", {0, -60, 0}, 20, 3), {0, -25, 0});
  EXPECT_TRUE(Settle(2));
  EXPECT_EQ(log, Log{"start floor foot"});
  const std::vector<DynamicsCollision> contacts = Body(foot).GetContacts();
  ASSERT_EQ(contacts.size(), 1U);
  EXPECT_NEAR(contacts[0].GetImpactForce(), 50, 1);
}

TEST_P(JointedBody, F1AJointedPairCollidesOnlyWhenAskedTo) {
  const Actor shelf = Box("shelf", {0, 20, 0}, {200, 40, 200}, 0);
  const Actor ball = Ball("ball", {0, -10, 0});
  Body(shelf).SetCollisionGroupIndex(1);
  Body(ball).SetCollisionGroupIndex(1);
  ASSERT_TRUE(Settle());
  const DynamicsJoint rail = shelf.AddSliderJoint(ball, Vector3::YAXIS, -50, 5);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(ball).y, -5, HALF_PIXEL);
  EXPECT_EQ(log, (Log{"start shelf ball", "end shelf ball"}));
  rail.SetCollisionEnabled(true);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(ball).y, -10, HALF_PIXEL);
  EXPECT_EQ(log.back(), "start shelf ball");
}

}  // namespace
}  // namespace DaliDynamics::Testing
