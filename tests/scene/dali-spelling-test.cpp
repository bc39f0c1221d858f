#include <dali-dynamics/dali.h>

#include <numbers>

#include "../support/scene-fixture.h"

namespace DaliDynamics::Testing {
namespace {

template <typename... Handles>
void ExpectNullEmpties(Handles... handles) {
  const auto expect = [](auto& handle) {
    EXPECT_TRUE(handle != nullptr);
    handle = NULL;  // NOLINT(modernize-use-nullptr): as programs for DALi have it
    EXPECT_TRUE(!handle && handle == nullptr);
  };
  (expect(handles), ...);
}

TEST(DaliSpelling, NullEmptiesAHandle) {
  const TestScene scene;
  const Actor ball = scene.Ball("ball", {});
  const Mesh mesh = Mesh::NewPlane(10, 10, 2, 2);
  ExpectNullEmpties(scene.stage, scene.world, ball, ball.GetDynamicsBody(),
                    ball.AddDynamicsJoint(scene.Box("box", {}), {}), mesh, MeshActor::New(mesh), Animation::New(1),
                    DynamicsShape::NewSphere(1), DynamicsBodyConfig::New(), DynamicsWorldConfig::New());
  Actor emptied = ball;
  emptied = {};
  EXPECT_FALSE(emptied);
}

TEST(DaliSpelling, AnExceptionHasALocationAndACondition) {
  try {
    Actor::New().SetSize(-1, 1);
    FAIL();
  } catch (const Dali::DaliException& refusal) {
    EXPECT_EQ(refusal.mLocation, "Actor::SetSize");
    EXPECT_TRUE(refusal.mCondition.starts_with("size is"));
    EXPECT_EQ(refusal.what(), refusal.mLocation + ": " + refusal.mCondition);
  }
  EXPECT_EQ(DaliException("a program's own").mCondition, "a program's own");
}

TEST(DaliSpelling, ACollisionIsTrueUnlessItIsEmpty) {
  const TestScene scene;
  Dali::DynamicsWorld::CollisionSignalV2& signal = scene.world.CollisionSignal();
  EXPECT_STREQ(Dali::DynamicsWorld::SIGNAL_COLLISION, "collision");
  DynamicsCollision last;
  EXPECT_TRUE(!last);
  signal.Connect([&last](const DynamicsWorld&, const DynamicsCollision& collision) { last = collision; });
  scene.Floor();
  scene.Ball("ball", {0, -10, 0});
  scene.Ticks(2);
  EXPECT_TRUE(last);
  scene.stage.TerminateDynamics();
  EXPECT_TRUE(last && last.IsEnded());
}

TEST(DaliSpelling, ARigidBodyAcceptsThatItConservesNothing) {
  const TestScene scene;
  const DynamicsBody body = scene.Ball("ball", {}).GetDynamicsBody();
  EXPECT_NO_THROW(body.ConserveVolume(false));
  EXPECT_NO_THROW(body.ConserveShape(false));
}

TEST(DaliSpelling, AngularLimitsMayBeInRadians) {
  constexpr float HALF_TURN = std::numbers::pi_v<float>;
  const TestScene scene;
  const DynamicsJoint joint = scene.Ball("ball", {}).AddDynamicsJoint(scene.Box("box", {}), {});
  joint.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Radian(-0.25F), Radian(2 * HALF_TURN));
  EXPECT_EQ(joint.GetLimit(DynamicsJoint::ANGULAR_Z).lower, -0.25F);
  EXPECT_EQ(joint.GetLimit(DynamicsJoint::ANGULAR_Z).upper, 2 * HALF_TURN);
  joint.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Degree(-180), Radian(1));
  EXPECT_FLOAT_EQ(joint.GetLimit(DynamicsJoint::ANGULAR_Z).lower, -HALF_TURN);
  EXPECT_REFUSED(joint.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Radian(0), Radian(7)), "upper is 7");
}

}  // namespace
}  // namespace DaliDynamics::Testing
