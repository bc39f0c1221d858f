#include "canvas-fixture.h"

namespace DaliDynamics::Testing {
namespace {

struct Projection : ::testing::Test, Canvas {
  Projection() : Canvas(false) {}
  bool IsRedAt(int x, int y) const { return At(x, y).r > 0.6F && At(x, y).g < 0.5F; }
};

TEST_F(Projection, AFaceThatLooksAtTheViewerHasItsActorsColour) {
  Box("box", {100, 100, 0}, {60, 60, 60}).SetColor(Color::GREEN);
  EXPECT_EQ(At(100, 100), Color::GREEN);
}

TEST_F(Projection, NothingShowsBetweenTheTrianglesOfASmallPicture) {
  const MeshActor sheet = MeshActor::New(Mesh::NewPlane(190, 190, 12, 12));
  sheet.SetPosition(100, 100);
  stage.Add(sheet);
  const Cairo::Image image = painter.Render(stage, 0.25F);
  float thinnest = 1;
  for (int pixel = 0; pixel < 40 * 40; ++pixel) {
    thinnest = std::min(thinnest, image.GetPixel(5 + pixel % 40, 5 + pixel / 40).a);
  }
  EXPECT_GT(thinnest, 0.97F);
}

TEST_F(Projection, NearHidesFarWhateverTheOrderOfTheTree) {
  Box("near", {100, 100, 50}, {40, 40, 40}).SetColor(Color::RED);
  Box("far", {100, 100, -50}, {80, 80, 80}).SetColor(Color::BLUE);
  EXPECT_EQ(At(100, 100), Color::RED);
  painter.SetCamera({.yaw = Degree(180)});
  EXPECT_GT(At(100, 100).b, 0.9F);
}

TEST_F(Projection, AFlatInterfaceKeepsTheOrderOfTheTree) {
  Panel({100, 100}, {200, 200}, Color::BLUE);
  Box("drifted", {100, 100, -3}, {60, 60, 60}).SetColor(Color::RED);
  Panel({120, 120}, {10, 10}, Color::GREEN);
  EXPECT_EQ(At(100, 100), Color::RED);
  EXPECT_EQ(At(120, 120), Color::GREEN);
}

TEST_F(Projection, AFloorNeverHidesWhatStandsOnItFromAbove) {
  // The centre of the floor is nearer to the eye than the block.
  Box("block", {100, 80, -100}, {40, 40, 40}).SetColor(Color::RED);
  Box("floor", {100, 110, 0}, {400, 20, 400}, 0).SetColor(Color::BLUE);
  painter.SetCamera({.pitch = Degree(30)});
  EXPECT_TRUE(IsRedAt(100, 100 - 17 - 50));  // 20 cos 30° and 100 sin 30°
  painter.SetCamera({.pitch = Degree(-30)});
  EXPECT_FALSE(IsRedAt(100, 100 - 17 + 50));
}

TEST_F(Projection, PerspectiveHalvesWhatIsTwiceAsFar) {
  const Actor panel = Panel({100, 100}, {100, 100});
  painter.SetCamera({.distance = 500});
  panel.SetPosition(100, 100, -500);
  EXPECT_NEAR(std::sqrt(Coverage()), 50, 1);
  panel.SetPosition(100, 100, 600);
  EXPECT_EQ(Coverage(), 0);
}

TEST_F(Projection, APositiveYawLooksFromTheRight) {
  Box("right", {170, 100, 0}, {40, 40, 40}).SetColor(Color::RED);
  Box("left", {30, 100, 0}, {40, 40, 40}).SetColor(Color::BLUE);
  painter.SetCamera({.yaw = Degree(90)});
  EXPECT_TRUE(IsRedAt(100, 100));
}

TEST_F(Projection, AHullLooksLikeTheCubeThatItWraps) {
  std::vector<Vector3> grid;
  for (const float x : {0.0F, -40.0F, 40.0F}) {
    for (const float y : {0.0F, -40.0F, 40.0F}) {
      grid.insert(grid.end(), {{x, y, 0}, {x, y, -40}, {x, y, 40}});
    }
  }
  painter.SetCamera({.yaw = Degree(35), .pitch = Degree(30)});
  const Actor actor = Show(DynamicsShape::NewCube({80, 80, 80}));
  const Cairo::Image cube = painter.Render(stage);
  actor.GetDynamicsBody().SetShape(DynamicsShape::NewConvexHull(grid));
  const Cairo::Image hull = painter.Render(stage);
  EXPECT_GT(cube.GetPixel(100, 60).r, cube.GetPixel(135, 115).r + 0.1F);  // the top is lit, the right side is not
  for (const auto& [x, y] : {std::pair(100, 60), std::pair(135, 115), std::pair(70, 115)}) {
    EXPECT_NEAR(hull.GetPixel(x, y).r, cube.GetPixel(x, y).r, 0.01F);
    EXPECT_EQ(hull.GetPixel(x, y).a, 1);
  }
}

TEST_F(Projection, ALabelLiesOnTopOfEveryPartOfItsActor) {
  const Actor actor = Show(DynamicsShape::NewPolygon({{-60, -40}, {60, -40}, {60, 40}, {-60, 40}}, 30));
  actor.SetLabel("█");
  painter.SetLook(actor, {.labelSize = 60, .labelColor = Color::RED});
  painter.SetCamera({.yaw = Degree(10), .pitch = Degree(10)});
  EXPECT_EQ(At(100, 100), Color::RED);
}

}  // namespace
}  // namespace DaliDynamics::Testing
