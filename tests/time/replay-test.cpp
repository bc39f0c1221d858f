#include "../support/contract-checks.h"

#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <thread>

namespace DaliDynamics::Testing {
namespace {

/// Every bit of every pose and event of a second and a half in a heap, as one word.
std::string Replay(bool planar, const DynamicsShape& sharedShape = {}, float nudge = 0) {
  const TestScene scene(planar);
  const std::vector<Actor> actors = AddHeap(scene, sharedShape);
  Body(actors[1]).SetLinearVelocity({nudge, 0, 0});
  std::ostringstream record;
  record << std::hexfloat;
  for (int tick = 0; tick < 90; ++tick) {
    if (tick == 40) {
      actors[2].Unparent();
      scene.Ball("late", {20, -200, 0});
    }
    scene.Ticks(1);
    record << scene.world.GetStateHash();
  }
  for (const Actor& actor : actors) {
    record << X(actor) << Y(actor);
  }
  for (const DynamicsCollision& event : scene.events) {
    record << Describe(event) << event.GetImpactForce();
  }
  return "replay" + std::to_string(std::hash<std::string>()(record.str()));
}

TEST_IN_BOTH_WORLDS(Replays);

TEST_P(Replays, T5_TheSameCallsGiveTheSameBitsWhereverTheObjectsLie) {
  const std::string first = Replay(Planar());
  // Holes in the heap give the second run other addresses, in another order.
  std::vector<Actor> clutter = AddHeap(*this);
  Ticks(30);
  for (std::size_t index = 0; index < clutter.size(); index += 2) {
    clutter[index].DisableDynamics();
  }
  EXPECT_EQ(Replay(Planar()), first);
  EXPECT_NE(Replay(Planar(), {}, 0.01F), first);
}

TEST_P(Replays, T5_TheStateHashSeesPosesAndVelocities) {
  const Actor ball = Ball("ball", {});
  std::set<std::uint64_t> hashes{world.GetStateHash()};
  ball.SetPosition(1, 0);
  hashes.insert(world.GetStateHash());
  Body(ball).SetLinearVelocity({1, 0, 0});
  hashes.insert(world.GetStateHash());
  EXPECT_EQ(hashes.size(), 3U);
}

TEST(ReplayDeathTest, T5_AnotherProcessGetsTheSameBits) {
  ::testing::GTEST_FLAG(death_test_style) = "threadsafe";  // starts the program afresh, where a fork would copy it
  const std::string both = Replay(false) + Replay(true);
  EXPECT_EXIT(
      {
        std::cerr << both;
        std::_Exit(0);
      },
      ::testing::ExitedWithCode(0), both);
}

TEST_P(Replays, T6_StagesOnSeveralThreadsShareAShapeAndNothingElse) {
  const DynamicsShape shape = DynamicsShape::NewCompound(
      {{DynamicsShape::NewConvexHull({{-8, 8, 8}, {8, 8, 8}, {0, 8, -8}, {0, -8, 0}})}, {DynamicsShape::NewSphere(6)}});
  Log results(4);
  {
    std::vector<std::jthread> threads;
    for (std::string& result : results) {
      threads.emplace_back([&result, &shape, planar = Planar()] { result = Replay(planar, shape); });
    }
  }
  EXPECT_EQ(results, Log(4, Replay(Planar(), shape)));
}

TEST_P(Replays, T6_TwoStagesOnOneThreadDoNotMeet) {
  const TestScene other(Planar());
  other.world.SetGravity({0, -10, 0});
  const Actor mine = Ball("mine", {});
  const Actor theirs = other.Ball("theirs", {});
  world.SignalTick().Connect([&](auto, float seconds) { other.stage.Update(seconds); });
  Ticks(30);
  EXPECT_NEAR(Y(mine), 125, 0.01);
  EXPECT_NEAR(Y(theirs), -125, 0.01);
  EXPECT_EQ(log, Log{});
  EXPECT_EQ(other.log, Log{});
}

}  // namespace
}  // namespace DaliDynamics::Testing
