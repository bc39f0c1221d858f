#include <BulletCollision/CollisionDispatch/btManifoldResult.h>

#include "door-fixture.h"

namespace DaliDynamics::Testing {
namespace {

// Each setting does what it does in plain Bullet, or is refused.
TEST_IN_EVERY_WORLD(BulletSettings);

int CountContactPoints(btDiscreteDynamicsWorld& world) {
  int points = 0;
  for (int at = 0; at < world.getDispatcher()->getNumManifolds(); ++at) {
    points += world.getDispatcher()->getManifoldByIndexInternal(at)->getNumContacts();
  }
  return points;
}

TEST_P(BulletSettings, AForceInEachFrameGivesTheSameSpeedAtAnyFrameRate) {
  for (const int rate : {30, 60, 144}) {
    SWEEP(rate << " Hz");
    const TestScene scene(ConfigOf(GetParam()));
    scene.world.SetGravity({});
    const Actor box = scene.Box("box", {});
    OwnBox own(Bullet::GetWorld(scene.world), {0, 500, 0}, {10, 10, 10}, 1);
    for (int frame = 0; frame < rate; ++frame) {
      RigidOf(box).applyCentralForce({100, 0, 0});
      own.body.applyCentralForce({100, 0, 0});
      scene.stage.Update(1.0F / static_cast<float>(rate));
    }
    EXPECT_NEAR(VelocityOf(box).x, 100, 100 * TICK + 0.01F);  // the last tick may still be to come
    EXPECT_NEAR(own.body.getLinearVelocity().x(), 100, 100 * TICK + 0.01F);
  }
}

TEST_P(BulletSettings, ResettingThePoolOfAnEmptyWorldLeavesItWorking) {
  Box("first", {}).Unparent();
  Door().getBroadphase()->resetPool(Door().getDispatcher());
  Floor();
  const Actor box = Box("box", {0, -30, 0});
  Run(1);
  EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
}

TEST_P(BulletSettings, APairThatExistsCanBeIgnoredAndHeededAgain) {
  Floor(200);
  const Actor shelf = Box("shelf", {0, 10, 0}, {100, 20, 100}, 0);
  const Actor box = Box("box", {0, -10, 0});
  Run(0.2F);
  RigidOf(box).setIgnoreCollisionCheck(&RigidOf(shelf), true);
  Run(1.5F);
  EXPECT_NEAR(Y(box), 190, HALF_PIXEL);
  EXPECT_EQ(log, (Log{"start shelf box", "end shelf box", "start floor box"}));

  RigidOf(box).setIgnoreCollisionCheck(&RigidOf(shelf), false);
  box.Teleport({0, -20, 0});
  Run(1);
  EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
}

TEST_P(BulletSettings, ABodyThatIsAddedAsleepHangsUntilItIsActivated) {
  OwnBox own(Door(), {0, 0, 0}, {10, 10, 10}, 1);
  Door().removeRigidBody(&own.body);
  own.body.setActivationState(ISLAND_SLEEPING);
  Door().addRigidBody(&own.body);
  const Actor ours = Box("ours", {100, 0, 0});
  RigidOf(ours).setActivationState(ISLAND_SLEEPING);
  EXPECT_TRUE(Settle(0.2F));
  EXPECT_EQ(own.body.getCenterOfMassPosition().y(), 0);
  EXPECT_EQ(Y(ours), 0);

  own.body.activate();
  RigidOf(ours).activate();
  Run(0.5F);
  EXPECT_NEAR(own.body.getLinearVelocity().y(), GRAVITY / 2, 1);
  EXPECT_NEAR(VelocityOf(ours).y, GRAVITY / 2, 1);
}

TEST_P(BulletSettings, ABodyThatIsNotSimulatedGathersNoSpeed) {
  OwnBox own(Door(), {0, 0, 0}, {10, 10, 10}, 1);
  own.body.forceActivationState(DISABLE_SIMULATION);
  Box("falling", {100, 0, 0});
  Run(1);
  EXPECT_EQ(own.body.getCenterOfMassPosition().y(), 0);
  EXPECT_EQ(own.body.getLinearVelocity().y(), 0);
  own.body.forceActivationState(ACTIVE_TAG);
  Run(0.5F);
  EXPECT_NEAR(own.body.getLinearVelocity().y(), GRAVITY / 2, 1);
}

TEST_P(BulletSettings, WhatOnlyBulletsSolverHeedsIsRefusedInATunedWorld) {
  const std::vector<std::pair<std::string, void (*)(btRigidBody&)>> setters{
      {"setSpinningFriction", [](btRigidBody& body) { body.setSpinningFriction(5); }},
      {"setRollingFriction", [](btRigidBody& body) { body.setRollingFriction(5); }},
      {"setAnisotropicFriction", [](btRigidBody& body) { body.setAnisotropicFriction({0, 1, 1}); }},
      {"setContactStiffnessAndDamping", [](btRigidBody& body) { body.setContactStiffnessAndDamping(500, 40); }}};
  Floor();
  const Actor ball = Ball("ball", {0, -10, 0});
  for (const auto& [name, set] : setters) {
    set(RigidOf(ball));
    EXPECT_EQ(Refuses([this] { Ticks(1); }, name), !Stock()) << name;
    EXPECT_NO_THROW(Ticks(1)) << name;
  }
  Door().getSolverInfo().m_numIterations = 50;
  EXPECT_EQ(Refuses([this] { Ticks(1); }, "m_numIterations"), !Stock());
}

TEST(StockSettings, SpinningFrictionAndContactStiffnessActAsInPlainBullet) {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld plain(&dispatcher, &broadphase, &solver, &configuration);
  plain.setGravity({0, GRAVITY, 0});
  const TestScene scene(ConfigOf({false, DynamicsWorldConfig::STOCK}));
  btSphereShape sphere(10);
  // The spin of a top, and the depth of a soft ball, after two seconds.
  const auto measure = [&sphere](btDiscreteDynamicsWorld& world, const std::function<void()>& step) {
    const OwnBox floor(world, {0, 50, 0}, {500, 50, 500}, 0);
    btRigidBody top(1, nullptr, &sphere, OwnBox::Weigh(sphere, 1));
    btRigidBody soft(1, nullptr, &sphere, OwnBox::Weigh(sphere, 1));
    top.translate({0, -10, 0});
    top.setSpinningFriction(5);
    top.setRollingFriction(0.01F);  // Bullet heeds the one only with the other
    top.setAngularVelocity({0, 20, 0});
    soft.translate({200, -10, 0});
    soft.setContactStiffnessAndDamping(500, 40);
    world.addRigidBody(&top);
    world.addRigidBody(&soft);
    for (int tick = 0; tick < 120; ++tick) {
      step();
    }
    world.removeRigidBody(&top);
    world.removeRigidBody(&soft);
    return std::pair(top.getAngularVelocity().y(), soft.getCenterOfMassPosition().y() + 10);
  };
  const auto [spin, depth] = measure(plain, [&] { plain.stepSimulation(TICK, 0); });
  ASSERT_LT(spin, 15);
  ASSERT_GT(depth, 1);
  const auto [ourSpin, ourDepth] = measure(Bullet::GetWorld(scene.world), [&] { scene.Ticks(1); });
  EXPECT_NEAR(ourSpin, spin, 0.2F);
  EXPECT_NEAR(ourDepth, depth, HALF_PIXEL);
}

TEST_P(BulletSettings, WhatAHandleOwnsIsRefusedAndUndone) {
  const std::vector<std::pair<std::string, void (*)(btRigidBody&)>> setters{
      {"SetFriction", [](btRigidBody& body) { body.setFriction(0); }},
      {"SetElasticity", [](btRigidBody& body) { body.setRestitution(1); }},
      {"SetMass", [](btRigidBody& body) { body.setMassProps(7, {1, 1, 1}); }},
      {"SetGravityScale", [](btRigidBody& body) { body.setGravity({0, -900, 0}); }},
      {"SetLinearDamping", [](btRigidBody& body) { body.setDamping(0.9F, 0.9F); }},
      {"SetRotationLocked", [](btRigidBody& body) { body.setAngularFactor(0); }},
      {"SetKinematic", [](btRigidBody& body) { body.forceActivationState(DISABLE_SIMULATION); }},
      {"SetSensor", [](btRigidBody& body) { body.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE); }},
      {"SetCollisionGroup", [](btRigidBody& body) { body.getBroadphaseHandle()->m_collisionFilterMask = 0; }}};
  const Actor floor = Floor();
  const Actor box = Box("box", {0, -10, 0});
  for (const auto& [remedy, set] : setters) {
    set(RigidOf(box));
    EXPECT_TRUE(Refuses([this] { Ticks(1); }, remedy)) << remedy;
    Run(0.2F);
    EXPECT_NEAR(Y(box), -10, HALF_PIXEL) << remedy;
  }
  RigidOf(floor).translate({0, 100, 0});
  EXPECT_TRUE(Refuses([this] { Ticks(1); }, "follows its actor"));
  Run(0.2F);
  EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
  EXPECT_EQ(log, Log{"start floor box"});
}

TEST_P(BulletSettings, DetectingBetweenFramesFindsContactsAndLeavesTheEventsPaired) {
  world.SetGravity({});
  Sensor(Box("zone", {}, {100, 100, 100}, 0));
  Box("wall", {300, 0, 0}, {100, 100, 100}, 0);
  const Actor ball = Ball("ball", {150, 0, 0});
  Ticks(2);
  ASSERT_EQ(CountContactPoints(Door()), 0);
  ball.Teleport({245, 0, 0});
  Door().performDiscreteCollisionDetection();
  EXPECT_EQ(CountContactPoints(Door()), 1);
  EXPECT_EQ(X(ball), 245);
  Ticks(1);
  ball.Teleport({0, 0, 0});
  Door().performDiscreteCollisionDetection();
  Ticks(1);
  ball.Unparent();
  Ticks(1);
  EXPECT_EQ(log.size(), 4U);
  EXPECT_TRUE(Paired(log));
}

TEST_P(BulletSettings, TheGlobalCallbacksHearOfAStartForEachEnd) {
  static std::set<const btPersistentManifold*> touching;
  static int starts = 0;
  starts = 0;
  gContactStartedCallback = [](btPersistentManifold* const& manifold) {
    ++starts;
    EXPECT_TRUE(touching.insert(manifold).second);
  };
  gContactEndedCallback = [](btPersistentManifold* const& manifold) { EXPECT_EQ(touching.erase(manifold), 1U); };
  AddHeap(*this);
  Run(3);
  stage.TerminateDynamics();
  gContactStartedCallback = nullptr;
  gContactEndedCallback = nullptr;
  EXPECT_GE(starts, 12);
  EXPECT_EQ(std::exchange(touching, {}).size(), 0U);
}

TEST_P(BulletSettings, ANearCallbackCanSkipAPairOfOurOwnShapes) {
  Floor();
  const Actor ghost = Box("ghost", {0, -11, 0});
  const Actor solid = Box("solid", {100, -11, 0});
  static_cast<btCollisionDispatcher*>(Door().getDispatcher())
      ->setNearCallback([](btBroadphasePair& pair, btCollisionDispatcher& dispatcher, const btDispatcherInfo& info) {
        const auto isGhost = [](const btBroadphaseProxy* proxy) {
          const Actor actor = Bullet::FindActor(*static_cast<btCollisionObject*>(proxy->m_clientObject));
          return actor && actor.GetName() == "ghost";
        };
        if (!isGhost(pair.m_pProxy0) && !isGhost(pair.m_pProxy1)) {
          btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
        }
      });
  Run(0.3F);
  EXPECT_NEAR(Y(ghost), -11 + GRAVITY * 0.3F * 0.3F / 2, 3);
  EXPECT_NEAR(Y(solid), -10, HALF_PIXEL);
}

TEST_P(BulletSettings, AMaterialCallbackSetsTheFrictionOfOurOwnShapes) {
  Floor();
  const Actor icy = Moving(Box("icy", {0, -10, 0}), {200, 0, 0});
  const Actor plain = Moving(Box("plain", {-500, -10, 0}), {200, 0, 0});
  RigidOf(icy).setCollisionFlags(RigidOf(icy).getCollisionFlags() | btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
  gContactAddedCallback = [](btManifoldPoint& point, const btCollisionObjectWrapper*, int, int,
                             const btCollisionObjectWrapper*, int, int) {
    point.m_combinedFriction = 0;
    return true;
  };
  Run(1.5F);
  gContactAddedCallback = nullptr;
  EXPECT_NEAR(VelocityOf(icy).x, 200, 2);
  EXPECT_NEAR(VelocityOf(plain).x, 0, 1);
}

}  // namespace
}  // namespace DaliDynamics::Testing
