#include "../support/busy-scene.h"
#include "heap-meter.h"

namespace DaliDynamics::Testing {
namespace {

std::size_t AllocationsIn(const std::function<void()>& work) {
  const std::size_t before = CountAllocations();
  work();
  return CountAllocations() - before;
}

TEST(HeapMeter, SeesPlainAlignedAndLargeBlocks) {
  struct alignas(64) Wide {};
  std::vector<char> plain;
  std::vector<Wide> aligned;
  const std::size_t before = CountBytesInUse();
  EXPECT_EQ(AllocationsIn([&] { plain.resize(1000000); }), 1U);
  EXPECT_EQ(AllocationsIn([&] { aligned.resize(1000); }), 1U);
  EXPECT_NEAR(static_cast<double>(CountBytesInUse() - before), 1064000, 8192);
}

TEST(BehaviorMemory, ASteadyFrameAllocatesNothing) {
  BusyScene scene(true);
  const std::function<void()> runFrames = [&scene] {
    scene.finger.Move(scene.finger.position + Vector2(300, 0), 0.5F);
  };
  runFrames();
  EXPECT_EQ(AllocationsIn(runFrames), 0U);
}

TEST_IN_BOTH_WORLDS(Memory);

TEST_P(Memory, BodiesThatComeAndGoWithoutAFrameAreNotKept) {
  Floor();
  const auto pass = [this](int count) {
    for (int index = 0; index < count; ++index) {
      const Actor ball = Ball("ball", {0, -10, 0});
      if (index % 2 == 0) {
        world.QueryPoint({});  // which takes it into the engine
      }
      ball.Unparent();
    }
  };
  const std::size_t before = CountBytesInUse();
  pass(30000);
  EXPECT_LT(CountBytesInUse(), before + 3000000);  // a thousand of them, where all would take ten times that
}

TEST_P(Memory, AWalkingCharacterAllocatesNothing) {
  Floor();
  Box("step", {30, 0, 0}, {20, 20, 100}, 0);
  const Actor actor = Actor::New();
  actor.SetSize(30, 60);
  actor.SetPosition(0, -30);
  stage.Add(actor);
  const DynamicsCharacter character = actor.EnableCharacter(DynamicsCharacterConfig::New());
  world.SignalCollision().DisconnectAll();
  world.SetCharacterContactListener(std::make_shared<CharacterContactListener>());
  int heard = 0;
  character.SignalContactPersisted().Connect([&heard](auto, auto) { ++heard; });
  const auto pace = [&] {
    for (const float speed : {120.0F, -120.0F}) {
      character.Walk({speed, 0, 0});
      Ticks(30);
    }
  };
  pace();
  pace();
  EXPECT_EQ(AllocationsIn(pace), 0U);
  EXPECT_GT(heard, 150);
}

TEST_P(Memory, AFrameInWhichNoPairAppearsAllocatesNothing) {
  Floor();
  for (const float y : {-10.0F, -30.0F, -50.0F}) {
    Body(Box("stacked", {0, y, 0})).SetSleepEnabled(false);
  }
  Box("sleeper", {-200, -10, 0});
  Body(Ball("roller", {200, -10, 0})).SetLinearVelocity({200, 0, 0});
  Ball("pendulum", {-940, -420, 0}).AddRopeJoint(Vector3(-1000, -500, 0), 100);
  Sensor(Box("zone", {0, -50, 0}, {60, 20, 60}, 0));
  const Actor platform = Kinematic(Box("platform", {0, -1000, 0}, {200, 20, 200}));
  const DynamicsBody rider = Body(Box("rider", {0, -1020, 0}));
  std::size_t heard = 0;
  world.SignalCollisionActive().Connect([&](auto, auto pairs) { heard += pairs.size(); });
  world.SignalTick().Connect([&](auto, float) { rider.ApplyForce({0, 1, 0}); });
  const auto runFrames = [&] {
    for (int frame = 0; frame < 90; ++frame) {
      platform.SetPosition(X(platform) + 0.5F, -1000);
      stage.Update(TICK * (frame % 3 == 0 ? 1.6F : 0.7F));
    }
  };
  runFrames();
  const std::size_t pairs = world.GetStatistics().pairs;
  heard = 0;
  EXPECT_EQ(AllocationsIn(runFrames), 0U);
  EXPECT_EQ(world.GetStatistics().pairs, pairs);
  EXPECT_GT(heard, 5U * 89);  // three in the stack, the roller and the rider, at the least
}

TEST_P(Memory, AnIdleFrameAllocatesNothing) {
  Floor();
  Box("box", {0, -10, 0});
  ASSERT_TRUE(Settle());
  EXPECT_EQ(AllocationsIn([&] { Ticks(10); }), 0U);
}

TEST_P(Memory, AMillionFramesOfComingAndGoingLeaveItFlat) {
  tracker.DisconnectAll();
  std::size_t heard = 0;
  world.SignalCollision().Connect(&tracker, [&heard](const auto&, const auto&) { ++heard; });
  Floor();
  std::array<Actor, 3> guests;
  std::size_t arrivals = 0;
  const auto runFrames = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      if (frame % 25 == 0) {
        Actor& guest = guests[++arrivals % guests.size()];
        if (guest) {
          guest.Unparent();
        }
        // Ever new sizes and filters would fill any cache that never forgets.
        guest =
            Ball("guest", {static_cast<float>(arrivals % 3) * 40, -30, 0}, 10 + static_cast<float>(arrivals) * 1e-4F);
        Body(guest).SetCollisionGroup(1 + 2 * static_cast<std::uint32_t>(arrivals));
        Body(guest).SignalSleep().Connect([](const auto&, bool) {});
        if (arrivals % 10 == 0) {
          guest.AddRopeJoint(Vector3(0, -100, 0), 200);
          DragBehavior::New(guest);
          const Animation fade = Animation::New(0.1F);
          fade.OpacityTo(guest, 0.5F);
          fade.Play();
        }
      }
      stage.Update(TICK);
    }
  };
  runFrames(50000);
  const std::size_t early = CountBytesInUse();
  runFrames(950000);
  EXPECT_LT(CountBytesInUse(), early + 38000);  // under a byte for each later guest
  EXPECT_GE(heard, 2 * arrivals - guests.size());
}

TEST_P(Memory, ASleepingBodyWithItsActorTakesAtMost2900Bytes) {
  constexpr std::size_t SLEEPERS = 3000;
  tracker.DisconnectAll();  // the log would count too
  Box("floor", {0, 50, 0}, {100000, 100, 100}, 0);
  Ticks(1);
  const std::size_t before = CountBytesInUse();
  for (std::size_t index = 0; index < SLEEPERS; ++index) {
    Add("", {static_cast<float>(index) * 20 - 40000, -5, 0}, {10, 10, 10},
        index % 2 == 0 ? DynamicsShape::SPHERE : DynamicsShape::CUBE, 1);
  }
  ASSERT_TRUE(Settle());
  ASSERT_EQ(world.GetStatistics().contacts, SLEEPERS);
  EXPECT_LE((CountBytesInUse() - before) / SLEEPERS, 2900U);
}

}  // namespace
}  // namespace DaliDynamics::Testing
