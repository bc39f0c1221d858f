#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST(PlanarWorld, M4NothingSlipsPastInDepth) {
  for (const auto type : {DynamicsShape::SPHERE, DynamicsShape::CUBE, DynamicsShape::ROUNDED_RECTANGLE}) {
    for (const float z : {0.0F, 3.0F, -5000.0F}) {
      SWEEP("shape " << type << ", z " << z);
      const TestScene scene(true);
      scene.Box("shelf", {0, 10, 700}, {400, 20, 1}, 0);
      const Actor card = scene.Box("card", {0, -30, -z}, {100, 20, 1});
      const Actor top = scene.Add("top", {0, -100, z}, {40, 40, 1}, type, 1);
      EXPECT_TRUE(scene.Settle());
      EXPECT_TRUE(Near(PositionOf(card), {0, -10, -z}, HALF_PIXEL));
      EXPECT_TRUE(Near(PositionOf(card) - PositionOf(top), {0, 30, -2 * z}, HALF_PIXEL));
    }
  }
}

TEST(PlanarWorld, M4ShapesOfManyPiecesMeetAtAnyDepth) {
  const DynamicsShape brick = DynamicsShape::NewCube({20, 20, 1});
  const DynamicsShape pair = DynamicsShape::NewCompound({{brick, {-10, 0, 0}}, {brick, {10, 0, 0}}});
  for (const float z : {50.0F, -5000.0F}) {
    SWEEP("z " << z);
    const TestScene scene(true);
    AddMeshFloor(scene, 1200, 30);
    const Actor compound = AddShape(scene, pair, {0, -30, z}, 1);
    const Actor ball = scene.Ball("ball", {0, -80, -z});
    EXPECT_TRUE(scene.Settle());
    EXPECT_NEAR(PositionOf(compound).y, -10, HALF_PIXEL);
    EXPECT_NEAR(PositionOf(ball).y, -30, HALF_PIXEL);
  }
}

TEST(PlanarWorld, M4NoPushLeavesThePlane) {
  const TestScene scene(true);
  scene.world.SetGravity({0, 10, 10});
  const Actor box = Moving(scene.Box("box", {0, 0, 25}), {100, 0, 300});
  const DynamicsBody body = Body(box);
  body.SetAngularVelocity({3, 4, 1});
  body.ApplyImpulse({0, 0, 5}, {10, 10, 25});
  body.ApplyAngularImpulse({1, 1, 0});
  body.ApplyForce({0, 0, 50});
  body.ApplyTorque({1, 1, 0});
  scene.Run(1);
  EXPECT_TRUE(Near(PositionOf(box), {100, GRAVITY / 2, 25}, 0.1F));
  EXPECT_FLOAT_EQ(PositionOf(box).z, 25);
  EXPECT_EQ(VelocityOf(box).z, 0);
  EXPECT_TRUE(Near(box.GetCurrentOrientation().ToRotationVector(), {0, 0, 1}, 0.01F));
}

TEST(PlanarWorld, M4BallsAtDifferentDepthsMeetAsCircles) {
  const TestScene scene(true);
  scene.world.SetGravity({});
  const Actor front = Moving(Elastic(scene.Ball("front", {-100, 0, 15})), {400, 0, 0});
  const Actor back = Elastic(scene.Ball("back", {0, 0, -15}));
  scene.Run(1);
  EXPECT_TRUE(Near(PositionOf(front), {-20, 0, 15}, HALF_PIXEL));
  EXPECT_TRUE(Near(VelocityOf(back), {400, 0, 0}, 8));
}

TEST(PlanarWorld, M4InA3DWorldTheSameBallsMiss) {
  const TestScene scene(false);
  scene.world.SetGravity({});
  const Actor front = Moving(scene.Ball("front", {-100, 0, 15}), {400, 0, 0});
  scene.Ball("back", {0, 0, -15});
  scene.Run(1);
  EXPECT_TRUE(Near(PositionOf(front), {300, 0, 15}, 0.1F));
}

}  // namespace
}  // namespace DaliDynamics::Testing
