#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Concave);

/// 100 px square, with a hollow that is 80 px wide and reaches from the top down to y = 40.
std::vector<Vector2> CupOutline() {
  return {{-50, -50}, {-40, -50}, {-40, 40}, {40, 40}, {40, -50}, {50, -50}, {50, 50}, {-50, 50}};
}

/// Throws a ball into such a cup, which stands on the floor, and expects it to end on the cup's bottom.
void ExpectCupHoldsBall(bool planar, const DynamicsShape& shape, float mass) {
  SWEEP("mass " << mass);
  const TestScene scene(planar);
  scene.Floor(50);
  const Actor cup = AddShape(scene, shape, {}, mass);
  const Actor ball = Moving(scene.Ball("ball", {0, -80, 0}), {100, 0, 0});
  scene.Run(3);
  EXPECT_NEAR(PositionOf(cup).y, 0, HALF_PIXEL);
  EXPECT_NEAR(PositionOf(ball).y, 30, HALF_PIXEL);
  EXPECT_LT(std::abs(PositionOf(ball).x - PositionOf(cup).x), 30 + HALF_PIXEL);
}

TEST_P(Concave, APolygonCupHoldsABallWithEitherWinding) {
  std::vector<Vector2> outline = CupOutline();
  for (int winding = 0; winding < 2; ++winding) {
    ExpectCupHoldsBall(Planar(), DynamicsShape::NewPolygon(outline, 100), 0);
    ExpectCupHoldsBall(Planar(), DynamicsShape::NewPolygon(outline, 100), 5);
    std::reverse(outline.begin(), outline.end());
  }
}

TEST_P(Concave, ACompoundCupHoldsABall) {
  const DynamicsShape plank = DynamicsShape::NewCube({100, 10, 100});
  const DynamicsShape cup =
      DynamicsShape::NewCompound({{plank, {0, 45, 0}}, {plank, {-45, 0, 0}, Turn(90)}, {plank, {45, 0, 0}, Turn(90)}});
  ExpectCupHoldsBall(Planar(), cup, 0);
  ExpectCupHoldsBall(Planar(), cup, 5);
}

TEST_P(Concave, AHullOfTheSamePointsHasNoHollow) {
  std::vector<Vector3> points;
  for (const Vector2& point : CupOutline()) {
    points.insert(points.end(), {{point.x, point.y, -50}, {point.x, point.y, 50}});
  }
  AddShape(*this, DynamicsShape::NewConvexHull(points), {}, 0);
  const Actor ball = Ball("ball", {0, -80, 0});
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(ball).y, -60, HALF_PIXEL);
}

TEST_P(Concave, E1ABallInAGrooveTouchesBothSidesAsOnePair) {
  AddShape(*this, DynamicsShape::NewPolygon({{-100, -100}, {0, 0}, {100, -100}, {100, 20}, {-100, 20}}, 200), {}, 0);
  const Actor ball = Ball("ball", {0, -60, 0}, 40);
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(ball), {0, -20 * std::sqrt(2.0F), 0}, HALF_PIXEL * std::sqrt(2.0F)));
  EXPECT_EQ(log, Log{"start shape ball"});
}

TEST_P(Concave, AClosedMeshIsHollow) {
  const std::vector<Vector3> corners{{-100, -100, -100}, {0, 0, -100}, {100, -100, -100},
                                     {-100, -100, 100},  {0, 0, 100},  {100, -100, 100}};
  const Mesh tube = Mesh::New(corners, {0, 1, 3, 3, 1, 4, 1, 2, 4, 4, 2, 5, 2, 0, 5, 5, 0, 3});
  AddShape(*this, DynamicsShape::NewMesh(tube), {}, 0);
  const Actor inside = Ball("inside", {0, -60, 0}, 40);
  const Actor outside = Ball("outside", {0, -160, 0}, 40);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(inside).y, -20 * std::sqrt(2.0F), HALF_PIXEL * std::sqrt(2.0F));
  EXPECT_NEAR(PositionOf(outside).y, -120, HALF_PIXEL);
}

TEST(SizedMesh, IsAClothAsInDali) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(DynamicsShape::MESH, {100, 60, 4});
  EXPECT_EQ(config.GetShape().GetMesh().GetVertices().size(), 16U);
  EXPECT_EQ(config.GetShape().GetSize(), Vector3(100, 60, 0));
}

TEST_P(Concave, AMeshMayBeDynamic) {
  Floor();
  const Mesh wedge =
      Mesh::New({{-30, 0, -30}, {30, 0, -30}, {0, 0, 30}, {0, -40, 0}}, {0, 1, 2, 0, 1, 3, 1, 2, 3, 2, 0, 3});
  const Actor tent = AddShape(*this, DynamicsShape::NewMesh(wedge), {0, -30, 0}, 1);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(tent).y, 0, HALF_PIXEL);
}

TEST_P(Concave, M6AKinematicMeshLiftsABall) {
  const Actor tray = Kinematic(AddMeshFloor(*this, 200, 4));
  const Actor ball = Ball("ball", {10, -10, 0});
  Run(0.5F);
  for (int tick = 1; tick <= 60; ++tick) {
    tray.SetPosition(0, static_cast<float>(-2 * tick));
    Ticks(1);
  }
  EXPECT_NEAR(PositionOf(tray).y - PositionOf(ball).y, 10, HALF_PIXEL);
  EXPECT_NEAR(VelocityOf(ball).y, -120, 2.4F);
}

TEST_P(Concave, NestedPartsAddUpTheirPlacesAndTurns) {
  const DynamicsShape arm = DynamicsShape::NewCompound({{DynamicsShape::NewCube({40, 100, 100}), {100, 0, 0}}});
  AddShape(*this, DynamicsShape::NewCompound({{arm, {300, 0, 0}, Turn(90)}}), {}, 0);  // 100 by 40, about (300, 100)
  const Actor ball = Ball("ball", {340, 0, 0});
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(ball), {340, 70, 0}, HALF_PIXEL));
}

}  // namespace
}  // namespace DaliDynamics::Testing
