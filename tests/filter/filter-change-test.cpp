#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(FilterChange);

TEST_P(FilterChange, F5_ARefusedPairEndsAndWhatItHeldFalls) {
  const Change changes[] = {
      {"mask", [](const TestScene&, const Actor& actor) { Body(actor).SetCollisionMask(2); }},
      {"group", [](const TestScene&, const Actor& actor) { Body(actor).SetCollisionGroup(0); }},
      {"index", [](const TestScene&, const Actor& actor) { Body(actor).SetCollisionGroupIndex(-1); }},
  };
  for (const Change& change : changes) {
    for (const bool onFloor : {false, true}) {
      for (const bool asleep : {false, true}) {
        SCOPED_TRACE(::testing::Message() << change.name << ", on the floor " << onFloor << ", asleep " << asleep);
        const TestScene scene(Planar());
        const Actor floor = scene.Floor();
        const Actor box = scene.Box("box", {0, -10, 0});
        Body(onFloor ? box : floor).SetCollisionGroupIndex(-1);
        scene.Ticks(asleep ? 70 : 15);
        ASSERT_EQ(Body(box).IsSleeping(), asleep);
        change.apply(scene, onFloor ? floor : box);
        scene.Ticks(1);
        EXPECT_EQ(scene.log, (Log{"start floor box", "end floor box"}));
        scene.Ticks(29);
        EXPECT_NEAR(Y(box), -10 + 125, 1);
      }
    }
  }
}

TEST_P(FilterChange, F5_AnOverlappingPairStartsOnceAllowedEvenInItsSleep) {
  world.SetGravity({});
  const Actor a = Ball("a", {});
  Ball("b", {15, 0, 0});
  Body(a).SetCollisionMask(0);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(log, Log{});
  Body(a).SetCollisionMask(1);
  Ticks(1);
  EXPECT_EQ(log, Log{"start a b"});
}

TEST_P(FilterChange, F5_AStaticSensorFindsASleeperOnceAllowed) {
  world.SetGravity({});
  const Actor zone = Sensor(Box("zone", {}, {100, 100, 100}, 0));
  Ball("ball", {});
  Body(zone).SetCollisionMask(0);
  ASSERT_TRUE(Settle());
  Body(zone).SetCollisionMask(1);
  Ticks(1);
  EXPECT_EQ(log, Log{"start zone ball"});
}

TEST_P(FilterChange, F5_AChangeThatStillAllowsThePairIsSilent) {
  Floor();
  const Actor box = Box("box", {0, -10, 0});
  ASSERT_TRUE(Settle());
  Body(box).SetCollisionGroup(4);
  Ticks(10);
  EXPECT_EQ(log, Log{"start floor box"});
  EXPECT_NEAR(Y(box), -10, 0.5);
}

TEST_P(FilterChange, F5_AJointEndsATouchingPairAndCuttingItStartsItAgain) {
  const Actor floor = Floor();
  const Actor box = Box("box", {0, -10, 0});
  ASSERT_TRUE(Settle());
  const DynamicsJoint joint = box.AddDynamicsJoint(floor, {});
  Ticks(1);
  EXPECT_EQ(log, (Log{"start floor box", "end floor box"}));
  box.RemoveDynamicsJoint(joint);
  Ticks(3);
  EXPECT_EQ(log, (Log{"start floor box", "end floor box", "start floor box"}));
}

}  // namespace
}  // namespace DaliDynamics::Testing
