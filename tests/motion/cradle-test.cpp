#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(LooseCradle);

/// Sends some balls into a row of five, and expects as many to leave at the far end while the rest stand still.
void ExpectCradle(bool planar, float gap, float speed, bool asleep, int strikers) {
  SWEEP("gap " << gap << ", speed " << speed << (asleep ? ", asleep" : ", awake"));
  const TestScene scene(planar);
  scene.world.SetGravity({});
  std::vector<Actor> balls;  // from the far end to the last striker
  const auto add = [&](float lead) {
    const float x = -static_cast<float>(balls.size()) * (40 + gap) - lead;
    return balls.emplace_back(Elastic(scene.Ball("ball", {x, 0, 0}, 40)));
  };
  for (int index = 0; index < 5; ++index) {
    Body(add(0)).SetSleepEnabled(asleep);
  }
  scene.Run(1.5F);
  ASSERT_EQ(Body(balls[2]).IsSleeping(), asleep);
  for (int index = 0; index < strikers; ++index) {
    Moving(add(33), {speed, 0, 0});
  }
  scene.Run(1.5F);
  for (int index = 0; index < 5 + strikers; ++index) {
    EXPECT_TRUE(Near(VelocityOf(balls[index]), {index < strikers ? speed : 0, 0, 0}, 0.02F * speed)) << index;
  }
}

TEST_P(LooseCradle, M1OneBallInSendsOneBallOut) {
  for (const float gap : {0.0F, 0.1F, 1.0F, 5.0F}) {
    for (const float speed : {100.0F, 600.0F, 3000.0F}) {
      ExpectCradle(Planar(), gap, speed, false, 1);
      ExpectCradle(Planar(), gap, speed, true, 1);
    }
  }
}

TEST_P(LooseCradle, M1TwoBallsInSendTwoBallsOut) {
  for (const float gap : {0.0F, 1.0F}) {
    ExpectCradle(Planar(), gap, 600, false, 2);
    ExpectCradle(Planar(), gap, 600, true, 2);
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
