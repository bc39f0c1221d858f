#include "soft-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_SOFT_WORLDS(SoftInWorld);

TEST_P(SoftInWorld, F4TheOneFilterDecides) {
  struct Row {
    std::uint32_t mask;
    std::int32_t index;
    bool collides;
  };
  for (const auto [mask, index, collides] : {Row{1, 0, true}, {2, 0, false}, {1, -1, false}, {2, 1, true}}) {
    SWEEP("mask " << mask << " index " << index);
    const SoftScene scene(planar);
    Body(scene.Floor()).SetCollisionGroupIndex(index);
    const Actor sheet = scene.Sheet({0, -50, 0});
    Body(sheet).SetCollisionMask(mask);
    Body(sheet).SetCollisionGroupIndex(index);
    scene.Run(1);
    EXPECT_EQ(Bottom(sheet) < HALF_PIXEL, collides);
    EXPECT_EQ(scene.log.empty(), !collides);
  }
}

TEST_P(SoftInWorld, S2E4ASleeperFallsAndItsPairEndsWhenItsSupportGoes) {
  const std::vector<Change> changes{
      {"filtered", [](const TestScene&, const Actor& floor) { Body(floor).SetCollisionMask(0); }},
      {"removed", [](const TestScene&, const Actor& floor) { floor.Unparent(); }},
      {"moved", [](const TestScene&, const Actor& floor) { floor.SetPosition(0, 5000); }}};
  for (const Change& change : changes) {
    SWEEP(change.name);
    const SoftScene scene(planar);
    const Actor floor = scene.Floor();
    const Actor sheet = scene.Sheet({0, -21, 0});
    ASSERT_TRUE(scene.Settle());
    change.apply(scene, floor);
    scene.Run(0.5F);
    EXPECT_NEAR(VelocityOf(sheet).y, GRAVITY / 2, 5);
    EXPECT_TRUE(Paired(scene.log));
  }
}

TEST_P(SoftInWorld, E6RestingAndSlidingDoNotFlicker) {
  Floor();
  const Actor sheet = Sheet({0, planar ? -20.2F : -0.2F, 0});
  ASSERT_TRUE(Settle(1));
  Moving(sheet, {300, 0, 0});
  ASSERT_TRUE(Settle());
  EXPECT_EQ(log, Log{"start floor sheet"});
  EXPECT_TRUE(Near(events[0].GetNormal(), {0, 1, 0}, 0.01F));
  EXPECT_NEAR(events[0].GetPoint().y, 0, HALF_PIXEL);
}

TEST_P(SoftInWorld, E10AnImpactReportsTheMomentumThatItTook) {
  world.SetGravity({});
  Floor();
  const Actor jelly = Moving(Jelly("jelly", {0, -60, 0}), {0, 400, 0});
  float impulse = 0;
  world.SignalCollisionActive().Connect(
      [&impulse](const DynamicsWorld&, std::span<const DynamicsCollision> list) { impulse += list[0].GetImpulse(); });
  Run(1);
  const float expected = (400 - VelocityOf(jelly).y) / PX_PER_METRE;
  EXPECT_NEAR(impulse, expected, 0.02F * expected);
}

TEST_P(SoftInWorld, E12ASensorSeesItPassAndPushesNothing) {
  Sensor(Box("gate", {0, 200, 0}, {30, 30, 30}, 0));
  const Actor sheet = Sheet({});
  Run(1);
  EXPECT_EQ(log, (Log{"start gate sheet", "end gate sheet"}));
  EXPECT_TRUE(events[0].IsSensor());
  EXPECT_NEAR(VelocityOf(sheet).y, GRAVITY, 0.5F);
}

TEST_P(SoftInWorld, E8ASlotMayRemoveIt) {
  Floor();
  const WeakHandle<Actor> sheet(Sheet({0, -50, 0}));
  world.SignalCollision().Connect(
      [&](const DynamicsWorld&, const DynamicsCollision& collision) { collision.GetActorB().Unparent(); });
  ASSERT_TRUE(Settle());
  EXPECT_EQ(log, (Log{"start floor sheet", "end floor sheet"}));
  events.clear();
  Ticks(1);
  EXPECT_FALSE(sheet.GetHandle());
}

TEST_P(SoftInWorld, S2ItSleepsWithWhatItCarriesAndWakesForGravityAndHits) {
  const Actor hammock = Hammock();
  const Actor ball = Ball("ball", {5, -20, 0});
  std::vector<bool> changes;
  Body(hammock).SignalSleep().Connect([&changes](const DynamicsBody&, bool asleep) { changes.push_back(asleep); });
  ASSERT_TRUE(Settle());
  EXPECT_TRUE(Body(ball).IsSleeping());
  world.SetGravity({0, 12, 0});
  ASSERT_TRUE(Settle());
  Ball("other", {-40, -60, 0});
  ASSERT_TRUE(Settle(20));
  EXPECT_EQ(changes, (std::vector{true, false, true, false, true}));
}

TEST_P(SoftInWorld, S1ItStaysAwakeWhileOnlyItsVerticesMove) {
  world.SetGravity({});
  const Actor jelly = Jelly("jelly", {});
  Body(jelly).SetAngularVelocity({0, 0, 0.1F});
  EXPECT_FALSE(Settle(3));
}

TEST_P(SoftInWorld, S2AWallThatMovesAwayWakesIt) {
  stage.SetSize({400, 300});
  world.SetBoundary(stage.GetRootLayer());
  world.SetGravity({10, 10, 0});
  const Actor jelly = Jelly("jelly", {350, 250, 0});
  ASSERT_TRUE(Settle());
  for (const Vector2& size : {Vector2(500, 300), Vector2(500, 400)}) {
    stage.SetSize(size);
    ASSERT_TRUE(Settle());
    EXPECT_TRUE(Near({X(jelly), Y(jelly), 0}, {size.x - 40, size.y - 40, 0}, 15));
  }
}

TEST_P(SoftInWorld, QueriesFindItWhereItHangs) {
  const Actor hammock = Hammock(SoftConfig(0.1F));
  ASSERT_TRUE(Settle());
  const float lowest = Bottom(hammock);
  ASSERT_GT(lowest, 25);
  const auto hit = world.RayCast({0, 500, 0}, {0, -100, 0});
  ASSERT_TRUE(hit);
  EXPECT_TRUE(hit->actor == hammock);
  EXPECT_NEAR(hit->point.y, lowest, 1);
  EXPECT_EQ(world.QueryBox({-5, lowest - 5, -5}, {5, lowest + 5, 5}).size(), 1U);
  EXPECT_EQ(world.QueryBox({-5, -5, -5}, {5, 2, 5}).size(), 0U);
  EXPECT_FALSE(world.RayCast({0, 500, 0}, {0, -100, 0}, {.mask = 2, .accept = {}}));
}

TEST_P(SoftInWorld, AStaticOneKeepsItsShapeAndCarriesOthers) {
  const Actor hammock = Hammock(SoftConfig(0.1F));
  ASSERT_TRUE(Settle());
  const std::vector<Vector3> before = VerticesOf(hammock);
  Body(hammock).SetMass(0);
  const Actor ball = Ball("ball", {0, -50, 0}, 20, 50);
  Run(2);
  EXPECT_EQ(VerticesOf(hammock), before);
  EXPECT_LT(Y(ball), Bottom(hammock));
  ball.Unparent();
  Body(hammock).SetMass(1);
  EXPECT_TRUE(Settle());
}

TEST_P(SoftInWorld, T5T2ItReplaysAtAnyFrameRate) {
  const auto play = [this](int rate) {
    const SoftScene scene(planar);
    AddHeap(scene);
    const Actor jelly = scene.Jelly("jelly", {30, -250, 5});
    scene.Sheet({20, -350, 0});
    for (int frame = 0; frame < 2 * rate; ++frame) {
      scene.stage.Update(1 / static_cast<float>(rate));
    }
    return std::tuple(scene.world.GetStateHash(), scene.log, VerticesOf(jelly));
  };
  EXPECT_EQ(play(60), play(60));
  EXPECT_EQ(play(60), play(120));
}

TEST_P(SoftInWorld, B3OneThatFallsForEverIsStopped) {
  const Actor sheet = Moving(Sheet({0, 9.9e6F, 0}), {0, 1e6F, 0});
  int lost = 0;
  world.SignalBodyLost().Connect([&lost](const DynamicsWorld&, const DynamicsBody&) { ++lost; });
  EXPECT_TRUE(Settle());
  EXPECT_EQ(lost, 1);
  EXPECT_LE(Y(sheet), Limits::COORDINATE);
}

TEST_P(SoftInWorld, MFarFromTheOriginItRestsAndSleeps) {
  Box("floor", {90000, 90050, 0}, {1000, 100, 1000}, 0);
  const Actor jelly = Jelly("jelly", {90000, 89900, 0});
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Bottom(jelly), 90000, HALF_PIXEL);
}

TEST_P(SoftInWorld, MBannersOfAnySizeComeToSleep) {
  for (const float size : {8.0F, 1000.0F, 5000.0F}) {
    for (const float stiffness : {0.5F, 1.0F}) {
      SWEEP("size " << size << " stiffness " << stiffness);
      const SoftScene scene(planar);
      const Actor pole = scene.Pole();
      const Actor banner = scene.Soft("banner", {}, Mesh::NewPlane(size, size, 9, 9), SoftConfig(stiffness));
      for (unsigned column = 0; column < 9; ++column) {
        Body(banner).AddAnchor(column, Body(pole), false);
      }
      EXPECT_TRUE(scene.Settle(20));
    }
  }
}

TEST_P(SoftInWorld, B3AbuseLeavesEveryNumberFinite) {
  const std::vector<Change> changes{
      {"spun", [](const TestScene&,
                  const Actor& actor) { Body(actor).SetAngularVelocity(Vector3::ONE * Limits::ANGULAR_SPEED); }},
      {"thrown", [](const TestScene&, const Actor& actor) { Body(actor).SetLinearVelocity({0, Limits::SPEED, 0}); }},
      {"heavy", [](const TestScene&, const Actor& actor) { Body(actor).SetMass(Limits::MASS); }},
      {"light", [](const TestScene&, const Actor& actor) { Body(actor).SetMass(Limits::MIN_MASS); }},
      {"shrunk", [](const TestScene&, const Actor& actor) { actor.SetScale(0); }},
      {"blown up", [](const TestScene&, const Actor& actor) { actor.SetScale(Limits::SCALE); }},
      {"mirrored", [](const TestScene&, const Actor& actor) { actor.SetScale({-1, 1, 1}); }},
      {"crushed", [](const TestScene& scene, const Actor&) { scene.world.SetGravity({0, Limits::GRAVITY, 0}); }}};
  for (const Change& change : changes) {
    SWEEP(change.name);
    const SoftScene scene(planar);
    scene.Floor();
    const DynamicsBodyConfig config = SoftConfig();
    config.SetVolumeConservation(5);
    config.SetShapeConservation(0.5F);
    const Actor blob = scene.Soft("blob", {0, -41, 0}, NewGlobe(40, 4), config);
    Body(blob).ConserveVolume(true);
    Body(blob).ConserveShape(true);
    const Actor ball = scene.Ball("ball", {0, -95, 0});
    scene.Ticks(10);
    change.apply(scene, blob);
    scene.Run(0.5F);
    EXPECT_TRUE(std::isfinite(PositionOf(ball).Length() + VelocityOf(ball).Length()));
    EXPECT_TRUE(
        std::ranges::all_of(VerticesOf(blob), [](const Vector3& vertex) { return std::isfinite(vertex.Length()); }));
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
