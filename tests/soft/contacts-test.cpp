#include "soft-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_SOFT_WORLDS(SoftContacts);

constexpr float WEIGHT = 10;  // N, of 1 kg

float ForceOn(const Actor& actor) {
  const std::vector<DynamicsCollision> contacts = Body(actor).GetContacts();
  return contacts.size() == 1 ? contacts[0].GetImpactForce() : 0;
}

TEST_P(SoftContacts, M3ASheetRestsOnTheFloorWithItsWeightAndSleeps) {
  Floor();
  const Actor sheet = Sheet({0, -100, 0});
  ASSERT_TRUE(Settle(4));
  EXPECT_NEAR(Bottom(sheet), 0, HALF_PIXEL);
  EXPECT_NEAR(Top(sheet), planar ? -20 : 0, HALF_PIXEL);
  EXPECT_NEAR(ForceOn(sheet), WEIGHT, 0.02F * WEIGHT);
  EXPECT_TRUE(Paired([&] {
    sheet.Unparent();
    Ticks(1);
    return log;
  }()));
}

TEST_P(SoftContacts, M3AJellyRestsOnEveryKindOfFloor) {
  const std::vector<std::function<void(const SoftScene&)>> floors{
      [](const SoftScene& scene) { scene.Floor(); }, [](const SoftScene& scene) { AddMeshFloor(scene, 2000, 20); },
      [](const SoftScene& scene) { Kinematic(scene.Floor()); },
      [](const SoftScene& scene) { scene.Add("drum", {0, 50, 0}, {2000, 100, 2000}, DynamicsShape::CYLINDER, 0); },
      [](const SoftScene& scene) {
        scene.stage.SetSize({1000, 1000});
        const Actor frame = Actor::New();
        frame.SetSize(2000, 1000);
        frame.SetPosition(0, -500);
        scene.stage.Add(frame);
        scene.world.SetBoundary(frame);
      }};
  for (std::size_t kind = 0; kind < floors.size(); ++kind) {
    SWEEP("floor " << kind);
    const SoftScene scene(planar);
    floors[kind](scene);
    const Actor jelly = scene.Jelly("jelly", {7, -100, 3});
    EXPECT_TRUE(scene.Settle());
    EXPECT_NEAR(Bottom(jelly), 0, HALF_PIXEL);
    EXPECT_LT(Top(jelly), -60);
  }
}

TEST_P(SoftContacts, AHammockCatchesABallAndCarriesItsWeight) {
  // The smallest would pass between the vertices.
  for (const float diameter : {8.0F, 30.0F, 80.0F}) {
    SWEEP("diameter " << diameter);
    const SoftScene scene(planar);
    const Actor hammock = scene.Hammock(SoftConfig(0.8F));
    const Actor ball = scene.Ball("ball", {7, -150, planar ? 0.0F : 4.0F}, diameter);

    EXPECT_TRUE(scene.Settle(30));
    EXPECT_GT(Y(ball), -diameter / 2);
    EXPECT_LT(Y(ball), Bottom(hammock));
    EXPECT_NEAR(ForceOn(ball), WEIGHT, 0.02F * WEIGHT);
    const auto hit = scene.world.RayCast(PositionOf(ball), PositionOf(ball) + Vector3(0, 100, 0));
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->point.y - Y(ball), diameter / 2, HALF_PIXEL + diameter / 50);  // the cloth may slope
  }
}

TEST_P(SoftContacts, ASmallBallComesToRestWhereverItLandsInAHammock) {
  for (const float x : {8.5F, 9.25F, 10.0F, 10.75F}) {
    SWEEP("x " << x);
    const SoftScene scene(planar);
    scene.Hammock(SoftConfig(0.8F));
    scene.Ball("ball", {x, -150, planar ? 0.0F : 5.0F}, 8);
    EXPECT_TRUE(scene.Settle(15));
  }
}

TEST_P(SoftContacts, AHammockCatchesTenTimesItsMass) {
  const Actor hammock = Hammock();
  const Actor ball = Ball("ball", {7, -200, planar ? 0.0F : 4.0F}, 40, 10);
  ASSERT_TRUE(Settle(20));
  EXPECT_LT(Y(ball), Bottom(hammock));
  EXPECT_NEAR(ForceOn(ball), 10 * WEIGHT, 0.2F * WEIGHT);
}

TEST_P(SoftContacts, AHammockCarriesBodiesOfEveryShape) {
  for (const auto type : {DynamicsShape::CUBE, DynamicsShape::CYLINDER, DynamicsShape::CAPSULE, DynamicsShape::CONE,
                          DynamicsShape::ROUNDED_RECTANGLE}) {
    for (const float size : {12.0F, 50.0F}) {
      SWEEP("type " << type << " size " << size);
      const SoftScene scene(planar);
      const Actor hammock = scene.Hammock(SoftConfig(0.8F));
      const Actor load = Turned(scene.Add("load", {7, -100, planar ? 0.0F : 4.0F}, Vector3::ONE * size, type, 1), 20);

      EXPECT_TRUE(scene.Settle(20));
      EXPECT_LT(Y(load), Bottom(hammock));
      EXPECT_NEAR(ForceOn(load), WEIGHT, 0.02F * WEIGHT);
    }
  }
}

TEST_P(SoftContacts, M2AFastBallDoesNotPassThroughASleepingHammock) {
  for (const float speed : {1000.0F, 3000.0F, 10000.0F}) {
    SWEEP("speed " << speed);
    const SoftScene scene(planar);
    const Actor hammock = scene.Hammock();
    ASSERT_TRUE(scene.Settle());
    const Actor ball = Moving(scene.Ball("ball", {7, -400, planar ? 0.0F : 4.0F}, 10, 0.05F), {0, speed, 0});
    scene.Run(0.5F);
    EXPECT_LT(Y(ball), Bottom(hammock));
    EXPECT_EQ(scene.log.at(0), "start sheet ball");
  }
}

TEST_P(SoftContacts, M2NorDoesOneAsHeavyAsTheHammock) {
  for (const auto& [size, speed] : {std::pair(20.0F, 8000.0F), {20.0F, 10000.0F}, {6.0F, 10000.0F}}) {
    for (const float aim : {-47.0F, -10.0F, 0.0F, 23.0F}) {
      SWEEP("size " << size << " speed " << speed << " at " << aim);
      const SoftScene scene(planar);
      const Actor hammock = scene.Hammock();
      ASSERT_TRUE(scene.Settle());
      const Actor ball = Moving(scene.Ball("ball", {aim, aim - 150, planar ? 0 : aim / 2}, size), {0, speed, 0});
      for (int tick = 0; tick < 8; ++tick) {
        scene.Ticks(1);
        ASSERT_LT(Y(ball), Bottom(hammock)) << "tick " << tick;
      }
    }
  }
}

TEST(FineCloth, M2AFastHeavyBallComesBackNoFasterThanItCame) {
  for (const unsigned side : {21U, 31U}) {
    for (const float mass : {1.0F, 3.0F}) {
      SWEEP(side << " vertices a side, mass " << mass);
      const SoftScene scene;
      scene.world.SetGravity({});
      const Actor frame = scene.Box("frame", {1000, 0, 0}, {2, 2, 2}, 0);
      const Actor cloth =
          scene.Soft("cloth", {}, Mesh::NewPlane(200, 200, static_cast<int>(side), static_cast<int>(side)));
      for (unsigned vertex = 0; vertex < side * side; ++vertex) {
        if (vertex / side % (side - 1) == 0 || vertex % side % (side - 1) == 0) {
          Body(cloth).AddAnchor(vertex, Body(frame), false);
        }
      }
      const Actor ball = Moving(scene.Ball("ball", {7, 3, -100}, 20, mass), {0, 0, 10000});
      scene.Ticks(15);
      EXPECT_LT(VelocityOf(ball).z, 0);
      EXPECT_LT(VelocityOf(ball).Length(), 10000);
    }
  }
}

TEST_P(SoftContacts, ABeltCarriesASheetAndAModifierLetsOneThrough) {
  const Actor belt = WithFriction(Floor(), 1);
  Body(belt).SetSurfaceVelocity({60, 0, 0});
  const Actor sheet = Sheet({0, -21, 0});
  Run(2);
  EXPECT_NEAR(VelocityOf(sheet).x, 60, 3);
  Body(belt).SetContactModifier([](const DynamicsCollision&, ContactSettings& settings) { settings.solid = false; });
  Run(1);
  EXPECT_GT(Top(sheet), 400);
  EXPECT_TRUE(Paired(log));
}

TEST_P(SoftContacts, M2NorDoesOneThatBouncesIntoItWithinAStep) {
  const Actor hammock = Hammock();
  Elastic(Floor(120));
  ASSERT_TRUE(Settle());
  const Actor ball = Elastic(Moving(Ball("ball", {7, 100, 0}, 10, 0.01F), {0, 10000, 0}));
  for (int tick = 0; tick < 30; ++tick) {
    Ticks(1);
    ASSERT_GT(Y(ball), Top(hammock)) << "tick " << tick;
  }
}

TEST_P(SoftContacts, M2AFastSoftBodyDoesNotPassThroughAThinWall) {
  for (const float speed : {1000.0F, 10000.0F}) {
    SWEEP("speed " << speed);
    const SoftScene scene(planar);
    scene.Box("wall", {0, 0.5F, 0}, {5000, 1, 5000}, 0);
    const Actor jelly = Moving(scene.Jelly("jelly", {0, -300, 0}), {0, speed, 0});
    for (int tick = 0; tick < 60; ++tick) {
      scene.Ticks(1);
      ASSERT_LT(Bottom(jelly), HALF_PIXEL) << "tick " << tick;
    }
  }
}

TEST_P(SoftContacts, AHitKeepsMomentum) {
  world.SetGravity({});
  const Actor jelly = Jelly("jelly", {});
  const Actor ball = Moving(Ball("ball", {-150, 5, 0}, 40, 2), {300, 0, 0});
  Run(1);
  EXPECT_GT(VelocityOf(jelly).x, 190);  // 200 if they stuck together
  EXPECT_TRUE(Near(VelocityOf(jelly) + VelocityOf(ball) * 2, {600, 0, 0}, 1));
  EXPECT_TRUE(Paired(log));
  EXPECT_NEAR(events.at(0).GetImpactSpeed(), 300, 30);
}

TEST_P(SoftContacts, AJellyRestsOnADynamicBoxAndTheFloorCarriesBoth) {
  const Actor floor = Floor();
  const Actor box = Box("box", {0, -10, 0}, {300, 20, 300}, 0.5F);
  const Actor jelly = Jelly("jelly", {0, -150, 0});
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
  EXPECT_NEAR(Bottom(jelly), -20, HALF_PIXEL);
  EXPECT_NEAR(ForceOn(floor), 1.5F * WEIGHT, 0.03F * WEIGHT);
}

TEST_P(SoftContacts, ABoxRestsOnASheetThatLiesOnTheFloor) {
  Floor();
  const Actor sheet = Sheet({0, -21, 0});
  const Actor box = Box("box", {3, -100, 0}, {50, 50, 50});
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Y(box), planar ? -45 : -25, 1);
  EXPECT_NEAR(Bottom(sheet), 0, HALF_PIXEL);
}

TEST_P(SoftContacts, SoftBodiesRestOnEachOther) {
  Floor();
  const Actor lower = planar ? Jelly("lower", {0, -41, 0}) : Sheet({0, -1, 0});
  const Actor upper = WithFriction(Jelly("upper", {6, -130, 0}), 1);
  WithFriction(lower, 1);
  ASSERT_TRUE(Settle());
  EXPECT_LT(Bottom(upper), planar ? -70 : 0);
  EXPECT_GT(Bottom(upper), Top(lower) - 1);
  EXPECT_EQ(Body(lower).GetContacts().size(), 2U);
}

TEST_P(SoftContacts, APileOfJelliesAndBallsComesToRestWithoutKnots) {
  stage.SetSize({400, 600});
  world.SetBoundary(stage.GetRootLayer());
  std::vector<Actor> jellies;
  for (int index = 0; index < (planar ? 12 : 4); ++index) {
    const int row = index / 3;
    jellies.push_back(Jelly("jelly", Vector3(70, 60, 0) + Vector3(static_cast<float>(index % 3 * 110 + index * 3),
                                                                  static_cast<float>(row * 110), 0)));
  }
  for (int index = 0; index < (planar ? 20 : 0); ++index) {
    Ball("ball", {static_cast<float>(20 + index * 18), 12, 0}, 14, 0.2F);
  }
  EXPECT_TRUE(Settle(30));
  for (const Actor& jelly : jellies) {
    for (const Actor& other : jellies) {
      EXPECT_TRUE(jelly == other || (PositionOf(jelly) - PositionOf(other)).Length() > 45);
    }
  }
}

TEST_P(SoftContacts, SoftBodiesPushEachOtherAndKeepMomentum) {
  world.SetGravity({});
  const Actor left = Moving(Jelly("left", {-100, 3, 0}), {400, 0, 0});
  const Actor right = Jelly("right", {});
  Run(1);
  EXPECT_GT(X(right) - X(left), 80);
  EXPECT_TRUE(Near(VelocityOf(left) + VelocityOf(right), {400, 0, 0}, 1));
  EXPECT_TRUE(Paired(log));
}

TEST_P(SoftContacts, FrictionStopsASheetInTheDistanceThatPhysicsGives) {
  WithFriction(Floor(), 1);
  const Actor sheet = Sheet({0, planar ? -20.2F : -0.2F, 0});
  Ticks(10);
  Moving(sheet, {400, 0, 0});
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(X(sheet), 400 * 400 / (2 * 0.5F * GRAVITY), 5);
}

TEST_P(SoftContacts, FrictionHoldsASheetOnASlope) {
  WithFriction(Floor(), 1);
  world.SetGravity({4, 10, 0});
  const Actor sheet = Sheet({0, planar ? -20.2F : -0.2F, 0});
  ASSERT_TRUE(Settle(3));
  EXPECT_NEAR(X(sheet), 0, HALF_PIXEL);
}

TEST_P(SoftContacts, M5ASheetSlidesOverTilesWithoutCatching) {
  for (int tile = -3; tile < 12; ++tile) {
    WithFriction(Box("tile", {static_cast<float>(tile) * 50, 25, 0}, {50, 50, 400}, 0), 0);
  }
  const Actor sheet = Sheet({0, planar ? -20.2F : -0.2F, 0});
  Ticks(10);
  Moving(sheet, {300, 0, 0});
  Run(1);
  EXPECT_NEAR(VelocityOf(sheet).x, 300, 6);
}

TEST_P(SoftContacts, M6APlatformCarriesASheet) {
  const Actor platform = Kinematic(WithFriction(Floor(), 1));
  const Actor sheet = Sheet({0, planar ? -20.2F : -0.2F, 0});
  ASSERT_TRUE(Settle());
  for (int tick = 1; tick <= 120; ++tick) {
    platform.SetPosition(Vector3(0, 50, 0) + Vector3(100, -50, 0) * (static_cast<float>(tick) * TICK));
    Ticks(1);
  }
  EXPECT_TRUE(Near(VelocityOf(sheet), {100, -50, 0}, 1));
  EXPECT_NEAR(Bottom(sheet), -100, HALF_PIXEL);
}

TEST_P(SoftContacts, M2TheBoundaryHoldsAThrownJellyAndTakesInOneFromOutside) {
  stage.SetSize({400, 300});
  world.SetBoundary(stage.GetRootLayer());
  const Actor thrown = Moving(Jelly("thrown", {200, 100, 0}), {5000, -3000, 0});
  const Actor outside = Jelly("outside", {-500, 900, planar ? 0.0F : 500.0F});
  Ticks(3);
  for (int tick = 0; tick < 120; ++tick) {
    Ticks(1);
    for (const Actor& jelly : {thrown, outside}) {
      for (const Vector3& vertex : VerticesOf(jelly)) {
        ASSERT_TRUE(std::abs(vertex.x - 200) < 201 && std::abs(vertex.y - 150) < 151) << vertex << " at " << tick;
      }
    }
  }
}

TEST_P(SoftContacts, AJellyPassesUpThroughAOneWayPlatformAndLandsOnIt) {
  Body(Box("platform", {0, 5, 0}, {1000, 10, 1000}, 0)).SetOneWay({0, -1, 0});
  const Actor jelly = Moving(Jelly("jelly", {0, 100, 0}), {0, -700, 0});
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Bottom(jelly), 0, HALF_PIXEL);
}

TEST_P(SoftContacts, M7OneThatIsBornInOverlapIsEasedOut) {
  Floor();
  const Actor jelly = Jelly("jelly", {0, -25, 0});
  float highest = 0;
  for (int tick = 0; tick < 120; ++tick) {
    Ticks(1);
    highest = std::min(highest, Bottom(jelly));
  }
  EXPECT_GT(highest, -5);
  EXPECT_NEAR(Bottom(jelly), 0, HALF_PIXEL);
}

TEST(SoftDraping, AClothLiesOverABallAndABoxWithoutCuttingThrough) {
  for (const auto type : {DynamicsShape::SPHERE, DynamicsShape::CUBE}) {
    SWEEP("type " << type);
    const SoftScene scene;
    WithFriction(scene.Add("solid", {3, 35, 2}, {70, 70, 70}, type, 0), 1);
    const Actor sheet = scene.Sheet({0, -30, 0});
    EXPECT_TRUE(scene.Settle(20));
    EXPECT_GT(Bottom(sheet), 50);
    const DynamicsShape inner =
        type == DynamicsShape::SPHERE ? DynamicsShape::NewSphere(34.5F) : DynamicsShape::NewCube({69, 69, 69});
    EXPECT_EQ(scene.world.QueryShape(inner, {3, 35, 2}, {}).size(), 1U);
    const std::vector<DynamicsCollision> contacts = Body(sheet).GetContacts();
    ASSERT_EQ(contacts.size(), 1U);
    EXPECT_NEAR(contacts[0].GetImpactForce(), WEIGHT, 0.02F * WEIGHT);
  }
}

TEST(Jelly, M14ABallThatIsPutInsideAPlanarOneComesOut) {
  for (const float diameter : {6.0F, 20.0F, 50.0F}) {
    for (const Vector3& place : {Vector3(), Vector3(30, 25, 0), Vector3(-50, 0, 0)}) {
      SWEEP("diameter " << diameter << " at " << place);
      const SoftScene scene(true);
      scene.world.SetGravity({});
      const MeshActor jelly = MeshActor::New(Mesh::NewPlane(160, 120, 8, 6));
      const DynamicsBodyConfig config = DynamicsBodyConfig::New();
      config.SetType(DynamicsBodyConfig::SOFT);
      jelly.EnableDynamics(config).ConserveShape(true);
      scene.stage.Add(jelly);
      scene.Run(1);
      const Actor ball = scene.Ball("ball", place, diameter);
      scene.Run(1);
      const Vector3 offset = PositionOf(ball) - PositionOf(jelly);
      EXPECT_GT(std::max(std::abs(offset.x) - 80, std::abs(offset.y) - 60), diameter / 2 - 1);
      EXPECT_LT(VelocityOf(ball).Length(), 60);
    }
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
