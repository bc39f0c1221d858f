#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

/// Of a box of 1 kg.
Vector3 AngularMomentumOf(const Actor& box) {
  const Vector3 squares = box.GetCurrentSize() * box.GetCurrentSize();
  const Vector3 inertia = Vector3(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y) / 12;
  const Quaternion turn = box.GetCurrentOrientation();
  return turn.Rotate(turn.Inverse().Rotate(Body(box).GetCurrentAngularVelocity()) * inertia);
}

TEST(Spinning, ASmallDiscThatSpinsFastAgainstABoxGivesAUnitNormal) {
  for (const float spin : {100.0F, 1000.0F, 5000.0F}) {
    const TestScene scene(true);
    scene.Floor();
    Body(WithFriction(scene.Ball("disc", {0, -2, 0}, 4), 0)).SetAngularVelocity({0, 0, spin});
    Body(Turned(scene.Box("plank", {0, -12, 0}, {100, 4, 4}), 10)).SetAngularVelocity({0, 0, -1});
    int touches = 0;
    scene.world.SignalCollisionActive().Connect([&](const auto&, std::span<const DynamicsCollision> pairs) {
      for (const DynamicsCollision& pair : pairs) {
        touches += Describe(pair) == "start disc plank" ? 1 : 0;
        EXPECT_NEAR(pair.GetNormal().Length(), 1, 1e-3F) << spin;
      }
    });
    scene.Run(1);
    EXPECT_GT(touches, 0);
  }
}

TEST(Tumbling, AFreeBodyKeepsItsAngularMomentum) {
  for (const Vector3& size : {Vector3(200, 4, 4), Vector3(100, 100, 1), Vector3(100, 60, 10)}) {
    const TestScene scene;
    scene.world.SetGravity({});
    const Actor box = scene.Box("box", {}, size);
    Body(box).SetAngularVelocity({2, 1, 2});
    const Vector3 before = AngularMomentumOf(box);
    scene.Run(5);
    EXPECT_TRUE(Near(AngularMomentumOf(box), before, 0.02F * before.Length())) << size;
  }
}

TEST(Tumbling, M1AThinBarNeverBouncesAboveItsDrop) {
  for (int degrees = 0; degrees < 100; degrees += 2) {
    const TestScene scene;
    Elastic(scene.Floor(), 0.85F);
    const Actor bar = Elastic(scene.Box("bar", {0, -300, 0}, {200, 4, 4}), 0.85F);
    bar.SetOrientation(Degree(static_cast<float>(degrees)), Vector3::ONE);
    float highest = 0;
    for (int tick = 0; tick < 200; ++tick) {
      scene.Ticks(1);
      highest = std::max(highest, -PositionOf(bar).y);
    }
    EXPECT_LT(highest, 300) << degrees << " degrees";
  }
}

TEST_IN_BOTH_WORLDS(Spin);

TEST_P(Spin, M2NoCornerOfAThrownCardSwingsIntoAWall) {
  for (const Vector3& size : {Vector3(100, 4, 4), Vector3(120, 80, 80)}) {
    for (int degrees = 0; degrees < 180; degrees += 11) {
      SWEEP("size " << size << ", " << degrees << " degrees");
      const TestScene scene(Planar());
      scene.world.SetGravity({});
      Elastic(scene.Box("wall", {0.5F, 0, 0}, {1, 9000, 9000}, 0), 0.85F);
      const Actor card = Moving(Elastic(scene.Box("card", {-200, 0, 0}, size), 0.85F), {5000, 0, 0});
      card.SetOrientation(Degree(static_cast<float>(degrees)), Vector3::ZAXIS);
      Body(card).SetAngularVelocity({0, 0, degrees % 2 == 0 ? 0.0F : 20.0F});
      for (int tick = 0; tick < 10; ++tick) {
        scene.Ticks(1);
        const Vector3 reach = card.GetCurrentOrientation().Inverse().Rotate(Vector3::XAXIS) * size / 2;
        EXPECT_LT(PositionOf(card).x + std::abs(reach.x) + std::abs(reach.y) + std::abs(reach.z), 2);
      }
    }
  }
}

TEST_P(Spin, M7ASpeckThatGrowsKeepsTheSpeedOfItsRim) {
  world.SetGravity({});
  const Actor ball = Ball("ball", {}, 40);
  ball.SetScale(0.05F);
  Ticks(1);
  Body(ball).SetAngularVelocity({0, 0, 200});
  ball.SetScale(1);
  Ticks(1);
  EXPECT_NEAR(Body(ball).GetCurrentAngularVelocity().z, 10, 0.2F);
}

}  // namespace
}  // namespace DaliDynamics::Testing
