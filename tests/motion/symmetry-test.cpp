#include <random>

#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

// The farthest that any of them gets from z = 0.
float DropThree(DynamicsShape::ShapeType type, float depth, bool onBoundary, unsigned seed) {
  const TestScene scene(false);
  if (onBoundary) {
    scene.stage.SetSize({400, 600});
    scene.world.SetBoundary(scene.stage.GetRootLayer());
  } else {
    Elastic(scene.Floor(600), 0.85F);
  }
  std::mt19937 random(seed);
  std::vector<Actor> cards;
  for (const float y : {400.0F, 300.0F, 200.0F}) {
    const Actor card = scene.Add("card", {static_cast<float>(170 + random() % 60), y, 0}, {80, 40, depth}, type, 1);
    cards.push_back(Turned(Elastic(card, 0.85F), static_cast<float>(random() % 180)));
  }
  float farthest = 0;
  for (int tick = 0; tick < 360; ++tick) {
    scene.Ticks(1);
    for (const Actor& card : cards) {
      farthest = std::max(farthest, std::abs(PositionOf(card).z));
    }
  }
  return farthest;
}

TEST(Symmetry, M11CardsThatAreDroppedInOnePlaneStayInIt) {
  for (const DynamicsShape::ShapeType type : {DynamicsShape::ROUNDED_RECTANGLE, DynamicsShape::CUBE}) {
    for (const float depth : {0.0F, 8.0F, 40.0F}) {
      for (unsigned seed = 0; seed < 20; ++seed) {
        SWEEP("type " << type << " depth " << depth << " seed " << seed);
        EXPECT_LT(DropThree(type, depth, seed % 2 == 0, seed), HALF_PIXEL);
      }
    }
  }
}

TEST(Symmetry, M11SoDoRoundShapes) {
  for (const DynamicsShape::ShapeType type :
       {DynamicsShape::SPHERE, DynamicsShape::CAPSULE, DynamicsShape::CYLINDER, DynamicsShape::CONE}) {
    for (unsigned seed = 0; seed < 10; ++seed) {
      SWEEP("type " << type << " seed " << seed);
      EXPECT_LT(DropThree(type, 30, seed % 2 == 0, seed), HALF_PIXEL);
    }
  }
}

TEST(Symmetry, ACardStillFallsOverWhenItIsPushedOrOverhangsInDepth) {
  const TestScene scene(false);
  scene.Floor();
  const Actor pushed = scene.Box("pushed", {0, -40, 0}, {40, 80, 4});
  scene.Box("ledge", {200, -50, -50}, {100, 100, 100}, 0);
  const Actor overhanging = scene.Box("overhanging", {200, -120, 1}, {40, 40, 20});
  scene.Ticks(5);
  Body(pushed).ApplyImpulse({0, 0, 0.2F}, {0, -80, 0});
  scene.Run(3);
  EXPECT_NEAR(Y(pushed), -2, HALF_PIXEL);
  EXPECT_GT(Y(overhanging), -30);
}

}  // namespace
}  // namespace DaliDynamics::Testing
