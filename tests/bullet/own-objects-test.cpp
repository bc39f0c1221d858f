#include <BulletCollision/CollisionDispatch/btGhostObject.h>

#include "door-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_EVERY_WORLD(OwnObjects);

TEST_P(OwnObjects, OursRestOnAStaticOneAndFallWhenItGoes) {
  const Actor box = Box("box", {0, -40, 0});
  {
    const OwnBox shelf(Door(), {0, 10, 0}, {100, 10, 100}, 0);
    EXPECT_FALSE(Bullet::FindActor(shelf.body));
    ASSERT_TRUE(Settle());
    EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
    EXPECT_EQ(world.QueryPoint({0, 10, 0}), std::vector<Actor>{});
  }
  EXPECT_FALSE(stage.IsIdle());
  Run(0.5F);
  EXPECT_GT(Y(box), 100);
  EXPECT_EQ(log, Log{});
}

TEST_P(OwnObjects, ADynamicOneFallsCarriesOursSleepsAndTellsItsMotionState) {
  Floor();
  const OwnBox crate(Door(), {0, -30, 0}, {30, 10, 30}, 2);
  const Actor box = Box("box", {0, -60, 0});
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(crate.state.m_graphicsWorldTrans.getOrigin().y(), -10, HALF_PIXEL);
  EXPECT_NEAR(Y(box), -30, HALF_PIXEL);
  EXPECT_FALSE(crate.body.isActive());
}

TEST_P(OwnObjects, AKinematicOneFollowsItsMotionStateAndLiftsOurs) {
  OwnBox lift(Door(), {0, 10, 0}, {100, 10, 100}, 0);
  lift.body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
  const Actor box = Box("box", {0, -10, 0});
  ASSERT_TRUE(Settle());
  for (int tick = 0; tick < 60; ++tick) {
    lift.state.m_graphicsWorldTrans.getOrigin() -= btVector3(0, 1, 0);
    Ticks(1);
  }
  EXPECT_NEAR(Y(box), -70, HALF_PIXEL);
  EXPECT_TRUE(Settle());
}

TEST_P(OwnObjects, F2_ItsGroupAndMaskGoThroughTheSameFilter) {
  OwnBox shelf(Door(), {0, 10, 0}, {200, 10, 100}, 0);
  Door().removeRigidBody(&shelf.body);
  Door().addRigidBody(&shelf.body, 8, 2);
  const Actor held = Box("held", {-50, -10, 0});
  const Actor dropped = Box("dropped", {50, -10, 0});
  Body(held).SetCollisionGroup(2U);
  Run(0.5F);
  EXPECT_NEAR(Y(held), -10, HALF_PIXEL);
  EXPECT_GT(Y(dropped), 100);
}

TEST_P(OwnObjects, AnActionMayAddAndRemoveOne) {
  const Actor box = Box("box", {0, -20, 0});
  btDiscreteDynamicsWorld& door = Door();
  std::optional<OwnBox> shelf;
  int steps = 0;
  const Action action(door, [&] {
    if (++steps == 2) {
      shelf.emplace(door, btVector3(0, 10, 0), btVector3(100, 10, 100), 0);
    } else if (steps == 30) {
      shelf.reset();
    }
  });
  Ticks(29);
  EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
  Ticks(31);
  EXPECT_GT(Y(box), 100);
}

TEST_P(OwnObjects, ACharacterStandsOnOne) {
  const OwnBox shelf(Door(), {0, 10, 0}, {100, 10, 100}, 0);
  const Actor hero = Actor::New();
  hero.SetSize({20, 40, 20});
  hero.SetPosition(0, -40);
  stage.Add(hero);
  hero.EnableCharacter(DynamicsCharacterConfig::New()).Walk({});
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Y(hero), -20, HALF_PIXEL);
}

TEST_P(OwnObjects, AGhostObjectListsWhatPassesThroughIt) {
  btGhostPairCallback callback;
  Door().getPairCache()->setInternalGhostPairCallback(&callback);
  btSphereShape shape(30);
  btGhostObject ghost;
  ghost.setCollisionShape(&shape);
  ghost.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
  Door().addCollisionObject(&ghost);
  const Actor ball = Ball("ball", {0, -125, 0});
  Ticks(1);
  EXPECT_EQ(ghost.getNumOverlappingObjects(), 0);
  Ticks(29);
  ASSERT_EQ(ghost.getNumOverlappingObjects(), 1);
  EXPECT_EQ(Bullet::FindActor(*ghost.getOverlappingObject(0)), ball);
  Ticks(30);
  EXPECT_EQ(ghost.getNumOverlappingObjects(), 0);
  EXPECT_NEAR(Y(ball), -125 + GRAVITY / 2, 0.1F);
  Door().removeCollisionObject(&ghost);
  Door().getPairCache()->setInternalGhostPairCallback(nullptr);
}

TEST_P(OwnObjects, AVehicleRidesOnItsSpringsDrivesAndKeepsTheStageAwake) {
  constexpr float MASS = 10;
  constexpr float STIFFNESS = 50;  // Bullet's is for each kg of the chassis
  constexpr float DAMPING = 5;
  constexpr float PUSH = 500;
  Floor();
  const Actor car = Box("car", {0, -40, 0}, {80, 10, 40}, MASS);
  Body(car).SetSleepEnabled(false);
  btDefaultVehicleRaycaster caster(&Door());
  btRaycastVehicle::btVehicleTuning tuning;
  tuning.m_suspensionStiffness = STIFFNESS;
  tuning.m_suspensionCompression = tuning.m_suspensionDamping = DAMPING;
  tuning.m_maxSuspensionForce = 1e6F;
  tuning.m_maxSuspensionTravelCm = 1500;
  btRaycastVehicle vehicle(tuning, &RigidOf(car), &caster);
  vehicle.setCoordinateSystem(2, 1, 0);
  for (const float x : {-30.0F, 30.0F}) {
    for (const float z : {-20.0F, 20.0F}) {
      vehicle.addWheel({x, 6, z}, {0, 1, 0}, {0, 0, 1}, 20, 10, tuning, x > 0);
    }
  }
  Door().addAction(&vehicle);
  EXPECT_FALSE(Settle(3));
  // An action runs at the end of a step, when the chassis has fallen for half of one, so the dampers carry a share.
  EXPECT_NEAR(Y(car), -36 + (GRAVITY - 4 * DAMPING * GRAVITY * TICK / 2) / (4 * STIFFNESS), HALF_PIXEL);
  vehicle.applyEngineForce(PUSH, 0);
  vehicle.applyEngineForce(PUSH, 1);
  Run(1);
  EXPECT_NEAR(std::abs(VelocityOf(car).x), 2 * PUSH / MASS, 3);
  Door().removeAction(&vehicle);
}

}  // namespace
}  // namespace DaliDynamics::Testing
