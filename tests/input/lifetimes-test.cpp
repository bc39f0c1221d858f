#include "../support/contract-checks.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace DaliDynamics::Testing {
namespace {

/// A handle of each kind into a running scene: a box on a floor, roped to a ball.
struct Survivors {
  enum Kind { STAGE, WORLD, BOX, BALL_AND_JOINT, BODY, COLLISION };

  Survivors() {
    const TestScene scene;
    stage = scene.stage;
    world = scene.world;
    scene.Floor();
    box = scene.Box("box", {0, -9.9F, 0});
    ball = scene.Ball("ball", {50, -50, 0});
    body = Body(box);
    joint = box.AddRopeJoint(ball, 100);
    scene.Ticks(1);
    collisions = scene.events;
  }

  void Drop(Kind kind) {
    switch (kind) {
      case STAGE:
        return stage.Reset();
      case WORLD:
        return world.Reset();
      case BOX:
        return box.Reset();
      case BALL_AND_JOINT:
        ball.Reset();
        return joint.Reset();
      case BODY:
        return body.Reset();
      case COLLISION:
        return collisions.clear();
    }
  }

  /// Reads and writes through every handle that is left. Only a living stage simulates.
  void Use() const {
    const bool alive = static_cast<bool>(stage);
    if (stage) {
      EXPECT_TRUE(stage.Update(TICK));
    }
    if (world) {
      world.SetGravity({0, 9, 0});
      EXPECT_EQ(world.QueryPoint({0, -10, 0}).size(), alive ? 1U : 0U);
    }
    if (box) {
      box.SetSize(20, 20);
      EXPECT_EQ(box.OnStage(), alive);
    }
    if (joint) {
      joint.SetLength(110);
      ball.SetPosition(50, -50);
      EXPECT_EQ(joint.IsActive(), alive);
    }
    if (body) {
      body.SetMass(2);
      body.ApplyImpulse({0.01F, 0, 0});
      EXPECT_EQ(body.IsInWorld(), alive);
      EXPECT_EQ(body.GetContacts().size(), alive ? 1U : 0U);
    }
    for (const DynamicsCollision& collision : collisions) {
      EXPECT_EQ(Describe(collision), "start floor box");
    }
  }

  Stage stage;
  DynamicsWorld world;
  Actor box;
  Actor ball;
  DynamicsBody body;
  DynamicsJoint joint;
  std::vector<DynamicsCollision> collisions;
};

TEST(Lifetimes, B4_HandlesStaySafeInEveryOrderOfDestruction) {
  using enum Survivors::Kind;
  std::array order{STAGE, WORLD, BOX, BALL_AND_JOINT, BODY, COLLISION};
  do {
    SCOPED_TRACE(::testing::PrintToString(order));
    Survivors survivors;
    const WeakHandle<Actor> box(survivors.box);
    const WeakHandle<DynamicsWorld> world(survivors.world);
    const WeakHandle<DynamicsJoint> joint(survivors.joint);
    for (const Survivors::Kind kind : order) {
      survivors.Drop(kind);
      survivors.Use();
    }
    EXPECT_FALSE(box.GetHandle() || world.GetHandle() || joint.GetHandle());
  } while (!HasFailure() && std::next_permutation(order.begin(), order.end()));
}

TEST(Lifetimes, B4_ATerminatedWorldIsEmptyAndLeavesItsSuccessorAlone) {
  const Survivors old;
  const BodyId id = old.body.GetId();
  old.stage.TerminateDynamics();
  const DynamicsWorld successor = old.stage.InitializeDynamics(WorldConfig(false));
  old.world.SetGravity({5, 5, 5});
  old.world.SetRootActor(old.ball);
  old.world.SetBoundary(old.ball);
  old.stage.Update(TICK);
  EXPECT_FALSE(old.world.FindBody(id));
  EXPECT_FALSE(old.world.RayCast({0, -100, 0}, {0, 100, 0}));
  EXPECT_TRUE(old.world.GetAwakeActors().empty());
  EXPECT_EQ(old.world.GetStatistics().bodies, 0U);
  EXPECT_EQ(successor.GetGravity(), Vector3(0, 10, 0));
  EXPECT_EQ(successor.GetStatistics().bodies, 3U);
  EXPECT_TRUE(old.joint.IsActive());
}

TEST(Lifetimes, B4_AnActorThatOutlivesItsStageWorksOnAnother) {
  Survivors survivors;
  survivors.stage.Reset();
  const TestScene scene;
  scene.Floor(50);
  scene.stage.Add(survivors.box);
  ASSERT_TRUE(scene.Settle());
  EXPECT_EQ(scene.log, Log{"start floor box"});
  EXPECT_NEAR(Y(survivors.box), 40, 0.5);
}

[[noreturn]] void ExitWithHandlesLeft() {
  // Made before anything of the library's, so destroyed after it, and after this thread's stage.
  static struct LateUser {
    ~LateUser() { actor.Unparent(); }
    Actor actor;
  } late;
  static Survivors survivors;
  late.actor = survivors.box;
  survivors.stage.MakeCurrent();
  survivors.stage.Reset();
  std::exit(0);
}

TEST(LifetimesDeathTest, B4_StaticHandlesAreSafeAtExit) {
  ::testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_EXIT(ExitWithHandlesLeft(), ::testing::ExitedWithCode(0), "");
}

TEST(Lifetimes, SlotsThatCaptureTheirOwnActorOrWorldDieWithTheStage) {
  const auto token = std::make_shared<int>();
  {
    const Survivors s;
    s.world.SignalCollision().Connect([token, world = s.world](auto, auto) {});
    s.world.SignalCollisionActive().Connect([token, world = s.world](auto, auto) {});
    s.world.SignalTick().Connect([token, world = s.world, box = s.box](auto, float) {});
    s.body.SignalCollision().Connect([token, box = s.box, world = s.world](auto, auto) {});
    s.body.SignalSleep().Connect([token, body = s.body](auto, bool) {});
    s.joint.SignalBroken().Connect([token, box = s.box, joint = s.joint](auto) {});
    s.stage.SignalIdle().Connect([token, world = s.world](auto) {});
    s.stage.Update(TICK);
    EXPECT_EQ(token.use_count(), 8);
  }
  EXPECT_EQ(token.use_count(), 1);
}

TEST(Lifetimes, TerminatingAWorldDropsItsSlots) {
  const auto token = std::make_shared<int>();
  const Survivors s;
  s.world.SignalCollision().Connect([token, world = s.world](auto, auto) { ++*token; });
  s.world.SignalBodyLost().Connect([token, world = s.world](auto, auto) {});
  s.stage.TerminateDynamics();
  EXPECT_EQ(*token, 1);
  EXPECT_EQ(token.use_count(), 1);
}

TEST(Lifetimes, DisablingABodyDropsItsSlotsAfterTheLastEnd) {
  const auto token = std::make_shared<int>();
  const Survivors s;
  s.body.SignalCollision().Connect([token, box = s.box](auto, auto) { ++*token; });
  s.body.SignalSleep().Connect([token, body = s.body](auto, bool) {});
  s.box.DisableDynamics();
  s.stage.Update(TICK);
  EXPECT_EQ(*token, 1);
  EXPECT_EQ(token.use_count(), 1);
}

}  // namespace
}  // namespace DaliDynamics::Testing
