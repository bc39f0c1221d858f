#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

/// A box at rest on the floor, with the stage's signals in `heard`.
struct WatchedScene : TestScene {
  explicit WatchedScene(bool planar) : TestScene(planar) {
    stage.SignalIdle().Connect([this](const Stage&) { heard.emplace_back("idle"); });
    stage.SignalWake().Connect([this](const Stage&) { heard.emplace_back("wake"); });
  }
  Actor floor = Floor();
  Actor box = Box("box", {0, -10, 0});
  Log heard;
};

TEST(IdleStage, S4_ANewStageIsIdleFromItsFirstUpdate) {
  const Stage stage = Stage::New();
  EXPECT_FALSE(stage.IsIdle());
  EXPECT_FALSE(stage.Update(TICK));
  EXPECT_TRUE(stage.IsIdle());
}

TEST_IN_BOTH_WORLDS(Idle);

TEST_P(Idle, S4_IdleFiresOnceAndNeitherTickSlotsNorReadingDisturbIt) {
  WatchedScene scene(Planar());
  scene.world.SignalTick().Connect([](auto, float) {});
  EXPECT_TRUE(scene.stage.Update(TICK));
  EXPECT_EQ(scene.heard, Log{});
  ASSERT_TRUE(scene.Settle(1));
  EXPECT_EQ(scene.heard, Log{"idle"});
  EXPECT_EQ(scene.world.QueryPoint({0, -10, 0}).size(), 1U);
  EXPECT_EQ(Body(scene.box).GetContacts().size(), 1U);
  EXPECT_TRUE(scene.stage.IsIdle());
  EXPECT_FALSE(scene.stage.Update(TICK));
  EXPECT_FALSE(scene.stage.Update(0));
  EXPECT_EQ(scene.heard, Log{"idle"});
}

TEST_P(Idle, S4_AnyChangeThatNeedsAFrameFiresWakeOnceAndAtOnce) {
  const Change changes[] = {
      {"impulse", [](const TestScene&, const Actor& actor) { Body(actor).ApplyImpulse({0, -1, 0}); }},
      {"force", [](const TestScene&, const Actor& actor) { Body(actor).ApplyForce({0, -50, 0}); }},
      {"wake up", [](const TestScene&, const Actor& actor) { Body(actor).WakeUp(); }},
      {"position", [](const TestScene&, const Actor& actor) { actor.SetPosition(0, -50); }},
      {"size", [](const TestScene&, const Actor& actor) { actor.SetSize(10, 10); }},
      {"colour", [](const TestScene&, const Actor& actor) { actor.SetColor(Color::RED); }},
      {"hide", [](const TestScene&, const Actor& actor) { actor.SetVisible(false); }},
      {"remove", [](const TestScene&, const Actor& actor) { actor.Unparent(); }},
      {"disable", [](const TestScene&, const Actor& actor) { actor.DisableDynamics(); }},
      {"filter", [](const TestScene&, const Actor& actor) { Body(actor).SetCollisionGroup(2); }},
      {"joint", [](const TestScene&, const Actor& actor) { actor.AddRopeJoint(Vector3(0, -50, 0), 100); }},
      {"gravity", [](const TestScene& scene, const Actor&) { scene.world.SetGravity({0, 5, 0}); }},
      {"add", [](const TestScene& scene, const Actor&) { scene.stage.Add(Actor::New()); }},
  };
  for (const Change& change : changes) {
    SCOPED_TRACE(change.name);
    WatchedScene scene(Planar());
    ASSERT_TRUE(scene.Settle());
    change.apply(scene, scene.box);
    EXPECT_EQ(scene.heard, (Log{"idle", "wake"}));
    EXPECT_FALSE(scene.stage.IsIdle());
    scene.floor.SetColor(Color::BLUE);
    ASSERT_TRUE(scene.Settle());
    EXPECT_EQ(scene.heard, (Log{"idle", "wake", "idle"}));
  }
}

TEST_P(Idle, S4_AChangeFromTheIdleSlotIsNotLost) {
  WatchedScene scene(Planar());
  scene.stage.SignalIdle().Connect([&](const Stage&) { Body(scene.box).ApplyImpulse({0, -1, 0}); });
  for (int tick = 0; tick < 60 && scene.heard.empty(); ++tick) {
    scene.Ticks(1);
  }
  EXPECT_EQ(scene.heard, (Log{"idle", "wake"}));
  EXPECT_FALSE(scene.stage.IsIdle());
}

TEST_P(Idle, S4_NoEventIsLeftPendingWhenItGoesIdle) {
  WatchedScene scene(Planar());
  ASSERT_TRUE(scene.Settle());
  scene.box.Unparent();
  for (int frame = 0; frame < 100 && !scene.stage.IsIdle(); ++frame) {
    scene.stage.Update(TICK / 10);
  }
  EXPECT_TRUE(scene.stage.IsIdle());
  EXPECT_TRUE(Paired(scene.log));
}

TEST_P(Idle, S4_AKinematicBodyThatStandsStillIsAtRestAndSoIsItsRider) {
  const Actor platform = Kinematic(Floor());
  const Actor rider = Box("rider", {0, -10, 0});
  ASSERT_TRUE(Settle(1));
  platform.SetPosition(0, 51);
  EXPECT_TRUE(stage.Update(TICK));
  EXPECT_TRUE(Settle(1.2F));
  EXPECT_NEAR(Y(rider), -9, 0.5);
  EXPECT_EQ(Body(platform).GetCurrentLinearVelocity(), Vector3::ZERO);
}

}  // namespace
}  // namespace DaliDynamics::Testing
