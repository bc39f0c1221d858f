#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(Bounce);

TEST_P(Bounce, M1ReturnsItsShareOfTheSpeedAtTheTrueTime) {
  constexpr float HIT_TIME = 0.21F;  // inside a tick at every timing
  for (const float size : {4.0F, 40.0F, 10000.0F}) {
    for (const float speed : {10.0F, 100.0F, 1000.0F, 10000.0F}) {
      for (const float elasticity : {0.25F, 0.85F, 1.0F}) {
        SWEEP("size " << size << ", speed " << speed << ", elasticity " << elasticity);
        const TimedScene scene(timing);
        scene.world.SetGravity({});
        Elastic(scene.Floor());
        const Actor ball = scene.Ball("ball", {0, -size / 2 - speed * HIT_TIME, 0}, size);
        Moving(Elastic(ball, elasticity), {0, speed, 0});
        scene.Play(0.5F);
        const float back = elasticity * speed;
        const float height = back * (0.5F - HIT_TIME);
        EXPECT_TRUE(Near(VelocityOf(ball), {0, -back, 0}, 0.02F * back));
        EXPECT_NEAR(-PositionOf(ball).y - size / 2, height, 0.02F * height + HALF_PIXEL);
      }
    }
  }
}

/// The heights that a ball reaches after its first bounces, when it is dropped from that height.
std::vector<float> BounceHeights(const Timing& timing, float drop, float elasticity, std::size_t bounces) {
  const TimedScene scene(timing);
  Elastic(scene.Floor());
  const Actor ball = Elastic(scene.Ball("ball", {0, -10 - drop, 0}), elasticity);
  std::vector<float> heights;
  float last = drop;
  bool rising = false;
  const float flight = 2 * std::sqrt(2 * drop / GRAVITY);
  scene.Play(flight * static_cast<float>(bounces + 1), [&](float) {
    const float height = -PositionOf(ball).y - 10;
    if (rising && height < last && heights.size() < bounces) {
      heights.push_back(last);
    }
    rising = height == last ? rising : height > last;
    last = height;
  });
  return heights;
}

TEST_P(Bounce, M1AnElasticBallKeepsItsHeightOverTwentyBounces) {
  for (const float drop : {20.0F, 200.0F}) {
    const std::vector<float> heights = BounceHeights(timing, drop, 1, 20);
    EXPECT_EQ(heights.size(), 20U);
    for (const float height : heights) {
      EXPECT_NEAR(height, drop, 0.02F * drop);
    }
  }
}

TEST_P(Bounce, M1EachHeightIsTheLastTimesElasticitySquared) {
  const std::vector<float> heights = BounceHeights(timing, 400, 0.7F, 5);
  EXPECT_EQ(heights.size(), 5U);
  float last = 400;
  for (const float height : heights) {
    EXPECT_NEAR(std::sqrt(height / last), 0.7F, 0.02F * 0.7F);
    last = height;
  }
}

TEST_P(Bounce, M1AFlatBoxBouncesStraightByTheProductOfElasticities) {
  world.SetGravity({});
  Elastic(Floor(), 0.5F);
  const Actor box = Moving(Elastic(Box("box", {0, -100, 0}, {80, 20, 40}), 0.8F), {0, 700, 0});
  Play(0.5F);
  EXPECT_TRUE(Near(VelocityOf(box), {0, -280, 0}, 0.02F * 280));
  EXPECT_LT(SpinOf(box).Length() * 40, 0.02F * 280);
}

TEST_P(Bounce, M1AGlancingBounceKeepsTheSpeedAlongASmoothFloor) {
  world.SetGravity({});
  Elastic(WithFriction(Floor(), 0));
  const Actor ball = Moving(Elastic(Ball("ball", {0, -50, 0}), 0.5F), {2000, 300, 0});
  Play(0.5F);
  EXPECT_TRUE(Near(VelocityOf(ball), {2000, -150, 0}, 3));
}

TEST_P(Bounce, M1HoldsFarFromTheOrigin) {
  world.SetGravity({});
  Elastic(Box("wall", {99000, 99050, 0}, {100, 100, 100}, 0));
  const Actor ball = Moving(Elastic(Ball("ball", {99000, 98970, 0}, 4), 0.5F), {0, 100, 0});
  Play(0.5F);
  EXPECT_TRUE(Near(VelocityOf(ball), {0, -50, 0}, 1));
}

TEST_P(Bounce, M1TwoBallsKeepTheirMomentumAndPartByTheirElasticity) {
  for (const float mass : {0.1F, 1.0F, 10.0F}) {
    for (const float elasticity : {0.0F, 0.5F, 1.0F}) {
      SWEEP("mass " << mass << ", elasticity " << elasticity);
      const TimedScene scene(timing);
      scene.world.SetGravity({});
      const Actor left = Moving(Elastic(scene.Ball("left", {-100, 0, 0}, 20, mass), elasticity), {500, 0, 0});
      const Actor right = Moving(Elastic(scene.Ball("right", {})), {-200, 0, 0});
      scene.Play(0.5F);
      EXPECT_NEAR(mass * VelocityOf(left).x + VelocityOf(right).x, mass * 500 - 200, 0.1F);
      EXPECT_NEAR(VelocityOf(right).x - VelocityOf(left).x, elasticity * 700, 0.02F * elasticity * 700 + 1);
    }
  }
}

TEST_P(Bounce, M1EqualBallsPartAtARightAngle) {
  world.SetGravity({});
  const Actor cue = Moving(Elastic(WithFriction(Ball("cue", {-200, 0, 0}, 40), 0)), {1000, 0, 0});
  const Actor target = Elastic(Ball("target", {0, 24, 0}, 40));  // the normal is (0.8, 0.6)
  Play(0.5F);
  EXPECT_TRUE(Near(VelocityOf(target), {640, 480, 0}, 16));
  EXPECT_TRUE(Near(VelocityOf(cue), {360, -480, 0}, 16));
}

TEST_P(Bounce, E6ABounceWithinOneTickStartsAndEnds) {
  world.SetGravity({});
  Elastic(Floor());
  Moving(Elastic(Ball("ball", {0, -1000, 0}, 20, 2), 0.5F), {0, 8000, 0});
  Play(0.5F);
  ASSERT_EQ(log, (Log{"start floor ball", "end floor ball"}));
  const float impulse = 2 * 8000 / PX_PER_METRE * 1.5F;
  EXPECT_NEAR(events[0].GetImpulse(), impulse, 0.02F * impulse);
  EXPECT_NEAR(events[0].GetImpactSpeed(), 8000, 160);
}

}  // namespace
}  // namespace DaliDynamics::Testing
