#include "seeds.h"
#include "still-layouts.h"

namespace DaliDynamics::Testing {
namespace {

struct Case {
  Layout layout;
  float seconds;  // that it may take
};

std::ostream& operator<<(std::ostream& stream, const Case& each) { return stream << each.layout; }

struct StillScenes : ::testing::TestWithParam<Case> {};

// A damping of 0.6 leaves a rocking 63% of its speed each second, and a pile must first fall.
INSTANTIATE_TEST_SUITE_P(
    , StillScenes,
    ::testing::Values(Case{{"StandingPost", StandingPost}, 1}, Case{{"NudgedPost", NudgedPost}, 1},
                      Case{{"RockingCapsule", RockingCapsule}, 10}, Case{{"HangingChain", HangingChain}, 1},
                      Case{{"RoundedStack", RoundedStack}, 2}, Case{{"CharacterOnCrates", CharacterOnCrates}, 2},
                      Case{{"OverfullBox", OverfullBox}, 4}, Case{{"SlipperyPile", SlipperyPile}, 30},
                      Case{{"PileOfLetters", PileOfLetters}, 30}),
    ::testing::PrintToStringParamName());

TEST_P(StillScenes, S1_SleepWithDefaultSettings) {
  const auto& [layout, seconds] = GetParam();
  for (const bool planar : {true, false}) {
    for (std::uint32_t seed = 0; seed < std::max(1U, CountSeeds() / (planar ? 5 : 25)); ++seed) {
      SWEEP("planar " << planar << ", seed " << seed);
      Room room(WorldConfig(planar), seed);
      layout.build(room);
      EXPECT_LE(room.TimeToIdle(seconds), seconds);
    }
  }
}

TEST_IN_BOTH_WORLDS(GettingNowhere);

// An undamped spring of 40 rad/s.
Actor AddTrembler(const TestScene& scene, float amplitude) {
  scene.world.SetGravity({});
  const Actor ball = scene.Ball("trembler", {});
  ball.AddSpringJoint(Vector3::ZERO, Spring{1600, 0});
  return Moving(ball, {40 * amplitude, 0, 0});
}

TEST_P(GettingNowhere, S1_ATrembleThatCannotBeSeenSleepsAfterASecond) {
  const Actor ball = AddTrembler(*this, 0.2F);
  EXPECT_FALSE(Settle(0.9F));
  EXPECT_TRUE(Settle(0.2F));
  EXPECT_NEAR(X(ball), 0, 0.21F);
}

TEST_P(GettingNowhere, S1_OneThatCanBeSeenGoesOn) {
  AddTrembler(*this, 3);
  EXPECT_FALSE(Settle(1.5F));
}

TEST_P(GettingNowhere, S1_ASlowSteadyDriftKeepsATremblingIslandAwake) {
  world.SetGravity({});
  const Actor one = Moving(Ball("one", {}), {1.5F, 6, 0});
  const Actor two = Moving(Ball("two", {0, 50, 0}), {1.5F, -6, 0});
  one.AddSpringJoint(two, Spring{1600, 0}, 50);
  EXPECT_FALSE(Settle(10));
  EXPECT_NEAR(X(one), 15, 0.1F);
}

TEST_P(GettingNowhere, S1_ASleepVelocityOfZeroStillMeansNever) {
  Body(AddTrembler(*this, 0.2F)).SetLinearSleepVelocity(0);
  EXPECT_FALSE(Settle(2));
}

TEST_P(GettingNowhere, S1_AFullTurnInEachTickIsNotNowhere) {
  world.SetGravity({});
  Body(Ball("top", {})).SetAngularVelocity({0, 0, 2 * PI / TICK});
  EXPECT_FALSE(Settle(3));
}

}  // namespace
}  // namespace DaliDynamics::Testing
