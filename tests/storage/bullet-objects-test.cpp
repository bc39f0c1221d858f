#include <dali-dynamics/bullet.h>

#include "observer.h"
#include "stage-bytes.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(StoredBulletObjects);

TEST_P(StoredBulletObjects, R5_ARestoreIsExactAtOnceAndARestingStackStays) {
  Floor();
  std::vector<Actor> stack;
  // Bullet's own solver never brings a taller one to rest, with or without a snapshot.
  const int levels = GetTestedTuning() == DynamicsWorldConfig::TUNED ? 4 : 1;
  stack.reserve(levels);
  for (int level = 0; level < levels; ++level) {
    stack.push_back(Box("box " + std::to_string(level), {0, static_cast<float>(-20 - 40 * level), 0}, {60, 40, 60}));
  }
  Ticks(10);
  const std::uint64_t hash = world.GetStateHash();
  const StageSnapshot snapshot = stage.TakeSnapshot();
  const Stage loaded = Loaded(Saved(stage));
  Body(stack[levels / 4]).ApplyImpulse({30, 0, 0});
  Run(1);
  stage.Restore(snapshot);
  EXPECT_EQ(world.GetStateHash(), hash);
  EXPECT_EQ(loaded.GetDynamicsWorld().GetStateHash(), hash);
  for (const Stage& each : {stage, loaded}) {
    EXPECT_TRUE(GoesIdle(each));
    EXPECT_TRUE(Near(PositionOf(Named(each, stack.back().GetName())), {0, static_cast<float>(20 - 40 * levels), 0}, 1));
  }
  stage.TerminateDynamics();
  EXPECT_TRUE(Paired(log));
}

TEST_P(StoredBulletObjects, R5_TheProgramsOwnObjectsStayAsTheyAre) {
  btBoxShape slab({500, 50, 500});
  btRigidBody floor(0, nullptr, &slab);
  floor.setWorldTransform(btTransform(btQuaternion::getIdentity(), {0, 50, 0}));
  btSphereShape sphere(10);
  btRigidBody ball(1, nullptr, &sphere, {40, 40, 40});
  ball.setWorldTransform(btTransform(btQuaternion::getIdentity(), {200, -2000, 0}));
  Bullet::GetWorld(world).addRigidBody(&floor);
  Bullet::GetWorld(world).addRigidBody(&ball);
  const Actor box = Box("box", {0, -10, 0});
  Ticks(5);
  const StageSnapshot snapshot = stage.TakeSnapshot();
  box.SetPosition(0, -500);
  Run(0.5F);
  const float height = ball.getWorldTransform().getOrigin().y();
  stage.Restore(snapshot);
  EXPECT_EQ(ball.getWorldTransform().getOrigin().y(), height);
  EXPECT_NEAR(Bullet::GetBody(Body(box)).getWorldTransform().getOrigin().y(), -10, HALF_PIXEL);
  Run(3);
  EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
  EXPECT_NEAR(ball.getWorldTransform().getOrigin().y(), -10, 1);

  std::ostringstream file;
  EXPECT_EQ(stage.Save(file), Log{"2 objects and constraints that the program added to Bullet's world"});
  EXPECT_EQ(Loaded(file.str()).GetDynamicsWorld().GetStatistics().bodies, 1U);
  stage.TerminateDynamics();
}

TEST_P(StoredBulletObjects, R5_SaveSaysThatItLeavesOutANearCallback) {
  static_cast<btCollisionDispatcher*>(Bullet::GetWorld(world).getDispatcher())
      ->setNearCallback([](btBroadphasePair&, btCollisionDispatcher&, const btDispatcherInfo&) {});
  std::ostringstream file;
  EXPECT_EQ(stage.Save(file), Log{"the callbacks and actions that the program gave to Bullet's world"});
}

TEST_P(StoredBulletObjects, R5_ABulletShapeIsSavedAsItsSurface) {
  Floor();
  const Actor crate =
      AddShape(*this, Bullet::NewShape(std::make_shared<btBoxShape>(btVector3(30, 20, 30))), {0, -20, 0});
  crate.SetName("crate");
  Ticks(5);
  std::ostringstream file;
  const Log omitted = stage.Save(file);
  ASSERT_EQ(omitted.size(), 1U);
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "Bullet's shapes", omitted[0]);
  const Stage loaded = Loaded(file.str());
  EXPECT_TRUE(Near(Body(Named(loaded, "crate")).GetShape().GetSize(), {60, 40, 60}, HALF_PIXEL));
  EXPECT_TRUE(GoesIdle(loaded));
  EXPECT_NEAR(Y(Named(loaded, "crate")), -20, 1);
}

TEST_P(StoredBulletObjects, R5_AnEndlessPlaneStillCarriesBodiesAloneOrInACompound) {
  btStaticPlaneShape part({0, -1, 0}, -40);
  const auto compound = std::make_shared<btCompoundShape>();
  compound->addChildShape(btTransform::getIdentity(), &part);
  for (const std::shared_ptr<btCollisionShape>& shape :
       std::vector<std::shared_ptr<btCollisionShape>>{std::make_shared<btStaticPlaneShape>(part), compound}) {
    const TestScene scene(Planar());
    AddShape(scene, Bullet::NewShape(shape), {}, 0);
    scene.Box("box", {5000, 0, 0});
    const Stage loaded = Loaded(Saved(scene.stage));
    EXPECT_TRUE(GoesIdle(loaded));
    EXPECT_NEAR(Y(Named(loaded, "box")), 30, HALF_PIXEL) << shape->getName();
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
