#include <random>

#include "character-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(InTheWorld);

TEST_P(InTheWorld, C9_QueriesFindItWhereItHasJustGone) {
  const DynamicsCharacter hero = AddCharacter(*this, {});
  Ticks(1);
  hero.SetLinearVelocity({6000, 0, 0});
  world.UpdateCharacter(hero, TICK);
  EXPECT_TRUE(world.QueryPoint({0, -30, 0}).empty());
  EXPECT_EQ(world.QueryPoint({100, -30, 0}), std::vector{hero.GetActor()});
  EXPECT_TRUE(Near(world.RayCast({100, -200, 0}, {100, 0, 0})->point, {100, -60, 0}, CLOSE));
  EXPECT_EQ(world.FindCharacter(hero.GetId()), hero);
  EXPECT_EQ(hero.GetActor().GetCharacter(), hero);
  EXPECT_TRUE(hero.GetBody().IsKinematic());
  EXPECT_FALSE(world.FindCharacter(static_cast<CharacterId>(Body(Floor()).GetId())));
}

TEST_P(InTheWorld, C9_WhatItTouchesComesThroughTheCollisionSignals) {
  Floor();
  const Actor coin = Sensor(AddBlock(*this, 100, -40, 101, -30, "coin"));
  AddBlock(*this, 300, -100, 400, 0, "wall");
  const DynamicsCharacter hero = AddCharacter(*this, {0, -20, 0});
  hero.Walk({});
  Run(0.5F);
  EXPECT_NEAR(events.at(0).GetImpactSpeed(), 200, GRAVITY * TICK);
  EXPECT_TRUE(Near(events.at(0).GetPoint(), {}, CLOSE));
  EXPECT_TRUE(Near(events.at(0).GetNormal(), -UP));
  hero.Walk({9000, 0, 0});
  Run(0.5F);
  EXPECT_EQ(hero.GetBody().GetContacts().size(), 2U);
  hero.GetActor().Unparent();
  Ticks(1);
  EXPECT_EQ(log.size(), 6U);
  EXPECT_EQ(std::ranges::count(log, "start coin hero"), 1);
  EXPECT_TRUE(Paired(log));
}

TEST_P(InTheWorld, C9_ACollisionEndsWhenTheBodyLeavesACharacterThatNobodyUpdates) {
  const Actor floor = Kinematic(Floor());
  world.RefreshCharacterContacts(AddCharacter(*this, {}));
  ASSERT_TRUE(Settle());
  floor.SetPosition(0, 55);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(log, (Log{"start floor hero", "end floor hero"}));
}

TEST_P(InTheWorld, TurningItEachFrameDisturbsNeitherItsRideNorItsCollisions) {
  const Actor lift = Kinematic(Floor());
  Sensor(AddBlock(*this, 250, -1000, 251, -5, "coin"));
  const DynamicsCharacter hero = AddCharacter(*this, {});
  hero.Walk({});
  Ticks(2);
  hero.Walk({6000, 0, 0});
  for (const float tick : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F}) {
    lift.SetPosition(0, 50 + 3 * tick);
    hero.GetActor().SetScale({std::cos(PI * tick) > 0 ? 1.0F : -1.0F, 1, 1});
    hero.GetActor().SetOrientation({Degree(Planar() ? 0 : 10 * tick), Vector3::YAXIS});
    Ticks(1);
  }
  EXPECT_TRUE(Near(FeetOf(hero), {600, 18, 0}, CLOSE));
  EXPECT_EQ(log, (Log{"start floor hero", "start coin hero", "end coin hero"}));
}

TEST_P(InTheWorld, ManyUpdatesWithoutAFrameFlingNothing) {
  world.SetGravity({});
  const Actor ball = Ball("ball", {100, -30, 0});
  const DynamicsCharacter hero = AddCharacter(*this, {});
  Ticks(1);
  for (const Vector3& velocity : {Vector3(0, -100, 0), Vector3(200, 0, 0), Vector3(0, 100, 0)}) {
    hero.SetLinearVelocity(velocity);
    for (int update = 0; update < 60; ++update) {
      world.UpdateCharacter(hero, TICK);
    }
  }
  EXPECT_TRUE(Settle());
  EXPECT_EQ(PositionOf(ball), Vector3(100, -30, 0));
}

TEST_P(InTheWorld, AFrameBetweenTicksShowsItOnItsWay) {
  Floor();
  const DynamicsCharacter hero = AddCharacter(*this, {});
  hero.Walk({144, 0, 0});
  for (int frame = 1; frame <= 30; ++frame) {
    stage.Update(1.0F / 144);
    ASSERT_NEAR(FeetOf(hero).x, static_cast<float>(frame), 0.01F);
  }
}

TEST_P(InTheWorld, C9_StandingStillLetsTheStageGoIdleHoweverItIsDriven) {
  for (const Driver driver : {Driver::STAGE, Driver::TICK_SLOT, Driver::BETWEEN_FRAMES}) {
    Course course({Planar(), 60, driver});
    AddSlope(course, 30);
    course.Spawn({0, -20, 0});
    course.Play(1);
    course.Play(0.1F, [&] {
      course.Walk({});
      ASSERT_TRUE(course.stage.IsIdle()) << course.regime;
    });
    EXPECT_TRUE(course.world.GetAwakeActors().empty());
  }
}

TEST_P(InTheWorld, ASleeperWakesForWhatConcernsIt) {
  const std::vector<Change> changes{
      {"removed", [](const TestScene&, const Actor& floor) { floor.Unparent(); }},
      {"lowered", [](const TestScene&, const Actor& floor) { floor.SetPosition(0, 500); }},
      {"raised", [](const TestScene&, const Actor& floor) { floor.SetPosition(0, 40); }},
      {"shrunk", [](const TestScene&, const Actor& floor) { floor.SetSize({100, 80, 100}); }},
      {"filtered", [](const TestScene&, const Actor& floor) { Body(floor).SetCollisionMask(0); }},
      {"sensor", [](const TestScene&, const Actor& floor) { Sensor(floor); }},
      {"dynamic", [](const TestScene&, const Actor& floor) { Body(floor).SetMass(10); }},
      {"gravity", [](const TestScene& scene, const Actor&) { scene.world.SetGravity({0, -10, 0}); }},
      {"built over", [](const TestScene& scene, const Actor&) { AddBlock(scene, 5, -100, 100, 0); }},
      {"conveyor", [](const TestScene& scene, const Actor&) {
         Recorder::ListenTo(scene.world)->adjust = [](auto, auto, BodyVelocity& velocity) { velocity.linear.x = 50; };
       }}};
  for (const Change& change : changes) {
    SCOPED_TRACE(change.name);
    const TestScene scene(Planar());
    const Actor floor = scene.Floor();
    const DynamicsCharacter hero = AddCharacter(scene, {});
    hero.Walk({});
    ASSERT_TRUE(scene.Settle(1));
    EXPECT_TRUE(hero.IsSleeping());
    int wakes = 0;
    scene.stage.SignalWake().Connect([&](auto) { ++wakes; });
    change.apply(scene, floor);
    EXPECT_EQ(wakes, 1);
    scene.Run(0.25F);
    EXPECT_GT(FeetOf(hero).Length(), 5);
  }
}

TEST_P(InTheWorld, ASleeperCostsNothingWhileOthersMove) {
  Floor();
  const DynamicsCharacter sleeper = AddCharacter(*this, {});
  const DynamicsCharacter walker = AddCharacter(*this, {100, 0, 0});
  const auto heard = Recorder::ListenTo(world);
  sleeper.Walk({});
  walker.Walk({10, 0, 0});
  Run(1);
  heard->callers.clear();
  Run(1);
  EXPECT_EQ(heard->callers, std::set{walker.GetId()});
  EXPECT_EQ(world.GetAwakeActors(), std::vector{walker.GetActor()});
  sleeper.WakeUp();
  Ticks(1);
  EXPECT_EQ(heard->callers.size(), 2U);
}

TEST_P(InTheWorld, OneThatFallsForEverIsStoppedAndReported) {
  const DynamicsCharacter hero = AddCharacter(*this, {0, Limits::COORDINATE - 1000, 0});
  std::vector<Actor> lost;
  world.SignalBodyLost().Connect([&](auto, DynamicsBody body) { lost.push_back(body.GetActor()); });
  hero.Walk({});
  EXPECT_TRUE(Settle(3));
  EXPECT_EQ(lost, std::vector{hero.GetActor()});
  hero.GetActor().SetPosition(0, -HALF_HEIGHT);
  Run(0.5F);
  EXPECT_NEAR(FeetOf(hero).y, GRAVITY / 8, CLOSE);
}

TEST_P(InTheWorld, ItPushesThroughASoftBodyThatItsFilterAllows) {
  for (const std::uint32_t mask : {0U, 1U}) {
    const DynamicsWorldConfig config = WorldConfig(Planar());
    config.SetType(DynamicsWorldConfig::SOFT);
    config.SetGravity({});
    const TestScene scene(config);
    const Actor cloth = MeshActor::New(Mesh::NewPlane(20, 20, 3, 3));
    cloth.SetPosition(60, -30);
    scene.stage.Add(cloth);
    const DynamicsBodyConfig soft = DynamicsBodyConfig::New();
    soft.SetType(DynamicsBodyConfig::SOFT);
    soft.SetShape(DynamicsShape::MESH);
    soft.SetCollisionMask(mask);
    const DynamicsBody body = cloth.EnableDynamics(soft);
    const DynamicsCharacter hero = AddCharacter(scene, {}, BoxShape());
    hero.Walk({100, 0, 0});
    scene.Run(1);
    EXPECT_NEAR(FeetOf(hero).x, 100, CLOSE);
    EXPECT_EQ(body.GetCurrentLinearVelocity().x > 50, mask != 0);
  }
}

// Characters that run and jump at random through static rubble in a closed room. Gives the hash of each tick.
std::vector<std::uint64_t> RunRiot(bool planar, unsigned seed, bool withMovers) {
  std::mt19937 random(seed);
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
  };
  const TestScene scene(planar);
  scene.stage.SetSize({600, 400});
  scene.world.SetBoundary(scene.stage.GetRootLayer());
  constexpr std::array TYPES{DynamicsShape::CUBE, DynamicsShape::SPHERE, DynamicsShape::CUBE, DynamicsShape::CONE,
                             DynamicsShape::ROUNDED_RECTANGLE};
  for (std::size_t index = 0; index < 25; ++index) {
    const Vector3 place{between(0, 600), between(220, 400), between(-40, 40)};
    const Vector3 size{between(2, 120), between(2, 60), between(20, 200)};
    const Actor rock = scene.Add("rock", place, size, TYPES.at(index % TYPES.size()), withMovers && index < 8 ? 5 : 0);
    Body(Turned(rock, between(0, 180))).SetUserData(index);
  }
  if (withMovers) {
    const auto listener = Recorder::ListenTo(scene.world);
    listener->adjust = [](BodyId, std::uint64_t data, BodyVelocity& velocity) {
      velocity.linear.x += data == 9 ? 50.0F : 0;
    };
    listener->validate = [](const CharacterContact& contact) { return contact.userData != 3; };
  }
  const std::array shapes{DynamicsShape(), BoxShape(), DynamicsShape::NewSphere(12),
                          DynamicsShape::NewCylinder(10, 40)};
  std::vector<DynamicsCharacter> heroes;
  heroes.reserve(shapes.size());
  for (const DynamicsShape& shape : shapes) {
    heroes.push_back(AddCharacter(scene, {100 * static_cast<float>(heroes.size() + 1), 100, 0}, shape));
  }
  std::vector<std::uint64_t> hashes;
  for (int tick = 0; tick < 400 && !::testing::Test::HasFailure(); ++tick) {
    for (const DynamicsCharacter& hero : heroes) {
      if (tick % 25 == 0) {
        hero.Walk({between(-500, 500), 0, -FeetOf(hero).z * 3});
        hero.Jump(std::max(0.0F, between(-600, 600)));
      }
    }
    scene.Ticks(1);
    hashes.push_back(scene.world.GetStateHash());
    for (const DynamicsCharacter& hero : heroes) {
      SWEEP("seed " << seed << " tick " << tick << " at " << PositionOf(hero.GetActor()) << " "
                    << hero.GetShape().GetType());
      for (const CharacterContact& contact : withMovers ? std::vector<CharacterContact>() : hero.GetContacts()) {
        EXPECT_GT(contact.distance, -HALF_PIXEL);
      }
      EXPECT_NEAR(X(hero.GetActor()), 300, 290 + HALF_PIXEL);
      EXPECT_NEAR(Y(hero.GetActor()), 200, 188 + HALF_PIXEL);
    }
  }
  return hashes;
}

TEST_P(InTheWorld, ARiotInRubbleStaysOutOfIt) {
  for (unsigned seed = 1; seed <= 12; ++seed) {
    RunRiot(Planar(), seed, false);
  }
}

TEST_P(InTheWorld, C8_ARunWithAListenerReplays) {
  const std::vector<std::uint64_t> first = RunRiot(Planar(), 1, true);
  EXPECT_NE(RunRiot(Planar(), 2, true), first);
  EXPECT_EQ(RunRiot(Planar(), 1, true), first);
}

}  // namespace
}  // namespace DaliDynamics::Testing
