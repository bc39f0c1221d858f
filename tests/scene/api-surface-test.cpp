#include "../support/contract-checks.h"

#include <dali-dynamics/dali.h>
#include <unordered_set>

namespace DaliDynamics::Testing {
namespace {

template <typename Handle>
void ExpectToBeAHandle(const Handle& made) {
  static_assert(std::is_same_v<decltype(made.operator->()), const Handle*>);
  Handle handle;
  EXPECT_FALSE(handle);
  handle = made;
  EXPECT_TRUE(handle && handle == made);
  EXPECT_EQ((std::unordered_set<Handle>{made, handle, Handle()}.size()), 2U);
  EXPECT_TRUE(Dali::WeakHandle<Handle>(made).GetHandle() == made);
  handle.Reset();
  EXPECT_TRUE(handle != made);
}

template <typename... Handles>
void ExpectToBeHandles(const Handles&... made) {
  (ExpectToBeAHandle(made), ...);
}

TEST(ApiSurface, EveryHandleComparesHashesAndCanBeHeldWeakly) {
  const TestScene scene;
  const Actor ball = scene.Ball("ball", {});
  const Mesh mesh = Mesh::NewPlane(10, 10, 2, 2);
  const Actor photo = Actor::New();
  ball.Add(photo);
  ExpectToBeHandles(PanZoom::New(ball, photo), scene.stage, scene.world, ball, Body(ball), mesh, MeshActor::New(mesh),
                    DynamicsShape::NewSphere(1), DynamicsWorldConfig::New(), DynamicsBodyConfig::New(),
                    DynamicsCharacterConfig::New(), ball.AddRopeJoint(Vector3::ZERO, 10),
                    Actor::New().EnableCharacter(DynamicsCharacterConfig::New()), DragBehavior::New(ball),
                    Animation::New(1), Scroller::New(scene.stage), DynamicsField::NewDrag(scene.world, 1),
                    RegionMonitor::New(scene.world, Region::Everywhere()));
  EXPECT_EQ((std::unordered_set<BodyId>{BodyId::NONE, Body(ball).GetId()}.size()), 2U);
  EXPECT_TRUE(std::unordered_set<CharacterId>{CharacterId::NONE}.contains(CharacterId{}));
}

TEST(ApiSurface, ABodyConfigHasItsDefaults) {
  const Dali::DynamicsBodyConfig config = Dali::DynamicsBodyConfig::New();
  EXPECT_EQ(config->GetType(), Dali::DynamicsBodyConfig::RIGID);
  EXPECT_EQ(config->GetShape()->GetType(), Dali::DynamicsShape::CUBE);
  EXPECT_EQ(config->GetShape()->GetSize(), Dali::Vector3::ONE);
  EXPECT_EQ(config->GetCornerRadius(), 8);
  EXPECT_EQ(config->GetMass(), 1);
  EXPECT_EQ(config->GetElasticity(), 0.85F);
  EXPECT_EQ(config->GetFriction(), 0.5F);
  EXPECT_EQ(config->GetLinearDamping(), 0);
  EXPECT_EQ(config->GetAngularDamping(), 0);
  EXPECT_EQ(config->GetGravityScale(), 1);
  EXPECT_TRUE(config->GetSleepEnabled());
  EXPECT_EQ(config->GetLinearSleepVelocity(), 1);
  EXPECT_EQ(config->GetAngularSleepVelocity(), 0.05F);
  EXPECT_EQ(config->GetCollisionGroup(), Dali::DynamicsBodyConfig::COLLISION_FILTER_DEFAULT);
  EXPECT_EQ(config->GetCollisionMask(), Dali::DynamicsBodyConfig::COLLISION_FILTER_ALL);
  EXPECT_EQ(config->GetCollisionGroupIndex(), 0);
  EXPECT_FALSE(config->IsSensor() || config->IsKinematic() || config->IsRotationLocked());
  EXPECT_EQ(config->GetSensorMask(), 0U);
  EXPECT_EQ(config->GetOneWay(), Dali::Vector3::ZERO);
  EXPECT_EQ(config->GetUserData(), 0U);
  EXPECT_EQ(config->GetStiffness(), 1);
  EXPECT_EQ(config->GetAnchorHardness(), 0.7F);
  EXPECT_EQ(config->GetVolumeConservation(), 0);
  EXPECT_EQ(config->GetShapeConservation(), 0);
}

TEST(ApiSurface, AWorldHasItsDefaults) {
  const Dali::Stage stage = Dali::Stage::New();
  const Dali::DynamicsWorld world = stage->InitializeDynamics(Dali::DynamicsWorldConfig::New());
  const Dali::DynamicsWorldConfig config = world->GetConfig();
  EXPECT_EQ(config->GetType(), Dali::DynamicsWorldConfig::RIGID);
  EXPECT_EQ(config->GetUnit(), 0.01F);
  EXPECT_EQ(config->GetTickRate(), 60);
  EXPECT_EQ(config->GetSimulationSubSteps(), 1);
  EXPECT_FALSE(config->IsPlanar());
  EXPECT_TRUE(config->GetSleepEnabled());
  EXPECT_EQ(world->GetGravity(), Dali::Vector3(0, 10, 0));
  EXPECT_FALSE(world->GetRootActor() || world->GetBoundary() || stage->GetReducedMotion());
  EXPECT_EQ(world->GetDebugDrawMode(), Dali::DynamicsWorld::DEBUG_MODE_NONE);
  world->SetDebugDrawMode(Dali::DynamicsWorld::DEBUG_MODE_AABB | Dali::DynamicsWorld::DEBUG_MODES_NORMALS);
  EXPECT_EQ(world->GetDebugDrawMode(), 4 + 128);
}

TEST(ApiSurface, AnActorAndAJointHaveTheirDefaults) {
  const TestScene scene;
  const Actor ball = scene.Ball("ball", {});
  EXPECT_EQ(ball->GetCurrentParentOrigin(), Dali::ParentOrigin::TOP_LEFT);
  EXPECT_EQ(ball->GetCurrentAnchorPoint(), Dali::AnchorPoint::CENTER);
  const DynamicsJoint joint = ball->AddDynamicsJoint(scene.Ball("other", {50, 0, 0}), {});
  EXPECT_FALSE(joint->IsCollisionEnabled());
  for (const auto axis : {DynamicsJoint::LINEAR_X, DynamicsJoint::LINEAR_Y, DynamicsJoint::LINEAR_Z,
                          DynamicsJoint::ANGULAR_X, DynamicsJoint::ANGULAR_Y, DynamicsJoint::ANGULAR_Z}) {
    EXPECT_EQ(joint->GetLimit(axis).lower, joint->GetLimit(axis).upper);
    EXPECT_FALSE(joint->IsSpringEnabled(axis) || joint->IsMotorEnabled(axis));
    EXPECT_EQ(joint->GetSpringDamping(axis), 0.5F);
    EXPECT_EQ(joint->GetSpringCenterPoint(axis), 0.5F);
  }
}

TEST(ApiSurface, DalisOtherNamesMeanTheSame) {
  const TestScene scene;
  EXPECT_EQ(&scene.world.CollisionSignal(), &scene.world.SignalCollision());
  const Animation animation = Animation::New(1);
  EXPECT_EQ(&animation.FinishedSignal(), &animation.SignalFinished());
  EXPECT_FALSE(animation.IsLooping());
  animation.SetLooping(true);
  EXPECT_TRUE(animation.IsLooping());

  const Actor actor = Actor::New();
  actor.SetRotation(Quaternion(Degree(90), Vector3::ZAXIS));
  EXPECT_TRUE(Near(actor.GetCurrentOrientation().Rotate(Vector3::XAXIS), Vector3::YAXIS));
  actor.SetRotation(-Degree(90), Vector3::ZAXIS);
  EXPECT_TRUE(Near(actor.GetCurrentRotation().Rotate(Vector3::YAXIS), Vector3::XAXIS));
}

}  // namespace
}  // namespace DaliDynamics::Testing
