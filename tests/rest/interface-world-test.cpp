#include <iomanip>
#include <iostream>

#include "lively-layouts.h"
#include "seeds.h"

namespace DaliDynamics::Testing {
namespace {

constexpr float PROMISED_SECONDS = 8;

TEST(InterfaceConfig, IsPlanarWithASettleTimeAndATolerance) {
  const DynamicsWorldConfig config = DynamicsWorldConfig::NewInterface();
  EXPECT_TRUE(config.IsPlanar());
  EXPECT_EQ(config.GetSettleTime(), 3);
  EXPECT_EQ(config.GetGravityTolerance(), 0.2F);
  EXPECT_EQ(Stage::New().InitializeDynamics(config).GetConfig().GetSettleTime(), 3);
  EXPECT_EQ(DynamicsWorldConfig::New().GetSettleTime(), 0);
  EXPECT_EQ(DynamicsWorldConfig::New().GetGravityTolerance(), 0);
}

TEST(InterfaceConfig, B1_BadValuesAreRefusedAndChangeNothing) {
  const DynamicsWorldConfig config = DynamicsWorldConfig::NewInterface();
  for (const float bad : {-1.0F, NAN, INFINITY}) {
    EXPECT_THROW(config.SetSettleTime(bad), DaliException);
    EXPECT_THROW(config.SetGravityTolerance(bad), DaliException);
  }
  EXPECT_EQ(config.GetSettleTime(), 3);
  EXPECT_EQ(config.GetGravityTolerance(), 0.2F);
}

struct LeftAlone : ::testing::TestWithParam<Layout> {};

INSTANTIATE_TEST_SUITE_P(, LeftAlone,
                         ::testing::Values(Layout{"TossedBalls", TossedBalls}, Layout{"MixedPile", MixedPile},
                                           Layout{"Sign", Sign}, Layout{"SwungChain", SwungChain},
                                           Layout{"Bubbles", Bubbles}, Layout{"SpringGraph", SpringGraph},
                                           Layout{"DriftingCards", DriftingCards}, Layout{"OverfullBox", OverfullBox},
                                           Layout{"Cloth", Cloth, true, true},
                                           Layout{"CharactersOnRubble", CharactersOnRubble},
                                           Layout{"Toys", Toys, false}),
                         ::testing::PrintToStringParamName());

// It prints its row of the table in docs/idle.md.
TEST_P(LeftAlone, S5_IsIdleWithinEightSecondsAndNothingHangsInTheAir) {
  std::vector<float> times;
  for (std::uint32_t seed = 0; seed < CountSeeds(); ++seed) {
    SWEEP("seed " << seed);
    Room room(Fitted(DynamicsWorldConfig::NewInterface(), GetParam()), seed);
    GetParam().build(room);
    EXPECT_LE(times.emplace_back(room.TimeToIdle(PROMISED_SECONDS)), PROMISED_SECONDS);
    for (const Actor& actor : room.bodies) {
      EXPECT_TRUE(room.world.GetGravity() == Vector3::ZERO || !Body(actor).GetContacts().empty() ||
                  actor.GetNumberOfJoints() > 0);
    }
  }
  std::ranges::sort(times);
  std::cout << std::fixed << std::setprecision(1) << GetParam() << ": median " << times.at(times.size() / 2)
            << " s, longest " << times.back() << " s\n";
}

TEST(Slowing, S5_ASignEndsHangingStraightAndIsBrakedLittleHarderThanItSwings) {
  for (const float drop : {40.0F, 100.0F, 200.0F, 450.0F}) {
    for (const float degrees : {3.0F, 30.0F, 80.0F}) {
      SWEEP("drop " << drop << ", " << degrees << " degrees");
      const TestScene scene(DynamicsWorldConfig::NewInterface());
      const Actor sign = Turned(scene.Box("sign", Turn(degrees).Rotate({0, drop, 0}), {120, 40, 10}), degrees);
      scene.Ball("hook", {}, 4, 0).AddHingeJoint(sign, {});
      float hardestOwn = 0;
      float hardestSlowed = 0;
      int tick = 0;
      for (float spin = 0; tick < 480 && scene.stage.Update(TICK); ++tick) {
        float& hardest = tick < 180 ? hardestOwn : hardestSlowed;
        hardest = std::max(hardest, std::abs(SpinOf(sign).z - std::exchange(spin, SpinOf(sign).z)));
      }
      EXPECT_LT(tick, 480);
      EXPECT_NEAR(X(sign), 0, 1);
      EXPECT_LE(hardestSlowed, 1.5F * hardestOwn);
    }
  }
}

TEST(Slowing, S5_ADriftingCardSlowsSmoothly) {
  const TestScene scene(DynamicsWorldConfig::NewInterface());
  scene.world.SetGravity({});
  const Actor card = Moving(scene.Box("card", {}), {300, 0, 0});
  for (float speed = 300; scene.stage.Update(TICK);) {
    const float lost = std::exchange(speed, VelocityOf(card).x) - VelocityOf(card).x;
    ASSERT_GE(lost, 0);
    ASSERT_LT(lost, 300 * 0.03F);
  }
}

TEST(Slowing, S5_WhatIsStillFallingIsNotHeldUp) {
  for (const float scale : {1.0F, 0.03F}) {
    const TestScene scene(DynamicsWorldConfig::NewInterface());
    const Actor flake = scene.Ball("flake", {});
    Body(flake).SetGravityScale(scale);
    EXPECT_FALSE(scene.Settle(12));
    EXPECT_NEAR(Y(flake), scale * GRAVITY * 12 * 12 / 2, scale * GRAVITY * 12 * 12 / 2 * 0.02F);
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
