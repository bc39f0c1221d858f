#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {
namespace {

TEST(AtTheLimits, B2_ATreeAsDeepAsTheLimitWorksAndOneLevelMoreIsRefused) {
  TestScene scene;
  Actor top = Actor::New();
  const Actor leaf = top;
  leaf.SetName("leaf");
  leaf.SetSize(20, 20);
  leaf.EnableDynamics(DynamicsBodyConfig::New());
  for (int depth = 1; depth < Limits::TREE_DEPTH; ++depth) {
    const Actor parent = Actor::New();
    parent.SetPosition(1, 0);
    parent.Add(top);
    top = parent;
  }
  scene.stage.Add(top);
  scene.Ticks(6);
  EXPECT_TRUE(Near(leaf.GetCurrentWorldPosition(), {Limits::TREE_DEPTH - 1, 5, 0}, 0.02F));
  top.SetPosition(101, 0);
  scene.Ticks(1);
  EXPECT_NEAR(X(leaf), Limits::TREE_DEPTH + 99, 0.02);
  EXPECT_TRUE(top.FindChildByName("leaf") == leaf);

  const Actor sibling = Actor::New();
  scene.stage.Add(sibling);
  EXPECT_THROW(leaf.Add(Actor::New()), DaliException);
  EXPECT_THROW(sibling.Add(top), DaliException);
  EXPECT_THROW(leaf.Add(top), DaliException);
  EXPECT_TRUE(top.GetParent() == scene.stage.GetRootLayer());

  top.Reset();
  scene.stage.Reset();
  EXPECT_FALSE(leaf.GetParent());
}

TEST(AtTheLimits, B2_TheMostSubStepsStillFallTrue) {
  const DynamicsWorldConfig config = WorldConfig(false);
  config.SetSimulationSubSteps(Limits::SUB_STEPS);
  const TestScene scene(config);
  const Actor ball = scene.Ball("ball", {});
  scene.Ticks(6);
  EXPECT_NEAR(Y(ball), 5, 0.05);
}

TEST(AtTheLimits, B2_ValuesAtALimitAreAccepted) {
  const TestScene scene;
  const Actor far = scene.Box("far", {Limits::COORDINATE, -Limits::COORDINATE, 0}, {1000, 1000, 1000}, 0);
  const Actor heavy = scene.Ball("heavy", {}, 20, Limits::MASS);
  const Actor light = scene.Ball("light", {100, 0, 0}, 20, Limits::MIN_MASS);
  scene.Ticks(6);
  EXPECT_TRUE(scene.world.QueryPoint(far.GetCurrentPosition()) == std::vector{far});
  EXPECT_NEAR(Y(heavy), 5, 0.01);
  EXPECT_NEAR(Y(light), 5, 0.01);
}

TEST(AtTheLimits, B2_AHugeBodyInASmallBoundaryKeepsAPose) {
  for (const float size : {1e6F, 4e6F}) {
    const TestScene scene(true);
    scene.stage.SetSize({800, 600});
    scene.world.SetBoundary(scene.stage.GetRootLayer());
    const Actor giant = scene.Box("giant", {400, 580, 0}, Vector3::ONE * size);
    scene.Ticks(30);
    EXPECT_LT(giant.GetCurrentPosition().Length(), size);
  }
}

TEST(AtTheLimits, B2_CompoundsNestAsDeepAsTheLimit) {
  DynamicsShape shape = DynamicsShape::NewSphere(10);
  for (int depth = 0; depth < Limits::COMPOUND_DEPTH; ++depth) {
    shape = DynamicsShape::NewCompound({{shape}});
  }
  EXPECT_TRUE(Near(shape.GetSize(), {20, 20, 20}));
  EXPECT_THROW(DynamicsShape::NewCompound({{shape}}), DaliException);
}

TEST_IN_BOTH_WORLDS(LostBodies);

TEST_P(LostBodies, B3_ABodyThatFallsForEverIsStoppedReportedAndCanComeBack) {
  Floor();
  const Actor resting = Box("resting", {0, -10, 0});
  const Actor falling = Ball("falling", {0, 500, 0});
  Body(falling).SetGravityScale(1000);  // reaches the limit after 4.5 s
  Log lost;
  world.SignalBodyLost().Connect([&](auto, const DynamicsBody& body) { lost.push_back(body.GetActor().GetName()); });
  EXPECT_TRUE(Settle(6));
  Ticks(5);
  EXPECT_EQ(lost, Log{"falling"});
  EXPECT_EQ(Body(falling).GetCurrentLinearVelocity(), Vector3::ZERO);
  EXPECT_LE(Y(falling), Limits::COORDINATE);
  EXPECT_NEAR(Y(resting), -10, 0.5);

  Body(falling).SetGravityScale(1);
  falling.SetPosition(100, -50);
  EXPECT_TRUE(Settle(2));
  EXPECT_NEAR(Y(falling), -10, 0.5);
  EXPECT_EQ(lost, Log{"falling"});
}

TEST_P(LostBodies, B3_ABodyThatBlowsUpSpoilsNothingThatItTouches) {
  const Change blasts[] = {
      {"force", [](const TestScene&, const Actor& actor) { Body(actor).ApplyForce({0, Limits::FORCE, 0}); }},
      {"impulse", [](const TestScene&, const Actor& actor) { Body(actor).ApplyImpulse({0, Limits::FORCE, 0}); }},
      {"torque", [](const TestScene&, const Actor& actor) { Body(actor).ApplyTorque({0, 0, Limits::FORCE}); }},
  };
  for (const Change& blast : blasts) {
    SCOPED_TRACE(blast.name);
    const TestScene scene(Planar());
    scene.Floor();
    const Actor below = scene.Box("below", {0, -10, 0});
    const Actor speck = scene.Box("speck", {0, -30, 0}, {20, 20, 20}, Limits::MIN_MASS);
    Log lost;
    scene.world.SignalBodyLost().Connect([&](auto, const auto& body) { lost.push_back(body.GetActor().GetName()); });
    scene.Ticks(5);
    blast.apply(scene, speck);
    EXPECT_TRUE(scene.Settle(3));
    EXPECT_EQ(lost, Log{"speck"});
    EXPECT_TRUE(std::isfinite(speck.GetCurrentPosition().Length()));
    EXPECT_TRUE(Near(below.GetCurrentPosition(), {0, -10, 0}, 1));
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
