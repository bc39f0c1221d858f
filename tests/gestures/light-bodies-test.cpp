#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(LightBodies);

TEST_P(LightBodies, ACardFollowsTheFingerAlthoughACrumbLiesBetweenItAndTheCardThatItPushes) {
  for (const float size : {3.0F, 6.0F, 20.0F}) {
    for (const float speed : {100.0F, 500.0F}) {
      SWEEP("crumb of " << size << " px, at " << speed << " px/s");
      const TestScene scene(Planar());
      scene.Floor();
      const Actor card = scene.Box("card", {0, -50, 0}, {100, 100, 100});
      const Actor crumb = scene.Box("crumb", {50 + size / 2, -size / 2, 0}, {size, size, 100}, size * size / 1e4F);
      const Actor load = scene.Box("load", {100 + size, -50, 0}, {100, 100, 100});
      DragBehavior::New(card);
      scene.Run(1);
      Finger finger{scene.stage};
      finger.Down({0, -50});
      finger.Move({500, -50}, 500 / speed, [&] {
        ASSERT_LT(finger.position.x - X(card), 20);
        for (const Actor& large : {card, load}) {
          const Vector3 own = large.GetCurrentOrientation().Inverse().Rotate(PositionOf(crumb) - PositionOf(large));
          ASSERT_GT(std::max(std::abs(own.x), std::abs(own.y)), 50 + size / 2 - 1);
        }
      });
    }
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
