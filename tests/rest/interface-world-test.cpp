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

INSTANTIATE_TEST_SUITE_P(
    , LeftAlone,
    ::testing::Values(Layout{"TossedBalls", TossedBalls},
                      Layout{.name = "MixedPile", .build = MixedPile, .lateShare = 0.05F}, Layout{"Sign", Sign},
                      Layout{"SwungChain", SwungChain}, Layout{.name = "Bubbles", .build = Bubbles, .lateShare = 0.2F},
                      Layout{.name = "SpringGraph", .build = SpringGraph, .lateShare = 1},
                      Layout{"DriftingCards", DriftingCards}, Layout{"OverfullBox", OverfullBox},
                      Layout{"Cloth", Cloth, true, true},
                      Layout{.name = "CharactersOnRubble", .build = CharactersOnRubble, .lateShare = 0.05F},
                      Layout{"Toys", Toys, false}),
    ::testing::PrintToStringParamName());

// It prints its row of the table in docs/idle.md.
TEST_P(LeftAlone, S5_IsIdleWithinEightSecondsAndNothingHangsInTheAir) {
  std::vector<float> times;
  for (std::uint32_t seed = 0; seed < CountSeeds(); ++seed) {
    SWEEP("seed " << seed);
    Room room(Fitted(DynamicsWorldConfig::NewInterface(), GetParam()), seed);
    GetParam().build(room);
    EXPECT_TRUE(room.GoesIdleInTime(times.emplace_back()));
    for (const Actor& actor : room.bodies) {
      EXPECT_TRUE(room.world.GetGravity() == Vector3::ZERO || !Body(actor).GetContacts().empty() ||
                  actor.GetNumberOfJoints() > 0);
    }
  }
  std::ranges::sort(times);
  const auto late = std::ranges::count_if(times, [](float seconds) { return seconds > PROMISED_SECONDS; });
  EXPECT_LE(static_cast<float>(late), GetParam().lateShare * static_cast<float>(times.size()));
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

TEST(Slowing, S5_ABoxNeverEndsOnItsCorner) {
  for (std::uint32_t seed = 0; seed < 3 * CountSeeds(); ++seed) {
    SWEEP("seed " << seed);
    Room room(DynamicsWorldConfig::NewInterface(), seed);
    const Actor box = room.Box({400, 200, 0}, {room.dice.Between(10, 250), room.dice.Between(40, 250), 40});
    room.Toss(Elastic(box, room.dice.OneOf({0.85F, 1.0F})), 2000, 10);
    float seconds = 0;
    EXPECT_TRUE(room.GoesIdleInTime(seconds));
    EXPECT_NEAR(std::sin(2 * AngleOf(box)), 0, 0.02F);
  }
}

TEST(Slowing, S5_ASwingWithALoadEndsHangingStraight) {
  for (const float length : {150.0F, 280.0F, 400.0F}) {
    Room room(DynamicsWorldConfig::NewInterface());
    const Actor seat = Moving(room.Box({400, 50 + length, 0}, {160, 20, 20}), {200, 0, 0});
    seat.AddRopeJoint(Vector3(330, 50, 0), length, {-70, 0, 0});
    seat.AddRopeJoint(Vector3(470, 50, 0), length, {70, 0, 0});
    WithFriction(Moving(room.Box({400, 25 + length, 0}, {40, 30, 20}), {200, 0, 0}), 1);
    EXPECT_LE(room.TimeToIdle(PROMISED_SECONDS), PROMISED_SECONDS);
    EXPECT_NEAR(X(seat), 400, 1) << length;
  }
}

TEST(Slowing, S5_ABalloonThatBarelyLiftsItsBasketRisesToTheCeiling) {
  Room room(DynamicsWorldConfig::NewInterface());
  const Actor balloon = room.Ball({400, 450, 0}, 60);
  balloon.AddRopeJoint(room.Box({400, 550, 0}, {30, 30, 30}), 100);
  Body(balloon).SetConstantForce({0, -20.2F, 0});
  EXPECT_LE(room.TimeToIdle(30), 30);
  EXPECT_NEAR(Y(balloon), 30, HALF_PIXEL);
}

TEST(Slowing, S6_AMotorThatIsTooWeakToLiftItsArmSettles) {
  const TestScene scene(DynamicsWorldConfig::NewInterface());
  const Actor arm = scene.Box("arm", {0, 50, 0}, {12, 100, 12});
  const DynamicsJoint hinge = scene.Ball("hook", {}, 4, 0).AddHingeJoint(arm, {});
  hinge.EnableMotor(DynamicsJoint::ANGULAR_Z, true);
  hinge.SetMotorVelocity(DynamicsJoint::ANGULAR_Z, 3);
  hinge.SetMotorForce(DynamicsJoint::ANGULAR_Z, 1);
  ASSERT_TRUE(scene.Settle(PROMISED_SECONDS + 1));
  EXPECT_NEAR(AngleOf(arm), std::asin(1 / (10 * 0.5F)), 0.01F);
}

TEST(Slowing, S5_ARowThatHasLongRestedPassesOnAHitInFull) {
  for (const bool byHand : {false, true}) {
    const TestScene scene(DynamicsWorldConfig::NewInterface());
    scene.world.SetGravity({});
    std::vector<Actor> row;
    for (const float x : {0.0F, 20.0F, 40.0F}) {
      row.push_back(Elastic(scene.Ball("ball", {x, 0, 0})));
    }
    const Actor paddle = Kinematic(Elastic(scene.Box("paddle", {-100, byHand ? 0.0F : 500.0F, 0})));
    scene.Run(10);
    if (!byHand) {
      Moving(Elastic(scene.Ball("striker", {-100, 0, 0})), {300, 0, 0});
    }
    for (int tick = 1; tick <= 18; ++tick) {
      paddle.SetPosition(-100 + 5 * static_cast<float>(tick), Y(paddle));
      scene.Ticks(1);
    }
    EXPECT_NEAR(VelocityOf(row.back()).x, byHand ? 600 : 300, 6) << byHand;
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
