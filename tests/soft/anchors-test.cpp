#include "soft-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_SOFT_WORLDS(Anchors);

using Indices = std::vector<unsigned>;

TEST_P(Anchors, AClothHangsFromTwoAndTheStageGoesIdle) {
  const Actor pole = Pole();
  const Actor banner = Moving(Banner(pole), {200, 0, 300});
  ASSERT_TRUE(Settle());
  EXPECT_TRUE(Near(VerticesOf(banner)[0], {-100, 0, 0}, HALF_PIXEL));
  EXPECT_TRUE(Near(VerticesOf(banner)[10], {100, 0, 0}, HALF_PIXEL));
  EXPECT_NEAR(Bottom(banner), 200, 5);
  EXPECT_EQ(Body(banner).GetAnchors(), (Indices{0, 10}));
  EXPECT_EQ(pole.GetNumberOfJoints() + banner.GetNumberOfJoints(), 0);
  EXPECT_EQ(log, Log{});
}

TEST(AnchorsInSpace, AClothThatHangsFromTwoStopsABall) {
  const SoftScene scene;
  const Actor banner = scene.Banner(scene.Pole());
  ASSERT_TRUE(scene.Settle());
  const Actor ball = Moving(scene.Ball("ball", {5, 60, 80}, 30, 0.1F), {0, 0, -600});
  scene.Run(0.4F);
  EXPECT_GT(VelocityOf(ball).z, -200);
  EXPECT_LT(std::ranges::min(VerticesOf(banner), {}, &Vector3::z).z, -10);
  scene.Run(1);
  EXPECT_TRUE(Paired(scene.log));
}

TEST_P(Anchors, HardnessIsASpring) {
  for (const float hardness : {0.05F, 0.2F, 0.7F}) {
    SWEEP("hardness " << hardness);
    const SoftScene scene(planar);
    const DynamicsBodyConfig config = SoftConfig();
    config.SetAnchorHardness(hardness);
    const Actor banner = scene.Banner(scene.Pole(), config);
    ASSERT_TRUE(scene.Settle());
    // The manual's figure: the whole weight pulls one anchor of hardness 0.5 out by 1 px.
    const float expected = (1 - hardness) / hardness / 2;
    EXPECT_NEAR((VerticesOf(banner)[0].y + VerticesOf(banner)[10].y) / 2, expected, 0.1F + 0.05F * expected);
  }
}

TEST_P(Anchors, TheClothWeighsOnItsHolder) {
  const Actor pole = Pole(0.5F);
  const DynamicsJoint joint = Box("hook", {0, -50, 0}, {5, 5, 5}, 0).AddDynamicsJoint(pole, {});
  Banner(pole);
  ASSERT_TRUE(Settle(30));
  EXPECT_NEAR(joint.GetCurrentForce().Length(), 15, 0.3F);
}

TEST_P(Anchors, ARigidBodyCanHangFromACloth) {
  const Actor banner = Banner(Pole());
  const Actor weight = Box("weight", {0, 210, 0}, {20, 20, 20}, 2);
  Body(banner).AddAnchor(115, Body(weight), false);
  ASSERT_TRUE(Settle(30));
  EXPECT_TRUE(Near(VerticesOf(banner)[115], PositionOf(weight) - Vector3(0, 10, 0), 1.5F));
  EXPECT_LT(Y(weight), 225);
}

TEST_P(Anchors, TheyHoldAHundredTimesTheClothsWeight) {
  const Actor banner = Banner(Pole());
  const Actor weight = Box("weight", {0, 210, 0}, {200, 20, 20}, 100);
  Body(banner).AddAnchor(110, Body(weight), false);
  Body(banner).AddAnchor(120, Body(weight), false);
  Run(20);
  EXPECT_NEAR(VerticesOf(banner)[0].y, 0, 50);
  EXPECT_LT(Y(weight), 500);
}

TEST_P(Anchors, S2AMovedHolderWakesTheClothAndTakesItAlong) {
  const Actor pole = Kinematic(Pole());
  const Actor banner = Banner(pole);
  ASSERT_TRUE(Settle());
  for (int tick = 1; tick <= 60; ++tick) {
    pole.SetPosition(5 * static_cast<float>(tick), 0);
    Ticks(1);
  }
  EXPECT_TRUE(Near(VerticesOf(banner)[0], {200, 0, 0}, 1));
  ASSERT_TRUE(Settle());
  pole.Teleport({-700, 0, 0});
  ASSERT_TRUE(Settle(20));
  EXPECT_TRUE(Near(VerticesOf(banner)[10], {-600, 0, 0}, HALF_PIXEL));
}

TEST_P(Anchors, S2TheClothFallsWhenItsHolderGoesInAnyWay) {
  const std::vector<Change> changes{{"unparented", [](const TestScene&, const Actor& pole) { pole.Unparent(); }},
                                    {"disabled", [](const TestScene&, const Actor& pole) { pole.DisableDynamics(); }},
                                    {"let go", [](const TestScene& scene, const Actor&) {
                                       const DynamicsBody banner = Body(scene.stage.GetRootLayer().GetChildAt(1));
                                       banner.RemoveAnchor(0);
                                       banner.RemoveAnchor(10);
                                       scene.stage.GetRootLayer().GetChildAt(0).GetDynamicsBody().SetSensor(true);
                                     }}};
  for (const Change& change : changes) {
    SWEEP(change.name);
    const SoftScene scene(planar);
    const Actor pole = scene.Pole();
    const Actor banner = scene.Banner(pole);
    ASSERT_TRUE(scene.Settle());
    change.apply(scene, pole);
    scene.Run(0.5F);
    EXPECT_NEAR(VelocityOf(banner).y, GRAVITY / 2, 5);
  }
}

TEST_P(Anchors, TheyOutliveLeavingTheStageButNotTheirHolder) {
  Actor pole = Pole();
  const Actor banner = Banner(pole);
  banner.Unparent();
  Ticks(1);
  stage.Add(banner);
  ASSERT_TRUE(Settle());
  EXPECT_TRUE(Near(VerticesOf(banner)[0], {-100, 0, 0}, HALF_PIXEL));
  pole.Unparent();
  pole.Reset();
  Ticks(3);
  EXPECT_EQ(Body(banner).GetAnchors(), Indices{});
}

TEST_P(Anchors, TheyCanBeAddedBeforeStaging) {
  const Actor pole = Pole();
  const MeshActor cloth = MeshActor::New(Mesh::NewPlane(100, 100, 4, 4));
  cloth.EnableDynamics(SoftConfig()).AddAnchor(0, Body(pole), false);
  cloth.SetPosition(500, 500);
  stage.Add(cloth);
  ASSERT_TRUE(Settle(20));
  EXPECT_TRUE(Near(VerticesOf(cloth)[0], {450, 450, 0}, HALF_PIXEL));
}

TEST_P(Anchors, AVertexHasOneAndTheLastOneWins) {
  const Actor banner = Banner(Pole());
  const Actor hand = Kinematic(Box("hand", {100, 0, 0}));
  Body(banner).AddAnchor(10, Body(hand), false);
  Ticks(2);
  hand.SetPosition(98, -20);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(Body(banner).GetAnchors(), (Indices{0, 10}));
  EXPECT_TRUE(Near(VerticesOf(banner)[10], {98, -20, 0}, 1));
}

// S1. A cloth that hangs by one corner goes on folding for some twenty seconds.
void ExpectSleepOnceStill(const SoftScene& scene, const Actor& cloth) {
  int stillSeconds = 0;
  for (int second = 0; second < 60 && stillSeconds < 2; ++second) {
    const std::vector<Vector3> before = VerticesOf(cloth);
    if (scene.Settle(1)) {
      return;
    }
    const auto stayed = [](const Vector3& one, const Vector3& two) { return (one - two).Length() < HALF_PIXEL; };
    stillSeconds = std::ranges::equal(before, VerticesOf(cloth), stayed) ? stillSeconds + 1 : 0;
  }
  ADD_FAILURE() << "it is awake, and has been still for " << stillSeconds << " s";
}

TEST_P(Anchors, TheFlagSaysWhetherTheTwoCollide) {
  for (const bool collisions : {false, true}) {
    SWEEP("collisions " << collisions);
    const SoftScene scene(planar);
    const Actor floor = scene.Floor(60);
    const Actor sheet = scene.Sheet({});
    Body(sheet).AddAnchor(0, Body(floor), collisions);
    ExpectSleepOnceStill(scene, sheet);
    EXPECT_EQ(Bottom(sheet) < 60 + HALF_PIXEL, collisions);
    EXPECT_EQ(scene.log.empty(), !collisions);
  }
}

TEST_P(Anchors, OneInsideAHolderThatItCollidesWithStillComesToRest) {
  const Actor pole = Pole();
  const Actor banner = Banner(pole);
  Body(banner).AddAnchor(0, Body(pole), true);
  Body(banner).AddAnchor(10, Body(pole), true);
  EXPECT_TRUE(Settle(20));
  EXPECT_NEAR(Top(banner), 0, 12);
}

}  // namespace
}  // namespace DaliDynamics::Testing
