#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Seams);

/// Slides smooth bodies for a second over the floor that `build` lays from x = -600 to 600.
void ExpectSmoothSlide(bool planar, const std::function<void(const TestScene&)>& build) {
  for (const auto type : {DynamicsShape::SPHERE, DynamicsShape::CUBE, DynamicsShape::ROUNDED_RECTANGLE}) {
    for (const float size : {4.0F, 50.0F}) {
      for (const float speed : {60.0F, 310.0F, 1000.0F}) {
        SWEEP("shape " << type << ", size " << size << ", speed " << speed);
        const TestScene scene(planar);
        build(scene);
        const Actor slider = WithFriction(scene.Add("slider", {-500, -size / 2, 0}, Vector3::ONE * size, type, 1), 0);
        scene.Run(0.25F);
        Moving(Elastic(slider, 0.85F), {speed, 0, 0});
        float hop = 0;
        for (int tick = 0; tick < 60; ++tick) {
          scene.Ticks(1);
          hop = std::max(hop, std::abs(PositionOf(slider).y + size / 2));
        }
        EXPECT_LT(hop, HALF_PIXEL);
        EXPECT_TRUE(Near(VelocityOf(slider), {speed, 0, 0}, 0.02F * speed));
      }
    }
  }
}

TEST_P(Seams, M5TilesDoNotCatch) {
  ExpectSmoothSlide(Planar(), [](const TestScene& scene) {
    for (int x = -580; x < 600; x += 40) {
      Elastic(scene.Box("tile", {static_cast<float>(x), 20, 0}, {40, 40, 200}, 0), 0.85F);
    }
  });
}

TEST_P(Seams, M5ThePartsOfACompoundDoNotCatch) {
  std::vector<DynamicsShape::Part> tiles;
  for (int x = -580; x < 600; x += 40) {
    tiles.push_back({DynamicsShape::NewCube({40, 40, 200}), {static_cast<float>(x), 20, 0}});
  }
  const DynamicsShape row = DynamicsShape::NewCompound(tiles);
  ExpectSmoothSlide(Planar(), [&](const TestScene& scene) { Elastic(AddShape(scene, row, {}, 0), 0.85F); });
}

DynamicsShape MakeTrough() {
  return DynamicsShape::NewPolygon(
      {{-20, -20}, {-10, -20}, {-10, 0}, {10, 0}, {10, -20}, {20, -20}, {20, 20}, {-20, 20}}, 40);
}

TEST_P(Seams, M5ABodysOwnSeamsDoNotCatchOnTiles) {
  for (int x = -40; x < 200; x += 40) {
    WithFriction(Box("tile", {static_cast<float>(x), 20, 0}, {40, 40, 200}, 0), 0);
  }
  const Actor trough = Moving(AddShape(*this, MakeTrough(), {-7, -20, 0}, 1), {30, 0, 0});
  Run(3);
  EXPECT_TRUE(Near(VelocityOf(trough), {30, 0, 0}, 0.6F));
}

TEST_P(Seams, S1BodiesOfSeveralPiecesStackAndSleep) {
  const DynamicsShape half = DynamicsShape::NewCube({20, 40, 40});
  for (const DynamicsShape& shape :
       {MakeTrough(), DynamicsShape::NewCompound({{half, {-10, 0, 0}}, {half, {10, 0, 0}}})}) {
    const TestScene scene(Planar());
    scene.Floor();
    Actor top;
    for (int level = 0; level < 5; ++level) {
      top = AddShape(scene, shape, {0, static_cast<float>(-20 - 40 * level), 0}, 1);
    }
    EXPECT_TRUE(scene.Settle(2)) << shape.GetType();
    EXPECT_TRUE(Near(PositionOf(top), {0, -180, 0}, 1)) << shape.GetType();
  }
}

TEST_P(Seams, M5AMeshDoesNotCatch) {
  ExpectSmoothSlide(Planar(), [](const TestScene& scene) { Elastic(AddMeshFloor(scene, 1200, 30), 0.85F); });
}

TEST_P(Seams, M5ARealStepStillStopsABox) {
  Floor();
  Box("step", {150, -1, 0}, {100, 2, 100}, 0);
  const Actor box = Moving(WithFriction(Box("box", {0, -5, 0}, {40, 10, 40}), 0), {100, 0, 0});
  Body(box).SetRotationLocked(true);
  Run(2);
  EXPECT_TRUE(Near(PositionOf(box), {80, -5, 0}, HALF_PIXEL));
}

}  // namespace
}  // namespace DaliDynamics::Testing
