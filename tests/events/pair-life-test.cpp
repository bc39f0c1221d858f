#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(PairLife);

TEST_P(PairLife, E1_ACompoundOnTwoFeetIsOnePairWithItsWholeWeight) {
  Floor();
  const Actor table = Box("table", {0, -12, 0}, {100, 20, 20}, 3);
  const DynamicsShape foot = DynamicsShape::NewCube({20, 20, 20});
  Body(table).SetShape(DynamicsShape::NewCompound({{foot, {-40, 0, 0}}, {foot, {40, 0, 0}}}));
  Ticks(25);
  EXPECT_EQ(log, Log{"start floor table"});
  const auto contacts = Body(table).GetContacts();
  ASSERT_EQ(contacts.size(), 1U);
  EXPECT_NEAR(contacts[0].GetImpactForce(), 30, 0.6);
  EXPECT_EQ(world.GetStatistics().contacts, 1U);
}

TEST_P(PairLife, E2_E3_APairStartsIsActiveInEachTickAndEnds) {
  Floor();
  const Actor ball = Ball("ball", {0, -30, 0});
  std::string life;
  world.SignalCollisionStart().Connect([&](auto, auto pairs) { life.append(pairs.size(), 'S'); });
  world.SignalCollisionActive().Connect([&](auto, auto pairs) {
    life.append(pairs.size(), 'a');
    EXPECT_GT(pairs[0].GetImpactForce(), 0);
  });
  world.SignalCollisionEnd().Connect([&](auto, auto pairs) { life.append(pairs.size(), 'E'); });
  for (int tick = 0; tick < 20 && life.empty(); ++tick) {
    Ticks(1);
  }
  EXPECT_EQ(life, "Sa");
  Ticks(4);
  EXPECT_EQ(life, "Saaaaa");
  Body(ball).SetLinearVelocity({0, -500, 0});
  Ticks(10);
  EXPECT_TRUE(life == "SaaaaaE" || life == "SaaaaaaE") << life;  // it still touches as the jump begins
  ASSERT_EQ(log, (Log{"start floor ball", "end floor ball"}));
  EXPECT_GT(events[0].GetImpactForce(), 0);
  EXPECT_EQ(events[1].GetImpactForce(), 0);
}

TEST_P(PairLife, E2_AStartHasAForceEvenWhereNothingPushes) {
  world.SetGravity({});
  Sensor(Ball("sensor", {}, 20, 0));
  Ball("a", {5, 0, 0});
  Ball("b", {100, 0, 0});
  Ball("c", {119, 0, 0});
  Ticks(1);
  ASSERT_EQ(log, (Log{"start sensor a", "start b c"}));
  EXPECT_GT(events[0].GetImpactForce(), 0);
  EXPECT_GT(events[1].GetImpactForce(), 0);
  EXPECT_TRUE(events[0].IsSensor());
  EXPECT_FALSE(events[1].IsSensor());
}

TEST_P(PairLife, E3_E5_SleepLeavesTheActiveListButEndsAndStartsNothing) {
  Floor();
  const Actor sleeper = Box("sleeper", {0, -10, 0});
  Body(Box("restless", {100, -10, 0})).SetSleepEnabled(false);
  Log active;
  world.SignalCollisionActive().Connect([&](auto, auto pairs) {
    active.clear();
    for (const DynamicsCollision& pair : pairs) {
      active.push_back(pair.GetActorB().GetName());
    }
  });
  Ticks(70);
  ASSERT_TRUE(Body(sleeper).IsSleeping());
  EXPECT_EQ(active, Log{"restless"});
  EXPECT_EQ(Body(sleeper).GetContacts().size(), 1U);
  Body(sleeper).WakeUp();
  Ticks(1);
  EXPECT_EQ(active, (Log{"sleeper", "restless"}));
  EXPECT_EQ(log, (Log{"start floor sleeper", "start floor restless"}));
}

TEST_P(PairLife, E6_ATouchShorterThanATickStartsAndEnds) {
  for (const int subSteps : {1, 4}) {
    for (const float speed : {100.0F, 1000.0F, 10000.0F}) {
      for (const float phase : {0.1F, 0.4F, 0.9F}) {
        SCOPED_TRACE(::testing::Message() << subSteps << " sub-steps, " << speed << " px/s, phase " << phase);
        const DynamicsWorldConfig config = WorldConfig(Planar());
        config.SetSimulationSubSteps(subSteps);
        config.SetGravity({});
        const TestScene scene(config);
        Body(scene.Floor()).SetElasticity(1);
        const DynamicsBody ball = Body(scene.Ball("ball", {0, -2 - speed * TICK * (2 + phase), 0}, 4));
        ball.SetElasticity(1);
        ball.SetLinearVelocity({0, speed, 0});
        scene.Ticks(8);
        EXPECT_EQ(scene.log, (Log{"start floor ball", "end floor ball"}));
      }
    }
  }
}

TEST_P(PairLife, E6_RestingSlidingAndRollingDoNotFlicker) {
  Floor();
  const Actor resting = Box("resting", {-100, -10, 0});
  const Actor sliding = Box("sliding", {0, -10, 0});
  const Actor rolling = Ball("rolling", {1000, -10, 0});
  Body(resting).SetSleepEnabled(false);
  Body(sliding).SetFriction(0.1F);
  Body(sliding).SetLinearVelocity({300, 0, 0});
  Body(rolling).SetLinearVelocity({300, 0, 0});
  Ticks(180);
  EXPECT_GT(X(sliding), 600);
  EXPECT_GT(X(rolling), 1500);
  EXPECT_EQ(log, (Log{"start floor resting", "start floor sliding", "start floor rolling"}));
}

TEST_P(PairLife, E6_APairEndsOnlyAtARealGap) {
  world.SetGravity({});
  Floor();
  const Actor ball = Ball("ball", {0, -9.95F, 0});
  Ticks(1);
  Body(ball).SetLinearVelocity({0, -6, 0});  // a tenth of a pixel in each tick
  Ticks(3);
  EXPECT_EQ(log, Log{"start floor ball"});
  Ticks(8);
  EXPECT_EQ(log, (Log{"start floor ball", "end floor ball"}));
}

TEST_P(PairLife, E11_AllKindsMeetButTwoStaticSolidsAndTwoSensors) {
  enum Kind { STATIC, KINEMATIC, DYNAMIC, SENSOR };
  for (const Kind a : {STATIC, KINEMATIC, DYNAMIC, SENSOR}) {
    for (const Kind b : {STATIC, KINEMATIC, DYNAMIC, SENSOR}) {
      const TestScene scene(Planar());
      const auto add = [&](const char* name, Kind kind, float x) {
        const DynamicsBody body = Body(scene.Ball(name, {x, 0, 0}, 20, kind == DYNAMIC ? 1.0F : 0.0F));
        body.SetKinematic(kind == KINEMATIC);
        body.SetSensor(kind == SENSOR);
      };
      add("a", a, 0);
      add("b", b, 15);
      scene.Ticks(1);
      const bool silent = a == b && (a == STATIC || a == SENSOR);
      EXPECT_EQ(scene.log, silent ? Log{} : Log{"start a b"}) << "kinds " << a << " and " << b;
    }
  }
}

TEST_P(PairLife, E11_AKinematicBodyReportsWhatItPassesAndIsNotStopped) {
  const Actor mover = Kinematic(Box("mover", {}));
  Box("static", {50, 0, 0}, {20, 20, 20}, 0);
  Kinematic(Box("kinematic", {150, 0, 0}));
  for (int tick = 0; tick <= 50; ++tick) {
    mover.SetPosition(static_cast<float>(tick * 4), 0);
    Ticks(1);
  }
  EXPECT_EQ(log, (Log{"start mover static", "end mover static", "start mover kinematic", "end mover kinematic"}));
  EXPECT_TRUE(Near(mover.GetCurrentPosition(), {200, 0, 0}));
}

}  // namespace
}  // namespace DaliDynamics::Testing
