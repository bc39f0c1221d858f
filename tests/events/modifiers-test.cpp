#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Modifiers);

bool IsStock() { return GetTestedTuning() == DynamicsWorldConfig::STOCK; }

// A static pane at x = 0 that gives way from 1,000 px/s, and notes what it was asked.
Actor AddPane(const TestScene& scene, std::vector<DynamicsCollision>& asked, float x = 0) {
  scene.world.SetGravity({});
  Actor pane = Elastic(scene.Box("pane", {x + 2, 0, 0}, {4, 400, 400}, 0));
  Body(pane).SetContactModifier([&asked](const DynamicsCollision& coming, ContactSettings& settings) {
    asked.push_back(coming);
    settings.solid = coming.GetImpactSpeed() < 1000;
  });
  return pane;
}

TEST_P(Modifiers, E13AFastBallSmashesThroughAPaneAndASlowOneBounces) {
  for (const float speed : {100.0F, 900.0F, 1100.0F, 5000.0F, 10000.0F}) {
    for (const float start : {-30.0F, -37.3F, -215.0F}) {
      SWEEP("speed " << speed << " from " << start);
      const TestScene scene(Planar());
      std::vector<DynamicsCollision> asked;
      const Actor pane = AddPane(scene, asked);
      const Actor ball = Moving(Elastic(scene.Ball("ball", {start, 70, 0})), {speed, 0, 0});
      const float seconds = std::ceil((60 - start) / speed / TICK + 3) * TICK;
      scene.Run(seconds);
      ASSERT_EQ(asked.size(), 1U);
      EXPECT_EQ(asked[0].GetActorA(), pane);
      EXPECT_FALSE(asked[0].IsEnded());
      EXPECT_NEAR(asked[0].GetImpactSpeed(), speed, 0.01F * speed);
      EXPECT_TRUE(Near(asked[0].GetNormal(), Vector3::XAXIS));
      EXPECT_TRUE(Near(asked[0].GetPoint(), {0, 70, 0}, 1));
      ASSERT_EQ(scene.log, (Log{"start pane ball", "end pane ball"}));
      EXPECT_EQ(scene.events[0].IsSensor(), speed > 1000);
      EXPECT_EQ(scene.events[1].IsSensor(), speed > 1000);
      if (speed > 1000) {
        EXPECT_EQ(VelocityOf(ball).x, speed);
        EXPECT_NEAR(X(ball), start + speed * seconds, IsStock() ? speed * TICK : 0.1F);
      } else {
        EXPECT_LT(X(ball), -9);
      }
    }
  }
}

TEST_P(Modifiers, E13ItIsAskedAfreshForEachTouchAndNotForANearMiss) {
  std::vector<DynamicsCollision> asked;
  AddPane(*this, asked);
  const Actor ball = Moving(Elastic(Ball("ball", {-10.7F, -150, 0})), {0, 300, 0});
  Run(0.5F);
  EXPECT_TRUE(asked.empty());
  Moving(ball, {2000, 0, 0});
  Ticks(2);
  Moving(ball, {-200, 0, 0});
  Run(0.5F);
  EXPECT_EQ(asked.size(), 2U);
  EXPECT_GT(X(ball), 13);
  EXPECT_TRUE(Paired(log));
}

TEST_P(Modifiers, E13TheAnswerHoldsUntilThePairParts) {
  std::vector<DynamicsCollision> asked;
  const Actor pane = AddPane(*this, asked);
  const Actor ball = Moving(Ball("ball", {-10.5F, 0, 0}), {1200, 0, 0});
  Ticks(1);
  Moving(ball, {});
  Body(ball).SetFriction(0.1F);
  Body(pane).SetContactModifier(nullptr);
  EXPECT_FALSE(Body(pane).GetContactModifier());
  const float inside = X(ball);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(X(ball), inside);
  Moving(ball, {100, 0, 0});
  Run(0.5F);
  Moving(ball, {-2000, 0, 0});
  Run(0.5F);
  EXPECT_GT(X(ball), 13);
  EXPECT_EQ(asked.size(), 1U);
}

TEST_P(Modifiers, E13ABodyThatIsKnockedIntoItWithinAStepIsAskedAboutToo) {
  std::vector<DynamicsCollision> asked;
  AddPane(*this, asked);
  const Actor ball = Elastic(Ball("ball", {-14, 0, 0}));
  Moving(Elastic(Ball("cue", {-60, 0, 0})), {3000, 0, 0});
  Run(0.2F);
  ASSERT_FALSE(asked.empty());
  EXPECT_GT(X(ball), 100);
  EXPECT_GT(VelocityOf(ball).x, IsStock() ? 1000 : 2940);
}

TEST_P(Modifiers, E13ABumperReturnsMoreThanItGot) {
  for (const bool onArm : {false, true}) {
    SWEEP("on an arm " << onArm);
    const TestScene scene(Planar());
    scene.world.SetGravity({});
    const Actor bumper = scene.Ball("bumper", {}, 60, 0);
    Body(bumper).SetContactModifier(
        [](const DynamicsCollision&, ContactSettings& settings) { settings.elasticity = 2; });
    const Actor ball = Moving(WithFriction(scene.Ball("ball", {-45, 0, 0}), 0), {200, 0, 0});
    if (onArm) {
      ball.AddRopeJoint(Vector3(-40, -1000, 0), 1000);
    }
    scene.Run(0.1F);
    EXPECT_NEAR(VelocityOf(ball).x, -400, 8);
  }
}

TEST_P(Modifiers, E13FrictionAboveOneHoldsOnASteepSlope) {
  for (const float friction : {1.5F, 2.5F}) {
    SWEEP("friction " << friction);
    const TestScene scene(Planar());
    scene.world.SetGravity({8, 4, 0});
    Body(scene.Floor()).SetContactModifier([friction](const DynamicsCollision&, ContactSettings& settings) {
      EXPECT_TRUE(settings.solid);
      EXPECT_EQ(settings.friction, 0.25F);
      EXPECT_EQ(settings.elasticity, 0);
      settings.friction = friction;
    });
    const Actor box = scene.Box("box", {0, -2, 0}, {80, 4, 80});
    scene.Run(1);
    EXPECT_NEAR(VelocityOf(box).x, std::max(0.0F, 800 - friction * 400), 10);
  }
}

TEST_P(Modifiers, E13BothBodiesAreAskedInTheOrderOfTheirIds) {
  Log order;
  for (const Actor& actor : {Floor(), Ball("ball", {0, -30, 0})}) {
    Body(actor).SetContactModifier([&order](const DynamicsCollision& coming, ContactSettings& settings) {
      order.push_back(coming.GetActorA().GetName() + (settings.friction == 3 ? " after" : "") +
                      (coming.GetNormal().y < 0 ? " above" : ""));
      settings.friction = 3;
    });
  }
  ASSERT_TRUE(Settle());
  EXPECT_EQ(order, (Log{"floor", "ball after above"}));
}

TEST_P(Modifiers, E13ItMayReadTheStageButNotChangeIt) {
  const Actor floor = Floor();
  const Actor ball = Ball("ball", {0, -30, 0});
  int calls = 0;
  Body(floor).SetContactModifier([&](const DynamicsCollision& coming, ContactSettings&) {
    ++calls;
    EXPECT_EQ(world.QueryPoint({0, 5, 0}), std::vector{coming.GetActorA()});
    EXPECT_GT(VelocityOf(coming.GetActorB()).y, 100);
    EXPECT_THROW(coming.GetActorB().Unparent(), DaliException);
    EXPECT_THROW(Body(coming.GetActorA()).SetContactModifier(nullptr), DaliException);
    EXPECT_THROW(stage.TerminateDynamics(), DaliException);
    EXPECT_THROW(stage.Update(TICK), DaliException);
  });
  ASSERT_TRUE(Settle());
  EXPECT_EQ(calls, 1);
  EXPECT_NEAR(Y(ball), -10, HALF_PIXEL);
}

TEST_P(Modifiers, E9OneThatThrowsOrAnswersNonsenseLeavesThePairAsItWas) {
  for (const bool throws : {true, false}) {
    SWEEP("throws " << throws);
    const TestScene scene(Planar());
    const Actor floor = scene.Floor();
    const Actor ball = scene.Ball("ball", {0, -10, 0});
    bool otherAsked = false;
    Body(floor).SetContactModifier([throws](const DynamicsCollision&, ContactSettings& settings) {
      settings = {false, 0, NAN};
      if (throws) {
        throw std::runtime_error("broken");
      }
    });
    Body(ball).SetContactModifier(
        [&otherAsked](const DynamicsCollision&, ContactSettings& settings) { otherAsked = settings.solid; });
    if (throws) {
      EXPECT_THROW(scene.Ticks(1), std::runtime_error);
    } else {
      EXPECT_THROW(scene.Ticks(1), DaliException);
    }
    EXPECT_TRUE(otherAsked);
    EXPECT_EQ(scene.log, Log{"start floor ball"});
    ASSERT_TRUE(scene.Settle());
    EXPECT_NEAR(Y(ball), -10, HALF_PIXEL);
  }
}

TEST_P(Modifiers, E13WhatRestsOnABodyIsAskedAboutOnceItGetsOne) {
  const Actor floor = Floor();
  const Actor ball = Ball("ball", {0, -10, 0});
  ASSERT_TRUE(Settle());
  Body(floor).SetContactModifier([](const DynamicsCollision&, ContactSettings& settings) { settings.solid = false; });
  Run(1);
  EXPECT_GT(Y(ball), 400);
  EXPECT_EQ(log, (Log{"start floor ball", "end floor ball"}));
}

TEST_P(Modifiers, B4OneThatHoldsItsOwnActorIsDroppedWithTheBody) {
  const auto token = std::make_shared<int>();
  const Actor ball = Ball("ball", {});
  Body(ball).SetContactModifier([token, body = Body(ball)](const DynamicsCollision&, ContactSettings&) {});
  ball.DisableDynamics();
  EXPECT_EQ(token.use_count(), 1);
}

TEST_P(Modifiers, E13WhatOneLeavesAloneFollowsTheBodies) {
  WithFriction(Turned(Box("slope", {}, {2000, 20, 400}, 0), 20), 1);
  const Actor box = WithFriction(Turned(Box("box", Turn(20).Rotate({0, -20, 0})), 20), 1);
  Body(box).SetContactModifier([](const DynamicsCollision&, ContactSettings& settings) { settings.solid = true; });
  Run(1);
  const Vector3 held = PositionOf(box);
  EXPECT_LT(VelocityOf(box).Length(), 1);
  Body(box).SetFriction(0);
  Run(1);
  const float way = GRAVITY * std::sin(20 * PI / 180) / 2;
  EXPECT_NEAR((PositionOf(box) - held).Length(), way, 0.05F * way);
}

}  // namespace
}  // namespace DaliDynamics::Testing
