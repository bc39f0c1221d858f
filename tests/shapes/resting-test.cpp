#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

/// A shape in a pose that it can rest in, with its origin `height` above its lowest point.
struct RestingPose {
  const char* name;
  DynamicsShape shape;
  float height;
  float degrees = 0;
};

/// Every kind of shape that a dynamic body can have, each `size` across at its widest.
std::vector<RestingPose> RestingPoses(float size) {
  const float half = size / 2;
  const float quarter = size / 4;
  std::vector<Vector3> pyramid{{0, -half, 0}};
  for (const float z : {-half, half}) {
    pyramid.insert(pyramid.end(), {{-half, quarter, z}, {half, quarter, z}});
  }
  const std::vector<Vector2> arch{{-half, -half}, {half, -half}, {half, half},     {quarter, half},
                                  {quarter, 0},   {-quarter, 0}, {-quarter, half}, {-half, half}};
  const DynamicsShape foot = DynamicsShape::NewCube({quarter, half, size});
  const DynamicsShape feet =
      DynamicsShape::NewCompound({{foot, {-1.5F * quarter, quarter, 0}}, {foot, {1.5F * quarter, quarter, 0}}});
  return {{"cube", DynamicsShape::NewCube({size, half, size}), quarter},
          {"sphere", DynamicsShape::NewSphere(half), half},
          {"lying capsule", DynamicsShape::NewCapsule(quarter, half), quarter, 90},
          {"cylinder", DynamicsShape::NewCylinder(half, half), quarter},
          {"lying cylinder", DynamicsShape::NewCylinder(quarter, size), quarter, 90},
          {"cone on its base", DynamicsShape::NewCone(half, size), half, 180},
          {"rounded rectangle", DynamicsShape::NewRoundedRectangle({size, half, size}, size / 8), quarter},
          {"hull", DynamicsShape::NewConvexHull(pyramid), quarter},
          {"polygon", DynamicsShape::NewPolygon(arch, size), half},
          {"compound", feet, half}};
}

/// Drops each shape, at each size, by 3 px onto the ground that `build` lays at y = 0.
void ExpectEveryShapeRests(bool planar, const std::function<void(const TestScene&, float size)>& build) {
  for (const float size : {4.0F, 40.0F, 1000.0F}) {
    for (const RestingPose& pose : RestingPoses(size)) {
      SWEEP(pose.name << " of " << size << " px");
      const TestScene scene(planar);
      build(scene, size);
      const Actor actor = Turned(AddShape(scene, pose.shape, {0, -pose.height - 3, 0}), pose.degrees);
      EXPECT_TRUE(scene.Settle(3));
      EXPECT_NEAR(PositionOf(actor).y, -pose.height, HALF_PIXEL);
      const Vector3 up = Turn(-pose.degrees).Rotate({0, -size / 2, 0});
      EXPECT_NEAR(actor.GetCurrentOrientation().Rotate(up).x, 0, HALF_PIXEL);
      EXPECT_EQ(scene.log.size(), 1U);  // one start, and no flicker
    }
  }
}

TEST_IN_BOTH_WORLDS(Resting);

TEST_P(Resting, M3EveryShapeRestsAtItsDrawnSizeOnABox) {
  ExpectEveryShapeRests(Planar(), [](const TestScene& scene, float) { scene.Floor(); });
}

TEST_P(Resting, M3EveryShapeRestsAtItsDrawnSizeOnLargeTriangles) {
  ExpectEveryShapeRests(Planar(), [](const TestScene& scene, float) { AddMeshFloor(scene, 4000, 1); });
}

TEST_P(Resting, M3EveryShapeRestsAtItsDrawnSizeAcrossSmallTriangles) {
  ExpectEveryShapeRests(Planar(), [](const TestScene& scene, float size) { AddMeshFloor(scene, 4 * size, 12); });
}

TEST_P(Resting, M3ABallTouchesEveryShapeAtItsDrawnSize) {
  for (const float size : {4.0F, 40.0F, 1000.0F}) {
    for (const RestingPose& pose : RestingPoses(size)) {
      SWEEP(pose.name << " of " << size << " px");
      const TestScene scene(Planar());
      Turned(AddShape(scene, pose.shape, {}, 0), pose.degrees + 180);  // its underside faces up
      const bool hasFeet = pose.shape.GetType() == DynamicsShape::POLYGON || !pose.shape.GetParts().empty();
      const Actor ball = scene.Ball("ball", {hasFeet ? 3 * size / 8 : 0, -pose.height - 5, 0}, 4);
      scene.Run(0.15F);  // too short for it to roll off a round top
      EXPECT_NEAR(PositionOf(ball).y, -pose.height - 2, HALF_PIXEL);
    }
  }
}

TEST_P(Resting, M3ARoundedCornerIsRound) {
  Floor();
  const Actor diamond =
      Turned(AddShape(*this, DynamicsShape::NewRoundedRectangle({100, 100, 40}, 20), {0, -80, 0}), 45);
  Body(diamond).SetRotationLocked(true);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(diamond).y, -(30 * std::sqrt(2.0F) + 20), HALF_PIXEL);
}

TEST_P(Resting, M3ATiltedBoxFallsFlat) {
  Floor();
  const Actor box = Turned(Box("box", {0, -60, 0}, {100, 40, 60}), 20);
  EXPECT_TRUE(Settle());
  EXPECT_NEAR(PositionOf(box).y, -20, HALF_PIXEL);
  EXPECT_NEAR(AngleOf(box) * 50, 0, HALF_PIXEL);
}

}  // namespace
}  // namespace DaliDynamics::Testing
