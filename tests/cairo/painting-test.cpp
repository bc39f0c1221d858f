#include "canvas-fixture.h"

namespace DaliDynamics::Testing {
namespace {

struct Painting : ::testing::Test, Canvas {};

TEST_F(Painting, OpacityFadesAnActorWithItsLabelOutlineAndChildren) {
  const Actor card = Panel({100, 100}, {120, 60});
  card.SetLabel("Saved");
  painter.SetLook(card, {.outlineColor = Color::RED});
  card.Add(Panel({60, 100}, {20, 20}));
  card.SetOpacity(0.5F);
  EXPECT_NEAR(At(50, 80).a, 0.5F, 0.01F);
  EXPECT_NEAR(At(100, 170).a, 0.5F, 0.01F);
  card.SetOpacity(0);
  EXPECT_EQ(Coverage(), 0);
}

TEST_F(Painting, ARegisteredCornerRadiusRoundsAnActor) {
  Panel({100, 100}, {100, 80}).RegisterProperty("cornerRadius", 30);
  EXPECT_NEAR(Coverage(), 100 * 80 - (4 - PI) * 30 * 30, 10);
}

TEST(PaintedShapes, CoverTheAreaOfTheirOutlineInBothWorlds) {
  const std::vector<Vector2> ell{{-40, -40}, {0, -40}, {0, 0}, {40, 0}, {40, 40}, {-40, 40}};
  const std::vector<Vector3> diamond{{50, 0, 0}, {-50, 0, 0}, {0, 30, 0}, {0, -30, 0}, {0, 0, 20}, {0, 0, -20}, {}};
  const DynamicsShape bar = DynamicsShape::NewCube({100, 20, 20});
  const std::vector<std::pair<DynamicsShape, float>> cases{
      {DynamicsShape::NewCube({80, 50, 10}), 80 * 50},
      {DynamicsShape::NewSphere(50), PI * 50 * 50},
      {DynamicsShape::NewCapsule(30, 60), PI * 30 * 30 + 60 * 60},
      {DynamicsShape::NewCone(50, 90), 50 * 90},
      {DynamicsShape::NewCylinder(30, 90), 60 * 90},
      {DynamicsShape::NewRoundedRectangle({100, 80, 10}, 30), 100 * 80 - (4 - PI) * 30 * 30},
      {DynamicsShape::NewConvexHull(diamond), 2 * 50 * 30},
      {DynamicsShape::NewPolygon(ell, 10), 3 * 40 * 40},
      {DynamicsShape::NewMesh(Mesh::NewPlane(90, 70, 4, 4)), 90 * 70},
      {DynamicsShape::NewCompound({{bar}, {bar, {}, Quaternion(Degree(90), Vector3::ZAXIS)}}), 2 * 2000 - 400}};
  for (const bool planar : {true, false}) {
    for (const auto& [shape, area] : cases) {
      const Canvas canvas(planar);
      canvas.Show(shape).SetOrientation(Degree(25), Vector3::ZAXIS);
      // Shaded faces have a hairline round them, 0.35 px wide outside.
      EXPECT_NEAR(canvas.Coverage(), area, area * (planar ? 0.003F : 0.06F)) << shape.GetType() << " " << planar;
    }
  }
}

TEST_F(Painting, AConePointsDownAndAPolygonKeepsItsNotch) {
  const Actor actor = Show(DynamicsShape::NewCone(50, 100));
  EXPECT_EQ(At(60, 55).a, 1);
  EXPECT_EQ(At(60, 145).a, 0);
  actor.GetDynamicsBody().SetShape(DynamicsShape::NewPolygon({{-40, -40}, {0, 20}, {40, -40}, {0, 60}}, 10));
  EXPECT_EQ(At(100, 90).a, 0);
  EXPECT_EQ(At(100, 135).a, 1);
}

TEST_F(Painting, ACylinderSeenEndOnIsADisc) {
  Show(DynamicsShape::NewCompound({{DynamicsShape::NewCylinder(50, 20), {}, Quaternion(Degree(90), Vector3::XAXIS)}}));
  EXPECT_NEAR(Coverage(), PI * 50 * 50, 40);
}

TEST_F(Painting, EdgesAreAntiAliased) {
  Panel({100.5F, 100}, {40, 40});
  EXPECT_NEAR(At(120, 100).a, 0.5F, 0.02F);
}

TEST_F(Painting, AFittedShapeFollowsItsActorsSize) {
  Ball("ball", {100, 100, 0}, 20).SetSize(80, 80);
  EXPECT_NEAR(Coverage(), PI * 40 * 40, 15);
  EXPECT_NEAR(Coverage(2), PI * 40 * 40, 15);
}

TEST_F(Painting, ChildrenFollowTheirParentsAndLaterActorsLieOnTop) {
  const Actor parent = Panel({100, 100}, {40, 40}, Color::RED);
  parent.SetOrientation(Degree(90), Vector3::ZAXIS);
  parent.SetScale(2);
  const Actor child = Panel({20, 0}, {10, 10}, Color::GREEN);
  child.SetParentOrigin(ParentOrigin::CENTER);
  parent.Add(child);
  EXPECT_EQ(At(100, 100), Color::RED);
  EXPECT_EQ(At(108, 132), Color::GREEN);

  Panel({100, 140}, {30, 30}, Color::BLUE);
  EXPECT_EQ(At(108, 132), Color::BLUE);
  parent.RaiseToTop();
  EXPECT_EQ(At(108, 132), Color::GREEN);
  parent.SetVisible(false);
  EXPECT_NEAR(Coverage(), 30 * 30, 1);
}

TEST_F(Painting, ALookChangesOnlyItsActorAndDiesWithIt) {
  Actor panel = Panel({100, 100}, {100, 100});
  painter.SetLook(panel, {.cornerRadius = 50});
  EXPECT_NEAR(Coverage(), PI * 50 * 50, 20);
  painter.SetLook(panel,
                  {.shape = DynamicsShape::NewCube({20, 20, 20}), .outlineColor = Color::RED, .outlineWidth = 4});
  EXPECT_EQ(At(100, 100), Color::WHITE);
  EXPECT_EQ(At(111, 100), Color::RED);
  EXPECT_EQ(At(113, 100).a, 0);

  const WeakHandle weak(panel);
  panel.Unparent();
  panel.Reset();
  Ticks(2);
  EXPECT_FALSE(weak.GetHandle());
  EXPECT_FALSE(painter.GetLook(Actor::New()).shape);
}

TEST_F(Painting, LabelsStandOutAndStayInsideTheirActor) {
  for (const auto& [color, inkIsLight] : {std::pair(Color::YELLOW, false), std::pair(Color::BLUE, true)}) {
    const Actor panel = Panel({100, 100}, {120, 40}, color);
    panel.SetLabel("a label that is far too long");
    const Cairo::Image image = painter.Render(stage, 2);
    int inked = 0;
    for (int x = 80; x < 320; ++x) {
      inked += (image.GetPixel(x, 200).r > 0.5F) == inkIsLight ? 1 : 0;
    }
    EXPECT_GT(inked, 20);
    EXPECT_LT(inked, 140);
    EXPECT_NEAR(Coverage(), 120 * 40, 1);
    panel.Unparent();
  }
}

TEST_F(Painting, ExtremeActorsLeaveTheContextUsable) {
  const Actor squashed = Panel({20, 20}, {30, 30});
  squashed.SetLabel("flat");
  squashed.SetScale(0, 1, 1);
  Panel({5e6F, 20}, {30, 30}).SetLabel("far");
  const Actor giant = Panel({100, 100}, {30, 30}, Color::TRANSPARENT);
  giant.SetLabel(". .");
  giant.SetScale(500);
  Panel({100, 190}, {1e7F, 20}, Color::RED);
  const Cairo::Image image = painter.Render(stage, 2);
  EXPECT_EQ(cairo_status(image.GetContext()), CAIRO_STATUS_SUCCESS);
  EXPECT_EQ(image.GetPixel(200, 380), Color::RED);
  EXPECT_EQ(image.GetPixel(40, 40).a, 0);
}

TEST_F(Painting, TheDeepestTreeIsPainted) {
  Actor top = Panel({100, 100}, {10, 10});
  for (int depth = 1; depth < Limits::TREE_DEPTH; ++depth) {
    const Actor parent = Actor::New();
    parent.Add(top);
    top = parent;
  }
  stage.Add(top);
  EXPECT_NEAR(Coverage(), 100, 1);
}

TEST_F(Painting, TheDebugOverlayFollowsTheWorldsMode) {
  Box("box", {100, 100, 0}, {100, 100, 100}, 0).SetColor(Color::TRANSPARENT);
  Ticks(1);
  EXPECT_EQ(Coverage(), 0);
  world.SetDebugDrawMode(DynamicsWorld::DEBUG_MODE_WIREFRAME);
  EXPECT_GT(At(150, 80).a, 0.2F);
  EXPECT_EQ(At(170, 80).a, 0);
}

TEST_F(Painting, ClothIsPaintedWhereItHasFallen) {
  stage.TerminateDynamics();
  const DynamicsWorldConfig soft = WorldConfig(false);
  soft.SetType(DynamicsWorldConfig::SOFT);
  stage.InitializeDynamics(soft);
  const MeshActor cloth = MeshActor::New(Mesh::NewPlane(60, 40, 2, 2));
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetType(DynamicsBodyConfig::SOFT);
  config.SetShape(DynamicsShape::MESH);
  cloth.SetPosition(100, 30);
  cloth.EnableDynamics(config);
  stage.Add(cloth);
  painter.SetLook(cloth, {.triangleColors = {Color::RED, Color::BLUE}});
  Ticks(30);  // 125 px

  EXPECT_EQ(At(100, 30).a, 0);
  const Vector4 left = At(75, 157);
  const Vector4 right = At(125, 157);
  EXPECT_GT(left.r + right.r, 0.9F);
  EXPECT_GT(left.b + right.b, 0.9F);
}

TEST_F(Painting, BadInputIsRefusedAndChangesNothing) {
  const Actor panel = Panel({100, 100}, {10, 10});
  EXPECT_REFUSED(painter.SetLook(panel, {.cornerRadius = 3, .labelSize = -1}), "labelSize is -1");
  EXPECT_EQ(painter.GetLook(panel).cornerRadius, 0);
  EXPECT_REFUSED(painter.SetLook({}, {}), "actor is an empty handle");
  EXPECT_REFUSED(painter.SetBackground({NAN, 0, 0, 1}), "color is nan");
  EXPECT_REFUSED(painter.SetCamera({.distance = -5}), "distance is -5");
  EXPECT_REFUSED(painter.SetFont(""), "families");
  EXPECT_REFUSED(painter.Paint(stage, nullptr), "context is null");
  EXPECT_REFUSED(painter.Render(Stage::New()), "Stage::SetSize");
  EXPECT_REFUSED(painter.Render(stage, 100), "width in pixels is 20000");
  EXPECT_REFUSED(At(200, 0), "x is 200");
}

}  // namespace
}  // namespace DaliDynamics::Testing
