#include <random>

#include "character-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(CharacterOverlaps);

bool IsFree(const TestScene& scene, const Vector3& centre) {
  const auto met =
      scene.world.QueryShape(DynamicsShape::NewCapsule(RADIUS - 0.2F, 2 * (HALF_HEIGHT - RADIUS)), centre, {});
  return std::ranges::all_of(met, [](const Actor& actor) { return actor.GetName() == "hero"; });
}

// By trying every place above the floor, a pixel and five degrees apart.
float FindShortestWayOut(const TestScene& scene, const Vector3& centre) {
  for (int distance = 0;; ++distance) {
    for (int degrees = 0; degrees < 360; degrees += 5) {
      const Vector3 place = centre + Turn(static_cast<float>(degrees)).Rotate(UP * static_cast<float>(distance));
      if (place.y < 0 && IsFree(scene, place)) {
        return static_cast<float>(distance);
      }
    }
  }
}

TEST_P(CharacterOverlaps, M10OneThatStartsInABoxAndASteepSlabLeavesByAShortWay) {
  std::mt19937 random(7);
  const auto between = [&random](int low, int high) {
    return static_cast<float>(low + static_cast<int>(random() % (high - low)));
  };
  for (int run = 0; run < 40; ++run) {
    SWEEP("run " << run);
    const TestScene scene(Planar());
    scene.Floor();
    const float left = between(-70, -30);
    const float top = between(-70, -25);
    AddBlock(scene, left, top, left + between(30, 60), 0);
    const Vector3 middle{between(0, 25), between(-50, -10), 0};
    const Actor slab = scene.Box("slab", middle, {between(80, 160), 16, 2000}, 0);
    Turned(slab, between(60, 120));
    const float shortest = FindShortestWayOut(scene, UP * HALF_HEIGHT);
    const DynamicsCharacter hero = AddCharacter(scene, {});
    scene.world.UpdateCharacter(hero, TICK);
    EXPECT_LT(FeetOf(hero).Length(), 2 * shortest + 1);
    EXPECT_TRUE(IsFree(scene, PositionOf(hero.GetActor())));
  }
}

TEST_P(CharacterOverlaps, M10OneUnderANotchComesToTheSurface) {
  AddShape(*this, DynamicsShape::NewPolygon({{-200, -40}, {0, 0}, {200, -40}, {200, 200}, {-200, 200}}, 600), {}, 0);
  const DynamicsCharacter hero = AddCharacter(*this, {3, 70, 0});
  world.UpdateCharacter(hero, TICK);
  EXPECT_LT(FeetOf(hero).y, HALF_PIXEL);
  EXPECT_LT(FeetOf(hero).Length(), 20);
}

}  // namespace
}  // namespace DaliDynamics::Testing
