#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

DynamicsWorldConfig SteppedConfig(bool planar, int subSteps, float tickRate = 60) {
  DynamicsWorldConfig config = WorldConfig(planar);
  config.SetSimulationSubSteps(subSteps);
  config.SetTickRate(tickRate);
  config.SetSleepEnabled(false);
  return config;
}

TEST_IN_BOTH_WORLDS(Forces);

TEST_P(Forces, E10_ARestingBodyReportsItsWeightAtAnyRate) {
  for (const int subSteps : {1, 3, 8}) {
    for (const float tickRate : {60.0F, 120.0F}) {
      for (const int frameRate : {30, 60, 144}) {
        SCOPED_TRACE(::testing::Message() << subSteps << " sub-steps, " << tickRate << " Hz, " << frameRate << " fps");
        const TestScene scene(SteppedConfig(Planar(), subSteps, tickRate));
        scene.Floor();
        scene.Box("box", {0, -10, 0}, {40, 20, 40}, 2.5F);
        DynamicsCollision last;
        scene.world.SignalCollisionActive().Connect([&](auto, auto pairs) { last = pairs[0]; });
        for (int frame = 0; frame < frameRate / 2; ++frame) {
          scene.stage.Update(1 / static_cast<float>(frameRate));
        }
        EXPECT_NEAR(last.GetImpactForce(), 25, 0.5);
        EXPECT_NEAR(last.GetImpulse() * tickRate, last.GetImpactForce(), 1e-3);
      }
    }
  }
}

TEST_P(Forces, E10_AnImpactReportsTheChangeOfMomentumWhereverInTheTickItFalls) {
  for (const int subSteps : {1, 4}) {
    for (const float elasticity : {0.0F, 0.5F, 1.0F}) {
      for (const float speed : {200.0F, 10000.0F}) {
        for (const float phase : {0.05F, 0.4F, 0.95F}) {
          SCOPED_TRACE(::testing::Message()
                       << subSteps << " sub-steps, e " << elasticity << ", " << speed << " px/s, phase " << phase);
          const TestScene scene(SteppedConfig(Planar(), subSteps));
          scene.world.SetGravity({});
          Body(scene.Floor()).SetElasticity(1);
          const DynamicsBody ball = Body(scene.Ball("ball", {0, -10 - speed * TICK * (2 + phase), 0}, 20, 2));
          ball.SetElasticity(elasticity);
          ball.SetLinearVelocity({0, speed, 0});
          scene.Ticks(5);
          ASSERT_FALSE(scene.events.empty());
          const float impulse = 2 * speed * 0.01F * (1 + elasticity);
          EXPECT_NEAR(scene.events[0].GetImpulse(), impulse, 0.02 * impulse);
          EXPECT_NEAR(scene.events[0].GetImpactSpeed(), speed, 0.02 * speed);
        }
      }
    }
  }
}

TEST_P(Forces, E10_AFallAddsAtMostOneTicksWeight) {
  for (const int subSteps : {1, 4}) {
    for (const float height : {50.0F, 123.0F, 400.0F}) {
      SCOPED_TRACE(::testing::Message() << subSteps << " sub-steps, from " << height << " px");
      const TestScene scene(SteppedConfig(Planar(), subSteps));
      Body(scene.Floor()).SetElasticity(1);
      Body(scene.Ball("ball", {0, -10 - height, 0}, 20, 2)).SetElasticity(0.5F);
      scene.Run(1);
      ASSERT_FALSE(scene.events.empty());
      const float impulse = 2 * std::sqrt(2 * GRAVITY * height) * 0.01F * 1.5F;
      EXPECT_GE(scene.events[0].GetImpulse(), 0.98F * impulse);
      EXPECT_LE(scene.events[0].GetImpulse(), 1.02F * (impulse + 20 * TICK));
    }
  }
}

TEST_P(Forces, E10_AJointedBodyReportsTheWeightThatItCarries) {
  Floor();
  const Actor base = Box("base", {0, -10, 0}, {60, 20, 60}, 2);
  base.AddDynamicsJoint(Ball("load", {0, -50, 0}), {0, -20, 0});
  Ticks(25);
  const auto contacts = Body(base).GetContacts();
  ASSERT_EQ(contacts.size(), 1U);
  EXPECT_NEAR(contacts[0].GetImpactForce(), 30, 0.6);
}

TEST_P(Forces, E10_ABodyOnASliderReportsItsBounce) {
  world.SetGravity({});
  Body(Floor()).SetElasticity(1);
  const Actor ball = Ball("ball", {0, -50, 0}, 20, 2);
  Box("rail", {0, -200, 0}, {20, 20, 20}, 0).AddSliderJoint(ball, Vector3::YAXIS, -1000, 1000);
  Body(ball).SetElasticity(0.5F);
  Body(ball).SetLinearVelocity({0, 500, 0});
  Ticks(10);
  ASSERT_EQ(log, (Log{"start floor ball", "end floor ball"}));
  EXPECT_NEAR(events[0].GetImpulse(), 2 * 5 * 1.5, 0.3);
}

TEST_P(Forces, ACollisionSaysWhereFromEachBodysPointOfView) {
  Floor();
  const Actor ball = Ball("ball", {70, -12, 0});
  Ticks(10);
  ASSERT_EQ(log, Log{"start floor ball"});
  EXPECT_TRUE(Near(events[0].GetNormal(), {0, 1, 0}, 0.01F));
  const auto contacts = Body(ball).GetContacts();
  ASSERT_EQ(contacts.size(), 1U);
  EXPECT_TRUE(Near(contacts[0].GetNormal(), {0, -1, 0}, 0.01F));
  EXPECT_TRUE(Near(contacts[0].GetPoint(), {70, 0, 0}, 0.5F));
  EXPECT_TRUE(Near(contacts[0].GetPointOnA(), {0, 10, 0}, 0.5F));
  EXPECT_TRUE(Near(contacts[0].GetPointOnB(), {70, -50, 0}, 0.5F));
}

TEST(SlowHit, E10_AStartHasTheImpulseEvenIfATickEndsAHairBeforeIt) {
  for (const float gap : {1.0F, 1.005F, 1.01F, 1.05F}) {
    const TestScene scene(true);
    scene.world.SetGravity({});
    Body(scene.Ball("wall", {}, 20, 0)).SetElasticity(1);
    const DynamicsBody ball = Body(scene.Ball("ball", {-20 - gap, 0, 0}));
    ball.SetElasticity(0.5F);
    ball.SetLinearVelocity({10, 0, 0});
    scene.Ticks(8);
    ASSERT_FALSE(scene.events.empty());
    EXPECT_NEAR(scene.events[0].GetImpulse(), 0.1F * 1.5F, 0.003F) << gap;
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
