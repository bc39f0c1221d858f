#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>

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

TEST_P(OwnObjects, BulletsCharacterControllerStandsOnOursAndItsGhostIsEmptiedAtTheEnd) {
  Box("floor", {0, 50, 0}, {400, 100, 400}, 0);
  btGhostPairCallback callback;
  Door().getPairCache()->setInternalGhostPairCallback(&callback);
  btSphereShape shape(10);
  btPairCachingGhostObject ghost;
  ghost.setCollisionShape(&shape);
  ghost.getWorldTransform().setOrigin({0, -30, 0});
  btKinematicCharacterController controller(&ghost, &shape, 2, {0, -1, 0});
  controller.setGravity({0, GRAVITY, 0});
  Door().addCollisionObject(&ghost, 1, -1);
  Door().addAction(&controller);
  Run(1.5F);
  EXPECT_NEAR(ghost.getWorldTransform().getOrigin().y(), -10, HALF_PIXEL);
  EXPECT_EQ(ghost.getNumOverlappingObjects(), 1);
  stage.TerminateDynamics();
  EXPECT_EQ(ghost.getNumOverlappingObjects(), 0);
}

TEST_P(OwnObjects, BulletsCharacterControllerStaysOnOursWhenThatChangesItsShape) {
  const Actor floor = Ball("floor", {0, 500, 0}, 1000, 0);
  btGhostPairCallback callback;
  Door().getPairCache()->setInternalGhostPairCallback(&callback);
  btSphereShape shape(10);
  btPairCachingGhostObject ghost;
  ghost.setCollisionShape(&shape);
  ghost.getWorldTransform().setOrigin({0, -30, 0});
  btKinematicCharacterController controller(&ghost, &shape, 2, {0, -1, 0});
  controller.setGravity({0, GRAVITY, 0});
  Door().addCollisionObject(&ghost, 1, -1);
  Door().addAction(&controller);
  Run(1);
  ASSERT_NEAR(ghost.getWorldTransform().getOrigin().y(), -10, HALF_PIXEL);
  Body(floor).SetShape(DynamicsShape::NewCube({400, 1010, 400}));
  Run(1);
  EXPECT_NEAR(ghost.getWorldTransform().getOrigin().y(), -15, HALF_PIXEL);
  stage.TerminateDynamics();
}

TEST_P(OwnObjects, OneThatIsLostHoldsNothingUpAndLetsTheStageRest) {
  Floor();
  OwnBox crate(Door(), {0, -10, 0}, {30, 10, 30}, 2);
  const Actor box = Box("box", {0, -30, 0});
  ASSERT_TRUE(Settle());
  crate.body.setLinearVelocity({1e9F, 0, 0});
  crate.body.activate();
  Body(box).WakeUp();
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
  EXPECT_NEAR(X(box), 0, HALF_PIXEL);
}

TEST_P(OwnObjects, OneThatIsTakenOutAndPutBackKeepsItsConstraints) {
  OwnBox bob(Door(), {0, 0, 0}, {10, 10, 10}, 1);
  btPoint2PointConstraint hook(bob.body, {0, -50, 0});
  Door().addConstraint(&hook);
  Door().removeRigidBody(&bob.body);
  Ticks(2);
  Door().addRigidBody(&bob.body, 2, -1);
  Run(1);
  EXPECT_NEAR(bob.body.getWorldTransform().getOrigin().y(), 0, HALF_PIXEL);
  Door().removeRigidBody(&bob.body);
  Door().removeConstraint(&hook);
  Door().addRigidBody(&bob.body);
  EXPECT_EQ(Door().getNumConstraints(), 0);
}

TEST_P(OwnObjects, AChildThatIsTakenOutOfACompoundIsMetNoMore) {
  OwnBox shelf(Door(), {0, 10, 0}, {10, 10, 50}, 0);
  btCompoundShape row;
  for (const float x : {-100.0F, 100.0F, 0.0F}) {
    row.addChildShape(btTransform(btMatrix3x3::getIdentity(), {x, 0, 0}), &shelf.shape);
  }
  shelf.body.setCollisionShape(&row);
  Ticks(1);
  row.removeChildShapeByIndex(2);
  const Actor ball = Moving(Ball("ball", {0, -100, 0}), {0, 3000, 0});
  Ticks(6);
  EXPECT_NEAR(Y(ball), -100 + 300 + GRAVITY * 0.1F * 0.1F / 2, 0.1F);
  Door().removeRigidBody(&shelf.body);
}

TEST_P(OwnObjects, ItMayIgnoreOneOfOurs) {
  OwnBox shelf(Door(), {0, 10, 0}, {100, 10, 100}, 0);
  const Actor box = Box("box", {0, -30, 0});
  shelf.body.setIgnoreCollisionCheck(&RigidOf(box), true);
  Run(1);
  EXPECT_NEAR(Y(box), -30 + GRAVITY / 2, 0.1F);
}

TEST_P(OwnObjects, AKinematicOneGoesWhereAnActionPutsIt) {
  OwnBox lift(Door(), {0, 0, 0}, {10, 10, 10}, 0);
  lift.body.setMotionState(nullptr);
  lift.body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
  const Action action(Door(), [&lift] { lift.body.translate({1, 0, 0}); });
  Ticks(60);
  EXPECT_FLOAT_EQ(lift.body.getWorldTransform().getOrigin().x(), 60);
}

TEST_P(OwnObjects, AMotionStateMayNotChangeTheWorld) {
  struct Meddler : btDefaultMotionState {
    void setWorldTransform(const btTransform& /*transform*/) override { stage.TerminateDynamics(); }
    Stage stage;
  } meddler;
  meddler.stage = stage;
  OwnBox crate(Door(), {0, 0, 0}, {10, 10, 10}, 1);
  crate.body.setMotionState(&meddler);
  EXPECT_THROW(Ticks(1), DaliException);
  EXPECT_EQ(stage.GetDynamicsWorld(), world);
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
