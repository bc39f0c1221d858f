#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

/// A ball that moves along x at 600 px/s, and so shows the world's time.
struct ClockScene : TestScene {
  explicit ClockScene(const DynamicsWorldConfig& config) : TestScene(config) {
    world.SetGravity({});
    world.SignalTick().Connect([this](const DynamicsWorld&, float seconds) {
      ++ticks;
      tickLength = seconds;
    });
    Body(hand).SetLinearVelocity({600, 0, 0});
  }
  Actor hand = Ball("hand", {});
  int ticks = 0;
  float tickLength = 0;
};

TEST_IN_BOTH_WORLDS(Time);

TEST_P(Time, T1_PosesAreShownAtExactlyTheFramesTime) {
  for (const float rate : {20.0F, 60.0F, 240.0F}) {
    const DynamicsWorldConfig config = WorldConfig(Planar());
    config.SetTickRate(rate);
    ClockScene scene(config);
    Body(scene.hand).SetAngularVelocity({0, 0, 2});
    double time = 0;
    for (const float seconds : {0.004F, 0.003F, 0.02F, 0.0011F, 0.11F, 0.007F}) {
      scene.stage.Update(seconds);
      time += seconds;
      SCOPED_TRACE(::testing::Message() << time << " s at " << rate << " Hz");
      EXPECT_EQ(scene.ticks, static_cast<int>(std::ceil(time * rate)));
      EXPECT_NEAR(X(scene.hand), 600 * time, 0.01);
      EXPECT_NEAR(scene.hand.GetCurrentOrientation().GetAngleZ().radian, 2 * time, 1e-3);
    }
    EXPECT_FLOAT_EQ(scene.tickLength, 1 / rate);
  }
}

TEST_P(Time, T1_FreeFallIsExactAtAnySubStepCount) {
  for (const int subSteps : {1, 2, 7}) {
    const DynamicsWorldConfig config = WorldConfig(Planar());
    config.SetSimulationSubSteps(subSteps);
    const TestScene scene(config);
    const Actor ball = scene.Ball("ball", {});
    scene.Run(1);
    EXPECT_NEAR(Y(ball), GRAVITY / 2, 0.05) << subSteps;
    EXPECT_NEAR(Body(ball).GetCurrentLinearVelocity().y, GRAVITY, 0.05) << subSteps;
  }
}

TEST_P(Time, T2_EachFrameOfOneTickRunsOneTickHoweverLongItGoesOn) {
  ClockScene scene(WorldConfig(Planar()));
  for (int frame = 1; frame <= 10000; ++frame) {
    scene.stage.Update(1.0F / 60);
    ASSERT_EQ(scene.ticks, frame);
  }
}

TEST_P(Time, T2_TheFrameRateChangesNeitherPosesNorEvents) {
  struct Outcome {
    Log log;
    std::vector<Vector3> positions;
    std::uint64_t hash = 0;
    int ticks = 0;
  };
  const auto feed = [](int rate) {
    TestScene scene(Planar());
    Outcome outcome;
    const std::vector<Actor> actors = AddHeap(scene);
    scene.world.SignalTick().Connect([&](auto, float) {
      scene.log.emplace_back("tick");
      if (++outcome.ticks % 7 == 0) {
        Body(actors[3]).ApplyForce({40, -40, 0});
      }
    });
    for (int frame = 0; frame < rate; ++frame) {
      scene.stage.Update(1 / static_cast<float>(rate));
    }
    for (const Actor& actor : actors) {
      outcome.positions.push_back(actor.GetCurrentPosition());
    }
    outcome.log = scene.log;
    outcome.hash = scene.world.GetStateHash();
    return outcome;
  };
  const Outcome expected = feed(60);
  EXPECT_GT(expected.log.size(), 70U);
  for (const int rate : {30, 120, 144}) {
    SCOPED_TRACE(rate);
    const Outcome outcome = feed(rate);
    EXPECT_EQ(outcome.ticks, 60);
    EXPECT_EQ(outcome.log, expected.log);
    EXPECT_EQ(outcome.hash, expected.hash);
    for (std::size_t index = 0; index < expected.positions.size(); ++index) {
      EXPECT_TRUE(Near(outcome.positions[index], expected.positions[index]));
    }
  }
}

TEST_P(Time, T2_AForceWaitsForTheNextTickAndActsInThatOneOnly) {
  ClockScene scene(WorldConfig(Planar()));
  scene.stage.Update(TICK / 4);
  Body(scene.hand).ApplyForce({0, 6, 0});
  scene.stage.Update(TICK / 4);
  scene.stage.Update(5 * TICK);
  EXPECT_NEAR(Body(scene.hand).GetCurrentLinearVelocity().y, 600 * TICK, 0.01);
}

TEST_P(Time, T3_TimeBeyondAQuarterOfASecondIsDropped) {
  ClockScene scene(WorldConfig(Planar()));
  scene.stage.Update(3600);
  EXPECT_EQ(scene.ticks, 15);
  EXPECT_NEAR(X(scene.hand), 150, 0.01);
  scene.stage.Update(TICK);
  EXPECT_EQ(scene.ticks, 16);
}

TEST_P(Time, T3_NoTimeRunsNoTick) {
  ClockScene scene(WorldConfig(Planar()));
  EXPECT_TRUE(scene.stage.Update(0));
  EXPECT_EQ(scene.ticks, 0);
  scene.stage.Update(TICK / 2);
  EXPECT_TRUE(scene.stage.Update(0));
  EXPECT_EQ(scene.ticks, 1);
  EXPECT_NEAR(X(scene.hand), 5, 0.01);
}

TEST_P(Time, T4_ATeleportShowsAtOnceAndIsNotInterpolated) {
  for (const bool kinematic : {false, true}) {
    SCOPED_TRACE(kinematic);
    const TestScene scene(Planar());
    scene.world.SetGravity({});
    const Actor ball = scene.Ball("ball", {});
    Body(ball).SetKinematic(kinematic);
    scene.stage.Update(1.25F * TICK);
    ball.Teleport({500, 0, 0});
    for (int frame = 0; frame < 8; ++frame) {
      EXPECT_NEAR(X(ball), 500, 1e-3) << "frame " << frame;
      scene.stage.Update(TICK / 4);
    }
    EXPECT_EQ(Body(ball).GetCurrentLinearVelocity(), Vector3::ZERO);
  }
}

TEST_P(Time, T4_SetPositionTeleportsADynamicBodyWithItsVelocity) {
  ClockScene scene(WorldConfig(Planar()));
  scene.Ticks(3);
  scene.hand.SetPosition(-1000, 0);
  EXPECT_NEAR(X(scene.hand), -1000, 1e-3);
  scene.stage.Update(TICK / 2);
  EXPECT_NEAR(X(scene.hand), -995, 0.01);
}

TEST_P(Time, T4_ATeleportFlingsNothingOnTheWayOrOnArrival) {
  world.SetGravity({});
  const Actor paddle = Kinematic(Box("paddle", {}));
  const Actor passed = Ball("passed", {250, 0, 0});
  const Actor met = Ball("met", {519.9F, 0, 0});
  Ticks(2);
  paddle.Teleport({500, 0, 0});
  Ticks(10);
  EXPECT_NEAR(X(passed), 250, 1e-3);
  EXPECT_NEAR(X(met), 520, 1);
}

TEST_P(Time, T4AMoveAfterATeleportJoinsItAlsoWithAQueryBetween) {
  world.SetGravity({});
  const Actor paddle = Kinematic(Box("paddle", {}));
  const Actor passed = Ball("passed", {550, 0, 0});
  Ticks(2);
  paddle.Teleport({500, 0, 0});
  world.QueryPoint({});
  paddle.SetPosition(600, 0);
  Ticks(10);
  EXPECT_NEAR(X(passed), 550, 1e-3);
  EXPECT_EQ(Body(passed).GetCurrentLinearVelocity(), Vector3::ZERO);
  paddle.SetPosition(590, 0);
  Ticks(1);
  EXPECT_NEAR(Body(paddle).GetCurrentLinearVelocity().x, -10 / TICK, 1);
}

}  // namespace
}  // namespace DaliDynamics::Testing
