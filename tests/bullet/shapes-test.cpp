#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>

#include "door-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_EVERY_WORLD(BulletShapes);

// 400 px square, with its floor at y = 20 in the middle and its left and right rims at y = -20.
DynamicsShape NewValley() {
  static constexpr std::array HEIGHTS{-20.0F, 20.0F, 20.0F, 20.0F, -20.0F, -20.0F, 20.0F, 20.0F, 20.0F, -20.0F};
  const auto field =
      std::make_shared<btHeightfieldTerrainShape>(5, 2, HEIGHTS.data(), 1.0F, -20.0F, 20.0F, 1, PHY_FLOAT, false);
  field->setLocalScaling({100, 1, 400});
  return Bullet::NewShape(field);
}

Actor AddValley(const TestScene& scene) {
  Actor valley = AddShape(scene, NewValley(), {}, 0);
  valley.SetName("valley");
  return valley;
}

TEST_P(BulletShapes, E2_BodiesRestOnAHeightfieldWithPairedEventsAndTheirWeight) {
  const Actor valley = AddValley(*this);
  const Actor ball = Ball("ball", {-50, -10, 30});
  const Actor box = Box("box", {0, -40, 0}, {20, 20, 20}, 2);
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Y(ball), 10, HALF_PIXEL);
  EXPECT_NEAR(Y(box), 10, HALF_PIXEL);
  EXPECT_NEAR(Body(box).GetContacts().at(0).GetImpactForce(), 20, 0.4F);
  valley.Unparent();
  Ticks(1);
  EXPECT_EQ(log, (Log{"start valley ball", "start valley box", "end valley ball", "end valley box"}));
}

TEST_P(BulletShapes, F2_TheFilterDecidesForAHeightfieldToo) {
  Body(AddValley(*this)).SetCollisionGroup(4U);
  const Actor ball = Ball("ball", {-50, -10, 30});
  Body(ball).SetCollisionMask(3U);
  Run(1);
  EXPECT_GT(Y(ball), 400);
  EXPECT_EQ(log, Log{});
}

TEST_P(BulletShapes, E6_ABallRollsDownAHeightfieldWithoutFlicker) {
  AddValley(*this);
  const Actor ball = Ball("ball", {-150, -11, 0});
  Run(1.2F);
  EXPECT_GT(X(ball), -90);
  EXPECT_NEAR(Y(ball), 10, HALF_PIXEL);
  EXPECT_EQ(log, Log{"start valley ball"});
}

TEST_P(BulletShapes, M2_AFastBallDoesNotPassThroughAHeightfield) {
  AddValley(*this);
  const Actor ball = Moving(Ball("ball", {-30, -317, 20}), {0, 5000, 0});
  Run(1);
  EXPECT_NEAR(Y(ball), 10, 1);
}

TEST_P(BulletShapes, QueriesSensorsAndCharactersMeetAHeightfield) {
  const Actor valley = AddValley(*this);
  const std::optional<RayHit> hit = world.RayCast({-150, -100, 0}, {-150, 100, 0});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->actor, valley);
  EXPECT_NEAR(hit->point.y, 0, 0.1F);

  Sensor(Box("sensor", {50, 20, 0}, {10, 10, 10}, 0));
  const Actor hero = Actor::New();
  hero.SetSize({20, 40, 20});
  hero.SetPosition(0, -40);
  stage.Add(hero);
  const DynamicsCharacter character = hero.EnableCharacter(DynamicsCharacterConfig::New());
  character.Walk({});
  Run(1);
  EXPECT_EQ(character.GetGroundActor(), valley);
  EXPECT_NEAR(Y(hero), 0, HALF_PIXEL);
  EXPECT_EQ(log.at(0), "start valley sensor");
}

// Each is 20 px high, about its origin.
std::vector<std::shared_ptr<btCollisionShape>> ListMovableShapes() {
  static btBoxShape brick({10, 10, 10});
  const auto compound = std::make_shared<btCompoundShape>(false);
  const auto hull = std::make_shared<btConvexHullShape>();
  for (const float x : {-10.0F, 10.0F}) {
    compound->addChildShape(btTransform(btMatrix3x3::getIdentity(), {x, 0, 0}), &brick);
    for (const float z : {-15.0F, 15.0F}) {
      hull->addPoint({2 * x, 10, z});
      hull->addPoint({2 * x, -10, z});
    }
  }
  const std::array centres{btVector3(-10, 0, 0), btVector3(10, 0, 0)};
  const std::array radii{10.0F, 10.0F};
  return {std::make_shared<btSphereShape>(10),
          std::make_shared<btBoxShape>(btVector3(15, 10, 15)),
          std::make_shared<btCylinderShape>(btVector3(20, 10, 20)),
          std::make_shared<btMultiSphereShape>(centres.data(), radii.data(), 2),
          hull,
          compound};
}

TEST_P(BulletShapes, ADynamicBodyOfAnyShapeFallsAndRestsAtItsSize) {
  for (const std::shared_ptr<btCollisionShape>& shape : ListMovableShapes()) {
    SCOPED_TRACE(shape->getName());
    const TestScene scene(ConfigOf(GetParam()));
    scene.Box("floor", {0, 50, 0}, {600, 100, 600}, 0);
    const Actor actor = AddShape(scene, Bullet::NewShape(shape), {0, -15, 0});
    Body(actor).SetAngularDamping(0.9F);
    EXPECT_EQ(RigidOf(actor).getCollisionShape(), shape.get());
    scene.Run(3);
    EXPECT_NEAR(Y(actor), -10, HALF_PIXEL);
    EXPECT_EQ(scene.log.at(0), "start floor shape");
    actor.Unparent();
    scene.Ticks(1);
    EXPECT_TRUE(Paired(scene.log));
  }
}

TEST_P(BulletShapes, APlaneAStaticMeshAndAMovingMeshCarryABox) {
  btTriangleMesh triangles;
  triangles.addTriangle({-100, 0, -100}, {100, 0, -100}, {0, 0, 200});
  const auto moving = std::make_shared<btGImpactMeshShape>(&triangles);
  moving->updateBound();
  for (const std::shared_ptr<btCollisionShape>& shape : std::vector<std::shared_ptr<btCollisionShape>>{
           std::make_shared<btStaticPlaneShape>(btVector3(0, -1, 0), 0),
           std::make_shared<btBvhTriangleMeshShape>(&triangles, true), moving}) {
    SCOPED_TRACE(shape->getName());
    const TestScene scene(ConfigOf(GetParam()));
    AddShape(scene, Bullet::NewShape(shape), {}, 0);
    // Bullet's own algorithm for a moving mesh finds one point on each triangle, which carries only a ball.
    const Actor box = Stock() && shape == moving ? scene.Ball("box", {0, -12, 0}) : scene.Box("box", {0, -12, 0});
    scene.Run(2);
    EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
    EXPECT_EQ(scene.log, Log{"start shape box"});
  }
}

TEST_P(BulletShapes, TwoCompoundsMeetThoughOneHasNoTree) {
  AddMeshFloor(*this, 1200, 30);
  const Actor actor = AddShape(*this, Bullet::NewShape(ListMovableShapes().back()), {0, -12, 0});
  Run(1);
  EXPECT_NEAR(Y(actor), -10, HALF_PIXEL);
}

TEST_P(BulletShapes, M7_ItFollowsItsActorsScale) {
  Floor();
  const Actor actor =
      AddShape(*this, Bullet::NewShape(std::make_shared<btBoxShape>(btVector3(10, 10, 10))), {0, -40, 0});
  actor.SetScale(3);
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Y(actor), -30, HALF_PIXEL);
}

TEST_P(BulletShapes, B1_AShapeThatCannotMoveIsRefusedOnADynamicBody) {
  const Actor valley = AddValley(*this);
  const Actor ball = Ball("ball", {});
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(NewValley());
  EXPECT_TRUE(Refuses([&] { Body(valley).SetMass(1); }, "heightfield"));
  EXPECT_TRUE(Refuses([&] { Body(ball).SetShape(NewValley()); }, "heightfield"));
  EXPECT_TRUE(Refuses([&] { Actor::New().EnableDynamics(config); }, "heightfield"));
  EXPECT_EQ(Body(valley).GetMass(), 0);
  EXPECT_EQ(Body(ball).GetShape().GetType(), DynamicsShape::SPHERE);
}

TEST(BulletShape, ItGivesItsSizeAndItsSurfaceToPainters) {
  const DynamicsShape valley = NewValley();
  EXPECT_EQ(valley.GetType(), DynamicsShape::BULLET);
  EXPECT_TRUE(Near(valley.GetSize(), {400, 40, 400}, 0.1F));
  EXPECT_EQ(valley.GetMesh().GetTriangleIndices().size(), 3U * 2 * 4);
  const Mesh ball = Bullet::NewShape(std::make_shared<btSphereShape>(10)).GetMesh();
  for (const Vector3& vertex : ball.GetVertices()) {
    EXPECT_NEAR(vertex.Length(), 10, 0.1F);
  }
  EXPECT_FALSE(Bullet::NewShape(std::make_shared<btStaticPlaneShape>(btVector3(0, -1, 0), 0)).GetMesh());
}

}  // namespace
}  // namespace DaliDynamics::Testing
