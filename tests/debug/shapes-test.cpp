#include "../soft/soft-fixture.h"
#include "debug-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(DebugShapes);

constexpr int WIREFRAME = DynamicsWorld::DEBUG_MODE_WIREFRAME;
constexpr int NORMALS = DynamicsWorld::DEBUG_MODES_NORMALS;

// Each fills the box from -20 to 20 in x and z, and from -30 to 30 in y.
std::vector<DynamicsShape> EveryShape() {
  const std::vector<Vector3> diamond{{-20, 0, 0}, {20, 0, 0}, {0, -30, 0}, {0, 30, 0}, {0, 0, -20}, {0, 0, 20}};
  return {DynamicsShape::NewCube({40, 60, 40}),
          DynamicsShape::NewCapsule(20, 20),
          DynamicsShape::NewCone(20, 60),
          DynamicsShape::NewCylinder(20, 60),
          DynamicsShape::NewRoundedRectangle({40, 60, 40}, 10),
          DynamicsShape::NewConvexHull(diamond),
          DynamicsShape::NewPolygon({{-20, -30}, {20, -30}, {20, 30}, {0, 0}, {-20, 30}}, 40),
          DynamicsShape::NewMesh(Mesh::New(diamond, {0, 2, 4, 1, 3, 5})),
          DynamicsShape::NewCompound({{DynamicsShape::NewSphere(20), {0, -10, 0}, {}},
                                      {DynamicsShape::NewCube({20, 10, 10}), {0, 20, 0}, Turn(90)}})};
}

TEST_P(DebugShapes, NothingIsDrawnUnlessAskedFor) {
  Floor();
  EXPECT_TRUE(world.GetDebugLines().empty());
  EXPECT_TRUE(LinesOf(*this, DynamicsWorld::DEBUG_MODE_NO_DEACTIVATION).empty());
  EXPECT_FALSE(LinesOf(*this, WIREFRAME).empty());
  stage.TerminateDynamics();
  EXPECT_TRUE(world.GetDebugLines().empty());
  EXPECT_THROW(DynamicsWorld().GetDebugLines(), DaliException);
}

TEST_P(DebugShapes, OutlinesAndBoundsFillTheShapeAtAnyScale) {
  for (const DynamicsShape& shape : EveryShape()) {
    for (const Vector3& scale : {Vector3::ONE, Vector3(2, 3, 2), Vector3(2, 1, 4)}) {
      SWEEP("type " << shape.GetType() << " scale " << scale);
      const TestScene scene(Planar());
      const Vector3 centre(100, 200, 7);
      AddShape(scene, shape, centre, 0).SetScale(scale);
      const Vector3 half = Vector3(20, 30, Planar() ? 0 : 20) * scale;
      EXPECT_TRUE(Spans(LinesOf(scene, WIREFRAME), centre - half, centre + half, HALF_PIXEL));
      EXPECT_TRUE(Spans(LinesOf(scene, DynamicsWorld::DEBUG_MODE_AABB, DebugColor::BOUNDS), centre - half,
                        centre + half, HALF_PIXEL));
    }
  }
}

TEST_P(DebugShapes, OutlinesLieOnTheSurfaceAndNormalsPointOutOfIt) {
  for (const DynamicsShape& shape : EveryShape()) {
    SWEEP("type " << shape.GetType());
    const TestScene scene(Planar());
    Turned(AddShape(scene, shape, {50, 60, 0}, 0), 25);
    const auto reaches = [&scene](const Vector3& point) {
      return !scene.world.QueryShape(DynamicsShape::NewSphere(0.1F), point, {}).empty();
    };
    for (const DebugLine& line : LinesOf(scene, WIREFRAME)) {
      ASSERT_TRUE(reaches(line.from) && reaches(line.to)) << line.from << line.to;
    }
    const Lines normals = LinesOf(scene, NORMALS, DebugColor::NORMAL);
    EXPECT_GE(normals.size(), 3U);
    const bool convex = shape.GetType() != DynamicsShape::POLYGON && shape.GetType() < DynamicsShape::COMPOUND &&
                        shape.GetType() != DynamicsShape::MESH;
    for (const DebugLine& normal : normals) {
      EXPECT_TRUE(reaches(normal.from)) << normal.from;
      EXPECT_FALSE(convex && reaches(normal.to)) << normal.to;
      EXPECT_NEAR((normal.to - normal.from).Length(), 12, 0.01F);
    }
  }
}

TEST_P(DebugShapes, ABoxHasEachEdgeOnce) {
  Box("box", {}, {20, 40, 60});
  EXPECT_EQ(LinesOf(*this, WIREFRAME).size(), Planar() ? 4U : 12U);
  EXPECT_EQ(LinesOf(*this, DynamicsWorld::DEBUG_MODE_AABB).size(), Planar() ? 4U : 12U);
}

TEST_P(DebugShapes, CurvesAreSmoothUnlessTheWireframeIsFast) {
  Ball("ball", {}, 400);
  const Lines fine = LinesOf(*this, WIREFRAME);
  for (const DebugLine& line : fine) {
    const bool isSpoke = line.from == Vector3::ZERO;
    EXPECT_TRUE(isSpoke || ((line.from + line.to) / 2).Length() > 200 - 0.26F);
  }
  EXPECT_LT(LinesOf(*this, DynamicsWorld::DEBUG_MODE_FAST_WIREFRAME).size(), fine.size() / 4);
}

TEST_P(DebugShapes, TheColourTellsTheState) {
  world.SetGravity({});
  const Actor box = Box("box", {});
  const auto color = [this] { return LinesOf(*this, WIREFRAME).at(0).color; };
  EXPECT_EQ(color(), DebugColor::AWAKE);
  ASSERT_TRUE(Settle());
  EXPECT_EQ(color(), DebugColor::ASLEEP);
  Body(box).SetMass(0);
  EXPECT_EQ(color(), DebugColor::STATIC);
  Kinematic(box);
  EXPECT_EQ(color(), DebugColor::KINEMATIC);
  Sensor(box);
  EXPECT_EQ(color(), DebugColor::SENSOR);
}

TEST_P(DebugShapes, LinesAreInStageCoordinates) {
  const Actor camera = Actor::New();
  stage.Add(camera);
  world.SetRootActor(camera);
  camera.Add(Box("box", {100, 0, 0}, {20, 40, 20}, 0));
  camera.SetPosition(500, 300);
  camera.SetOrientation(Turn(90));
  camera.SetScale(2);
  const Vector3 half(40, 20, Planar() ? 0 : 20);
  EXPECT_TRUE(Spans(LinesOf(*this, WIREFRAME), Vector3(500, 500, 0) - half, Vector3(500, 500, 0) + half));
}

TEST_P(DebugShapes, BetweenTicksLinesAreWhereTheActorIsShown) {
  world.SetGravity({});
  Moving(Box("box", {}), {600, 0, 0});
  stage.Update(2.5F * TICK);
  const Vector3 half(10, 10, Planar() ? 0 : 10);
  EXPECT_TRUE(Spans(LinesOf(*this, WIREFRAME), Vector3(25, 0, 0) - half, Vector3(25, 0, 0) + half));
}

TEST_P(DebugShapes, TheBoundaryShowsItsClosedWalls) {
  stage.SetSize({400, 300});
  world.SetBoundary(stage.GetRootLayer(), {.top = false});
  const Lines walls = LinesOf(*this, WIREFRAME, DebugColor::STATIC);
  EXPECT_EQ(walls.size(), 3U);
  EXPECT_TRUE(Joins(walls, {0, 300, 0}, {400, 300, 0}));
  EXPECT_TRUE(Joins(walls, {0, 0, 0}, {0, 300, 0}));
  EXPECT_TRUE(Joins(LinesOf(*this, NORMALS), {200, 300, 0}, {200, 288, 0}));
}

TEST_P(DebugShapes, ASoftBodyShowsEachEdgeOnceWhereItHangs) {
  const SoftScene scene(Planar());
  const Actor banner = scene.Banner(scene.Pole(), SoftConfig(0.3F));
  scene.Run(0.5F);
  const Lines edges = LinesOf(scene, WIREFRAME, DebugColor::AWAKE);
  EXPECT_EQ(edges.size(), 2 * 10 * 11 + 10 * 10U);
  EXPECT_TRUE(Joins(edges, VerticesOf(banner)[115], VerticesOf(banner)[116]));
  const Lines anchors = LinesOf(scene, DynamicsWorld::DEBUG_MODE_CONSTRAINTS, DebugColor::JOINT);
  EXPECT_TRUE(Joins(anchors, {-103, -3, 0}, {-97, 3, 0}));
  EXPECT_TRUE(Spans(anchors, {-103, -3, 0}, {103, 3, 0}));
}

TEST_P(DebugShapes, DrawingChangesNothing) {
  const TestScene watched(Planar());
  AddHeap(*this);
  AddHeap(watched);
  for (int tick = 0; tick < 90; ++tick) {
    Ticks(1);
    watched.Ticks(1);
    ASSERT_FALSE(LinesOf(watched, 0xFF & ~DynamicsWorld::DEBUG_MODE_NO_DEACTIVATION).empty());
  }
  EXPECT_EQ(watched.world.GetStateHash(), world.GetStateHash());
}

TEST_P(DebugShapes, NoDeactivationKeepsOnlyThisWorldAwake) {
  const TestScene other(Planar());
  other.world.SetGravity({});
  other.Box("box", {});
  world.SetGravity({});
  const Actor box = Box("box", {});
  ASSERT_TRUE(Settle());
  world.SetDebugDrawMode(DynamicsWorld::DEBUG_MODE_NO_DEACTIVATION);
  EXPECT_FALSE(Settle(2));
  EXPECT_FALSE(Body(box).IsSleeping());
  EXPECT_TRUE(other.Settle(2));
  world.SetDebugDrawMode(DynamicsWorld::DEBUG_MODE_NONE);
  EXPECT_TRUE(Settle(2));
}

TEST_P(DebugShapes, AnIdleStageIsAskedToDrawAChangedMode) {
  Floor();
  ASSERT_TRUE(Settle());
  world.SetDebugDrawMode(WIREFRAME);
  EXPECT_FALSE(stage.IsIdle());
}

}  // namespace
}  // namespace DaliDynamics::Testing
