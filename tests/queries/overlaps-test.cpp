#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Overlap);

Log NamesOf(const std::vector<Actor>& actors) {
  Log names;
  for (const Actor& actor : actors) {
    names.push_back(actor.GetName());
  }
  return names;
}

TEST_P(Overlap, EveryKindOfBodyIsListedOnceByItsId) {
  const DynamicsShape cube = DynamicsShape::NewCube({20, 20, 20});
  Ball("dynamic", {3, 0, 0});
  Box("static", {-3, 0, 0}, {20, 20, 20}, 0);
  Kinematic(Box("kinematic", {0, 3, 0}));
  AddShape(*this, DynamicsShape::NewCompound({{cube, {-2, 0, 0}}, {cube, {2, 0, 0}}}), {});
  Ball("elsewhere", {100, 0, 0});
  const Log expected{"dynamic", "static", "kinematic", "shape"};
  EXPECT_EQ(NamesOf(world.QueryPoint({})), expected);
  EXPECT_EQ(NamesOf(world.QueryBox({-50, -50, -50}, {50, 50, 50})), expected);
  EXPECT_EQ(NamesOf(world.QueryShape(DynamicsShape::NewSphere(50), {})), expected);
}

TEST_P(Overlap, M3EachQueryFollowsTheShapeAndNotItsBoundingBox) {
  struct Case {
    DynamicsShape shape;
    Vector3 inside;   // by about 1 px
    Vector3 outside;  // likewise, and within the bounding box
  };
  const DynamicsShape ball = DynamicsShape::NewSphere(10);
  const std::vector<Case> cases{
      {DynamicsShape::NewSphere(50), {39, 29, 0}, {41, 31, 0}},
      {DynamicsShape::NewCapsule(50, 100), {39, 79, 0}, {41, 81, 0}},
      {DynamicsShape::NewCone(60, 80), {14, 19, 0}, {16, 21, 0}},
      {DynamicsShape::NewRoundedRectangle({200, 160, 40}, 50), {89, 59, 0}, {91, 61, 0}},
      {DynamicsShape::NewConvexHull({{0, 0, -50}, {0, 0, 50}, {60, 0, 0}, {0, 60, 0}}), {29, 29, 0}, {31, 31, 0}},
      {DynamicsShape::NewPolygon({{-40, -30}, {50, -30}, {50, 30}, {-40, 30}, {0, 0}}, 40), {-19, 16, 0}, {-21, 14, 0}},
      {DynamicsShape::NewCompound({{ball, {-30, 0, 0}}, {ball, {30, 0, 0}}}), {21, 0, 0}, {19, 0, 0}}};
  const Vector3 reach = Vector3::ONE * 0.1F;
  for (const Case& sample : cases) {
    const Actor actor = AddShape(*this, sample.shape, {}, 0);
    for (const Vector3& point : {sample.inside, sample.outside}) {
      SWEEP("shape " << sample.shape.GetType() << " at " << point);
      const std::size_t count = point == sample.inside ? 1 : 0;
      EXPECT_EQ(world.QueryPoint(point).size(), count);
      EXPECT_EQ(world.QueryBox(point - reach, point + reach).size(), count);
      EXPECT_EQ(world.QueryShape(DynamicsShape::NewSphere(0.25F), point).size(), count);
    }
    actor.Unparent();
  }
}

TEST_P(Overlap, ABoxTakesAnyTwoOppositeCornersAndMayBeFlat) {
  Ball("ball", {});
  EXPECT_EQ(world.QueryBox({50, -50, 50}, {9, 50, -50}).size(), 1U);
  EXPECT_EQ(world.QueryBox({50, -50, 50}, {11, 50, -50}).size(), 0U);
  EXPECT_EQ(world.QueryBox({-50, -50, 0}, {50, 50, 0}).size(), 1U);
}

TEST_P(Overlap, AQueryShapeIsTurnedAndMayBeConcave) {
  Ball("right", {80, 0, 0});
  Ball("below", {0, 80, 0});
  const DynamicsShape bar = DynamicsShape::NewCube({200, 10, 10});
  EXPECT_EQ(NamesOf(world.QueryShape(bar, {})), Log{"right"});
  EXPECT_EQ(NamesOf(world.QueryShape(bar, {}, Turn(90))), Log{"below"});
  const DynamicsShape fork = DynamicsShape::NewPolygon({{-20, -90}, {120, -90}, {20, 0}, {120, 90}, {-20, 90}}, 40);
  EXPECT_EQ(NamesOf(world.QueryShape(fork, {})), Log{"below"});
}

TEST_P(Overlap, AMeshIsFoundWhereItIsCrossed) {
  AddMeshFloor(*this, 200, 4);
  EXPECT_EQ(world.QueryShape(DynamicsShape::NewSphere(10), {20, -9, 0}).size(), 1U);
  EXPECT_EQ(world.QueryShape(DynamicsShape::NewSphere(10), {20, -11, 0}).size(), 0U);
  EXPECT_EQ(world.QueryBox({-80, -5, -5}, {80, 5, 5}).size(), 1U);
}

TEST_P(Overlap, M4DepthCountsOnlyIn3D) {
  Ball("ball", {0, 0, 300});
  const std::size_t count = Planar() ? 1 : 0;
  EXPECT_EQ(world.QueryPoint({}).size(), count);
  EXPECT_EQ(world.QueryBox({-5, -5, -5}, {5, 5, 5}).size(), count);
  EXPECT_EQ(world.QueryShape(DynamicsShape::NewSphere(5), {}).size(), count);
}

TEST(SimulationSpace, APointOfTheStageFindsTheBodyDrawnThere) {
  const TestScene scene(true);
  const Actor level = Actor::New();
  level.SetSize(200, 100);
  level.SetPosition(500, 300);
  level.SetScale(2);
  scene.stage.Add(level);
  scene.world.SetRootActor(level);
  const Actor coin = scene.Ball("coin", {30, 20, 0}, 10, 0);
  level.Add(coin);
  const Vector3 drawnAt(500 + 2 * (30 - 100), 300 + 2 * (20 - 50), 0);
  const Transform toStage = scene.world.GetSimulationTransform();
  EXPECT_TRUE(Near(toStage.Apply({30, 20, 0}), drawnAt));
  EXPECT_TRUE(scene.world.QueryPoint(toStage.ApplyInverse(drawnAt)) == std::vector{coin});
}

}  // namespace
}  // namespace DaliDynamics::Testing
