#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(Stack);

/// Stacks ten cubes on a slab whose top is at `base`, and expects them to sleep where they were drawn.
void ExpectStackStands(const Timing& timing, float size, const Vector3& base, const std::function<float(int)>& massAt) {
  SWEEP("size " << size << ", at " << base);
  const TimedScene scene(timing);
  Actor below = scene.Box("slab", base + Vector3(0, size / 2, 0), Vector3(3, 1, 3) * size, 0);
  std::vector<Actor> boxes;
  for (int level = 0; level < 10; ++level) {
    const Vector3 centre = base - Vector3(0, (static_cast<float>(level) + 0.5F) * size, 0);
    boxes.push_back(scene.Box("box", centre, Vector3::ONE * size, massAt(level)));
  }
  scene.Play(1);
  EXPECT_TRUE(scene.Settle(4));
  for (const Actor& box : boxes) {
    EXPECT_TRUE(Near(PositionOf(below) - PositionOf(box), {0, size, 0}, HALF_PIXEL));
    below = box;
  }
}

TEST_P(Stack, M3TenEqualBoxesStandAtTheirDrawnSize) {
  for (const float size : {4.0F, 20.0F, 200.0F, 10000.0F}) {
    ExpectStackStands(timing, size, {}, [](int) { return 1.0F; });
  }
}

TEST_P(Stack, M3HeavyBoxesDoNotCrushLightOnes) {
  for (const float size : {4.0F, 40.0F, 1000.0F}) {
    ExpectStackStands(timing, size, {}, [](int level) { return level == 9 ? 10.0F : 1.0F; });
    ExpectStackStands(timing, size, {}, [](int level) { return level == 0 ? 1.0F : 10.0F; });
  }
}

TEST_P(Stack, M3HoldsFarFromTheOrigin) {
  ExpectStackStands(timing, 20, {99000, -99000, 0}, [](int) { return 1.0F; });
}

TEST_IN_BOTH_WORLDS(Pile);

/// Drops balls, boxes and rounded rectangles of mixed sizes into a bin that is 200 px wide and deep.
std::vector<Actor> AddPile(const TestScene& scene, int count, float elasticity) {
  Elastic(scene.Floor(), elasticity);
  for (const float side : {-150.0F, 150.0F}) {
    Elastic(scene.Box("side", {side, -1000, 0}, {100, 2000, 400}, 0), elasticity);
    if (!scene.world.GetConfig().IsPlanar()) {
      Elastic(scene.Box("end", {0, -1000, side}, {400, 2000, 100}, 0), elasticity);
    }
  }
  const std::vector types{DynamicsShape::SPHERE, DynamicsShape::CUBE, DynamicsShape::ROUNDED_RECTANGLE};
  std::vector<Actor> pile;
  for (int index = 0; index < count; ++index) {
    const int row = index / 4;
    const Vector3 place(static_cast<float>(index % 4 * 46 + row % 3 * 4 - 72), static_cast<float>(-30 - row * 45),
                        static_cast<float>(index * 7 % 11));
    const Vector3 size = Vector3::ONE * static_cast<float>(30 + index * 5 % 11);
    pile.push_back(Elastic(scene.Add("piece", place, size, types[index % 3], 1), elasticity));
  }
  return pile;
}

TEST_P(Pile, M1ComesToRestAndSleepsAtTheDefaultElasticity) {
  const std::vector<Actor> pile = AddPile(*this, 24, DynamicsBodyConfig::New().GetElasticity());
  for (const Actor& piece : pile) {
    // In 3D nothing else would stop a ball that spins on the spot.
    Body(piece).SetAngularDamping(Planar() ? 0 : 0.5F);
  }
  EXPECT_TRUE(Settle(30));
  for (const Actor& piece : pile) {
    EXPECT_LT(PositionOf(piece).y, -15 + HALF_PIXEL);
    EXPECT_LT(std::abs(PositionOf(piece).x), 85 + HALF_PIXEL);
  }
}

TEST_P(Pile, M1ALoneBallStopsBouncingOnTime) {
  Elastic(Floor());
  const Actor ball = Elastic(Ball("ball", {0, -210, 0}), 0.85F);
  const float allBounces = std::sqrt(2 * 200 / GRAVITY) * (1 + 0.85F) / (1 - 0.85F);
  EXPECT_FALSE(Settle(0.9F * allBounces));  // it still rises 2 px then
  EXPECT_TRUE(Settle(0.1F * allBounces + 1));
  EXPECT_NEAR(PositionOf(ball).y, -10, HALF_PIXEL);
}

TEST_P(Pile, T5WideVectorsGiveTheSameBits) {
  const DynamicsWorldConfig config = WorldConfig(Planar());
  config.SetWideVectorsEnabled(false);
  const TestScene narrow(config);
  AddPile(*this, 60, 0.5F);
  AddPile(narrow, 60, 0.5F);
  for (int tick = 0; tick < 150; ++tick) {
    Ticks(1);
    narrow.Ticks(1);
    ASSERT_EQ(world.GetStateHash(), narrow.world.GetStateHash()) << "tick " << tick;
  }
  EXPECT_GT(world.GetStatistics().contacts, 50U);  // enough to fill many wide batches
}

}  // namespace
}  // namespace DaliDynamics::Testing
