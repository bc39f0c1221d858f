#include <BulletCollision/Gimpact/btGImpactShape.h>

#include <thread>

#include "../bullet/door-fixture.h"

namespace DaliDynamics::Testing {
namespace {

// Bullet's algorithm for this shape locks and unlocks its triangles, with no mutex.
TEST(SharedShapes, T6_TwoStagesOnTwoThreadsShareAMovingMesh) {
  btTriangleMesh triangles;
  triangles.addTriangle({-100, 0, -100}, {100, 0, -100}, {0, 0, 200});
  const auto mesh = std::make_shared<btGImpactMeshShape>(&triangles);
  mesh->updateBound();
  for (const auto tuning : {DynamicsWorldConfig::STOCK, DynamicsWorldConfig::TUNED}) {
    const auto dropBalls = [&] {
      const TestScene scene(ConfigOf({false, tuning}));
      AddShape(scene, Bullet::NewShape(mesh), {}, 0);
      const Actor ball = scene.Ball("ball", {});
      for (int drop = 0; drop < 100; ++drop) {
        ball.Teleport({0, -12, 0});
        scene.Run(0.4F);
        ASSERT_NEAR(Y(ball), -10, HALF_PIXEL);
      }
    };
    const std::jthread other(dropBalls);
    dropBalls();
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
