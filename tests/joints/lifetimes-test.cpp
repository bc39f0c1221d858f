#include <array>

#include "joint-fixture.h"

namespace DaliDynamics::Testing {
namespace {

/// A ball of 1 kg, asleep on a locked joint 50 px below a peg.
struct JointLife : BothWorlds {
  void SetUp() override { ASSERT_TRUE(Settle()); }

  void ExpectBallFalls() const {
    Run(0.5F);
    EXPECT_NEAR(PositionOf(ball).y, 50 + GRAVITY / 8, HALF_PIXEL);
  }

  Actor peg = AddPeg(*this);
  Actor ball = Ball("ball", {0, 50, 0});
  DynamicsJoint joint = peg.AddDynamicsJoint(ball, {});
};
INSTANTIATE_TEST_SUITE_P(, JointLife, ::testing::Bool(), WorldName);

TEST_P(JointLife, BothActorsListIt) {
  const DynamicsJoint rope = ball.AddRopeJoint(peg, 100);
  EXPECT_TRUE(joint.GetActor(true) == peg && joint.GetActor(false) == ball);
  for (const Actor& actor : {peg, ball}) {
    ASSERT_EQ(actor.GetNumberOfJoints(), 2);
    EXPECT_TRUE(actor.GetDynamicsJointByIndex(0) == joint && actor.GetDynamicsJointByIndex(1) == rope);
    EXPECT_TRUE(actor.GetDynamicsJoint(actor == peg ? ball : peg) == joint);
  }
  Ticks(1);
  EXPECT_EQ(world.GetStatistics().joints, 2U);
}

TEST_P(JointLife, ItHoldsWithoutAHandle) {
  joint.Reset();
  Body(ball).WakeUp();
  Run(1);
  EXPECT_NEAR(PositionOf(ball).y, 50, HALF_PIXEL);
}

TEST_P(JointLife, S2CuttingItFromEitherEndDropsTheLoad) {
  Ball("stranger", {500, 0, 0}).RemoveDynamicsJoint(joint);
  EXPECT_TRUE(joint.IsActive());
  ball.RemoveDynamicsJoint(joint);
  EXPECT_FALSE(joint.IsActive() || joint.IsBroken());
  EXPECT_EQ(peg.GetNumberOfJoints() + ball.GetNumberOfJoints(), 0);
  ExpectBallFalls();
}

TEST_P(JointLife, S2DisablingThePegDropsTheLoad) {
  peg.DisableDynamics();
  EXPECT_FALSE(joint.IsActive());
  EXPECT_EQ(ball.GetNumberOfJoints(), 0);
  ExpectBallFalls();
}

TEST_P(JointLife, S2DestroyingThePegDropsTheLoad) {
  peg.Unparent();
  peg.Reset();
  ExpectBallFalls();
  EXPECT_FALSE(joint.GetActor(true));
}

TEST_P(JointLife, S2FreeingAnAxisDropsTheLoad) {
  joint.SetLinearLimit(DynamicsJoint::LINEAR_Y, 1, 0);
  EXPECT_FALSE(stage.IsIdle());
  ExpectBallFalls();
}

TEST_P(JointLife, ItIsActiveOnlyWhileBothBodiesAreInTheWorld) {
  peg.Unparent();
  EXPECT_FALSE(joint.IsActive());
  ExpectBallFalls();
  stage.Add(peg);
  EXPECT_TRUE(joint.IsActive());
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(ball), {0, 50, 0}, HALF_PIXEL));
}

TEST_P(JointLife, ItWaitsForTheNextWorld) {
  stage.TerminateDynamics();
  EXPECT_FALSE(joint.IsActive());
  stage.InitializeDynamics(WorldConfig(Planar()));
  Run(1);
  EXPECT_TRUE(joint.IsActive());
  EXPECT_NEAR(PositionOf(ball).y, 50, HALF_PIXEL);
}

TEST_P(JointLife, S2AMovedPegTakesItsLoadAlong) {
  peg.SetPosition(80, -30);
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(ball), {80, 20, 0}, HALF_PIXEL));
}

TEST_P(JointLife, S2ANewJointWakesBothBodiesAndPullsItsPointsTogether) {
  const Actor tag = Ball("tag", {0, 100, 0});
  Body(tag).SetGravityScale(0);
  ASSERT_TRUE(Settle());
  ball.AddDynamicsJoint(tag, {0, 10, 0}, {0, -15, 0});
  Ticks(1);
  EXPECT_FALSE(Body(ball).IsSleeping() || Body(tag).IsSleeping());
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(tag), {0, 75, 0}, HALF_PIXEL));
  Body(tag).WakeUp();
  Ticks(1);
  EXPECT_FALSE(Body(ball).IsSleeping());
}

TEST_P(JointLife, E8ASlotMayDestroyEverythingWhenItBreaks) {
  int breaks = 0;
  joint.SignalBroken().Connect(&tracker, [&](const DynamicsJoint&) {
    ++breaks;
    peg.Unparent();
    ball.Unparent();
    peg.Reset();
    ball.Reset();
    joint.Reset();
  });
  joint.SetBreakingForce(5);
  EXPECT_TRUE(Settle());
  EXPECT_EQ(breaks, 1);
  EXPECT_EQ(world.GetStatistics().bodies + world.GetStatistics().joints, 0U);
}

enum class Ending { FIRST_ACTOR, SECOND_ACTOR, JOINT_HANDLE, WORLD, STAGE };

/// Two jointed bodies, with no other handles than these.
struct JointedPair {
  explicit JointedPair(bool planar) {
    stage.InitializeDynamics(WorldConfig(planar));
    for (const Actor& actor : actors) {
      actor.EnableDynamics(DynamicsBodyConfig::New());
      stage.Add(actor);
    }
    joint = actors[0].AddHingeJoint(actors[1], {10, 0, 0});
    stage.Update(TICK);
  }

  void End(Ending ending) {
    if (ending == Ending::FIRST_ACTOR || ending == Ending::SECOND_ACTOR) {
      Actor& actor = actors[ending == Ending::FIRST_ACTOR ? 0 : 1];
      actor.Unparent();
      actor.Reset();
    } else if (ending == Ending::JOINT_HANDLE) {
      joint.Reset();
    } else if (ending == Ending::STAGE) {
      stage.Reset();
    } else if (stage) {
      stage.TerminateDynamics();
    }
    if (stage) {
      stage.Update(TICK);
    }
  }

  Stage stage = Stage::New();
  std::array<Actor, 2> actors{Actor::New(), Actor::New()};
  DynamicsJoint joint;
};

TEST_P(JointLife, B4ItIsSafeAndFreedInEveryOrderOfDestruction) {
  std::array order{Ending::FIRST_ACTOR, Ending::SECOND_ACTOR, Ending::JOINT_HANDLE, Ending::WORLD, Ending::STAGE};
  for (bool more = true; more; more = std::next_permutation(order.begin(), order.end())) {
    JointedPair pair(Planar());
    ASSERT_TRUE(pair.joint.IsActive());
    const WeakHandle<DynamicsJoint> watcher(pair.joint);
    for (const Ending ending : order) {
      pair.End(ending);
      if (pair.joint) {
        pair.joint.EnableMotor(DynamicsJoint::ANGULAR_Z, true);
        ASSERT_FALSE(pair.joint.IsActive());
        ASSERT_EQ(pair.joint.GetCurrentPosition(DynamicsJoint::ANGULAR_Z), 0);
      }
    }
    ASSERT_FALSE(watcher.GetHandle());
  }
}

TEST(JointLookup, BothEndsGiveTheOldestJointBetweenThem) {
  const TestScene scene;
  const Actor hub = scene.Ball("hub", {});
  const Actor near = scene.Ball("near", {50, 0, 0});
  const Actor far = scene.Ball("far", {100, 0, 0});
  const DynamicsJoint toFar = hub.AddRopeJoint(far, 100);
  const DynamicsJoint first = hub.AddRopeJoint(near, 50);
  near.AddRopeJoint(hub, 60);
  EXPECT_EQ(hub.GetDynamicsJoint(near), first);
  EXPECT_EQ(near.GetDynamicsJoint(hub), first);
  EXPECT_EQ(hub.GetDynamicsJoint(far), toFar);
  EXPECT_FALSE(near.GetDynamicsJoint(far));
  EXPECT_FALSE(hub.GetDynamicsJoint(hub));
  EXPECT_FALSE(hub.GetDynamicsJoint(Actor::New()));
}

}  // namespace
}  // namespace DaliDynamics::Testing
