#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

struct Leaving : BothWorlds {
  Leaving() {
    stage.SetSize({400, 300});
    monitor.SignalLeft().Connect([this](const RegionMonitor&, const Actor& actor) {
      EXPECT_TRUE(actor.OnStage());
      left.push_back(actor.GetName());
    });
  }

  RegionMonitor monitor = RegionMonitor::New(world, Region::Of(stage.GetRootLayer()));
  Log left;
};
INSTANTIATE_TEST_SUITE_P(, Leaving, ::testing::Bool(), WorldName);

TEST_P(Leaving, WhatFallsOffTheScreenIsNamedAsAwakeAndCanBeRemoved) {
  Box("shelf", {100, 100, 0}, {100, 20, 100}, 0);
  const Actor kept = Ball("kept", {100, 80, 0});
  const Actor fallen = Ball("fallen", {300, 0, 0});
  EXPECT_FALSE(Settle(3));
  EXPECT_EQ(world.GetAwakeActors(), std::vector{fallen});
  EXPECT_EQ(left, Log{"fallen"});

  monitor.SetRemoving(true);
  fallen.SetPosition(300, 0);
  Moving(fallen, {});
  EXPECT_TRUE(Settle(1));
  EXPECT_FALSE(fallen.OnStage());
  EXPECT_TRUE(kept.OnStage());
  EXPECT_TRUE(world.GetAwakeActors().empty());
}

TEST_P(Leaving, WaitsUntilTheWholeBodyIsOut) {
  world.SetGravity({});
  Moving(Ball("ball", {380.5F, 100, 0}), {60, 0, 0});
  Ticks(29);
  EXPECT_TRUE(left.empty());
  Ticks(1);
  EXPECT_EQ(left, Log{"ball"});
}

TEST_P(Leaving, SparesWhatIsOnItsWayInButNotWhatMisses) {
  Ball("enters", {200, -200, 0});
  Ball("misses", {-100, -200, 0});
  Moving(Ball("shoots through", {100, -100, 0}), {0, 60000, 0});
  Run(0.9F);
  EXPECT_EQ(left, Log{"shoots through"});
  Run(0.5F);
  EXPECT_EQ(left, (Log{"shoots through", "misses", "enters"}));
}

TEST_P(Leaving, AShrinkingRegionReportsSleepersButAMinimisedWindowDoesNot) {
  world.SetGravity({});
  Ball("first", {350, 100, 0});
  Ball("second", {250, 100, 0});
  Body(Ball("other group", {300, 100, 0})).SetCollisionGroup(2);
  monitor.SetGroupMask(1);
  ASSERT_TRUE(Settle());
  stage.SetSize({0, 0});
  EXPECT_FALSE(stage.Update(TICK));
  EXPECT_TRUE(left.empty());
  stage.SetSize({200, 300});
  EXPECT_FALSE(stage.Update(TICK));
  EXPECT_EQ(left, (Log{"first", "second"}));
}

TEST_P(Leaving, ASlotMayEndTheMonitorOrTheWorld) {
  monitor.SetRemoving(true);
  monitor.SignalLeft().Connect([this](const RegionMonitor& self, const Actor&) {
    self.Remove();
    stage.TerminateDynamics();
  });
  Ball("first", {100, 290, 0});
  const Actor second = Ball("second", {200, 290, 0});
  EXPECT_TRUE(Settle(1));
  EXPECT_EQ(left, Log{"first"});
  EXPECT_TRUE(second.OnStage());
}

}  // namespace
}  // namespace DaliDynamics::Testing
