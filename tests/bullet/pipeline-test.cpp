#include <LinearMath/btSerializer.h>

#include "door-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_EVERY_WORLD(Pipeline);

TEST_P(Pipeline, EachBodyIsARigidBodyWithItsShapeAndAProxyInBulletsTree) {
  const Actor ball = Ball("ball", {30, -40, 0}, 20, 2);
  const Actor floor = Floor();
  btRigidBody& rigid = RigidOf(ball);
  EXPECT_EQ(Door().getNumCollisionObjects(), 2);
  EXPECT_EQ(Door().getNonStaticRigidBodies().size(), 1);
  ASSERT_EQ(rigid.getCollisionShape()->getShapeType(), SPHERE_SHAPE_PROXYTYPE);
  EXPECT_FLOAT_EQ(static_cast<btSphereShape*>(rigid.getCollisionShape())->getRadius(), 10);
  EXPECT_EQ(RigidOf(floor).getCollisionShape()->getShapeType(), BOX_SHAPE_PROXYTYPE);
  EXPECT_FLOAT_EQ(rigid.getMass(), 2);
  EXPECT_TRUE(RigidOf(floor).isStaticObject());
  EXPECT_TRUE(Near(ToVector(Door().getGravity()), {0, GRAVITY, 0}));

  const auto* tree = dynamic_cast<btDbvtBroadphase*>(Door().getBroadphase());
  ASSERT_NE(tree, nullptr);
  EXPECT_EQ(tree->m_sets[0].m_leaves + tree->m_sets[1].m_leaves, 2);
  EXPECT_EQ(rigid.getBroadphaseHandle()->m_clientObject, &rigid);
  EXPECT_EQ(Bullet::FindActor(rigid), ball);

  Ticks(6);
  EXPECT_TRUE(Near(ToVector(rigid.getWorldTransform().getOrigin()), PositionOf(ball)));
  EXPECT_TRUE(Near(ToVector(rigid.getLinearVelocity()), {0, GRAVITY * 6 * TICK, 0}, 0.01F));
  ASSERT_TRUE(Settle());
  EXPECT_FALSE(rigid.isActive());
  EXPECT_EQ(Door().getPairCache()->getNumOverlappingPairs(), 1);
}

TEST_P(Pipeline, OnlyAStockWorldHasBulletsSolverAndEveryWorldCallsANearCallback) {
  static int nearCalls = 0;
  nearCalls = 0;
  static_cast<btCollisionDispatcher*>(Door().getDispatcher())
      ->setNearCallback([](btBroadphasePair& pair, btCollisionDispatcher& dispatcher, const btDispatcherInfo& info) {
        ++nearCalls;
        btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
      });
  Floor();
  Ball("ball", {0, -20, 0});
  Run(0.5F);
  EXPECT_EQ(log, Log{"start floor ball"});
  EXPECT_GT(nearCalls, 0);
  EXPECT_EQ(dynamic_cast<btSequentialImpulseConstraintSolver*>(Door().getConstraintSolver()) != nullptr, Stock());
  EXPECT_EQ(world.GetConfig().GetTuning(), GetParam().tuning);
}

// Asks ours, and also keeps the actor named "ghost" from all others.
struct GhostFilter : btOverlapFilterCallback {
  bool needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override {
    const auto isGhost = [](const btBroadphaseProxy* proxy) {
      return Bullet::FindActor(*static_cast<btCollisionObject*>(proxy->m_clientObject)).GetName() == "ghost";
    };
    return ours->needBroadphaseCollision(first, second) && !isGhost(first) && !isGhost(second);
  }
  btOverlapFilterCallback* ours = nullptr;
};

TEST_P(Pipeline, F3_AFilterCallbackMayWrapOursAndCountsForPairsThatRest) {
  Floor();
  const Actor ghost = Box("ghost", {0, -10, 0});
  const Actor solid = Box("solid", {100, -10, 0});
  const Actor masked = Box("masked", {200, -10, 0});
  ASSERT_TRUE(Settle());
  GhostFilter filter;
  filter.ours = Door().getPairCache()->getOverlapFilterCallback();
  Door().getPairCache()->setOverlapFilterCallback(&filter);
  Body(masked).SetCollisionMask(0U);
  log.clear();
  Run(0.5F);
  EXPECT_EQ(log, (Log{"end floor ghost", "end floor masked"}));
  EXPECT_GT(Y(ghost), 100);
  EXPECT_GT(Y(masked), 100);
  EXPECT_NEAR(Y(solid), -10, HALF_PIXEL);

  Door().getPairCache()->setOverlapFilterCallback(filter.ours);
  ghost.SetPosition(0, -30);
  Body(ghost).SetLinearVelocity({});
  Run(1);
  EXPECT_NEAR(Y(ghost), -10, HALF_PIXEL);
}

TEST_P(Pipeline, TickCallbacksRunAroundEachStep) {
  const DynamicsWorldConfig config = ConfigOf(GetParam());
  config.SetSimulationSubSteps(3);
  const TestScene scene(config);
  const Actor ball = scene.Ball("ball", {});
  struct Record {
    btRigidBody* body;
    std::vector<float> speeds{};
  } record{&RigidOf(ball)};
  const btInternalTickCallback note = [](btDynamicsWorld* stepped, btScalar step) {
    EXPECT_FLOAT_EQ(step, TICK / 3);
    auto& own = *static_cast<Record*>(stepped->getWorldUserInfo());
    own.speeds.push_back(own.body->getLinearVelocity().y());
  };
  Bullet::GetWorld(scene.world).setInternalTickCallback(note, &record, true);
  Bullet::GetWorld(scene.world).setInternalTickCallback(note, &record, false);
  scene.Ticks(100);
  ASSERT_EQ(record.speeds.size(), 600U);
  for (std::size_t call = 0; call < 12; ++call) {
    const std::size_t steps = (call + 1) / 2;
    EXPECT_NEAR(record.speeds[call], GRAVITY * TICK / 3 * static_cast<float>(steps), 0.01F) << call;
  }
}

TEST_P(Pipeline, APreTickCallbackMayCapASpeed) {
  const Actor ball = Ball("ball", {});
  Door().setInternalTickCallback(
      [](btDynamicsWorld* stepped, btScalar) {
        static_cast<btRigidBody*>(stepped->getWorldUserInfo())->setLinearVelocity({0, 60, 0});
      },
      &RigidOf(ball), true);
  Run(1);
  EXPECT_NEAR(Y(ball), 60 + GRAVITY * TICK / 2, 0.1F);
}

TEST_P(Pipeline, E9_ACallbackThatThrowsCostsNoStepAndNoEvent) {
  Floor();
  const Actor ball = Ball("ball", {0, -12, 0});
  for (const bool before : {true, false}) {
    Door().setInternalTickCallback([](btDynamicsWorld*, btScalar) { throw std::runtime_error("mine"); }, nullptr,
                                   before);
  }
  for (int tick = 0; tick < 10; ++tick) {
    EXPECT_THROW(Ticks(1), std::runtime_error);
  }
  EXPECT_EQ(log, Log{"start floor ball"});
  EXPECT_NEAR(Y(ball), -10, HALF_PIXEL);
}

TEST_P(Pipeline, AnActionKeepsTheStageAwakeUntilItIsRemoved) {
  ASSERT_TRUE(Settle());
  int calls = 0;
  {
    const Action action(Door(), [&calls] { ++calls; });
    EXPECT_FALSE(stage.IsIdle());
    EXPECT_FALSE(Settle(1));
  }
  EXPECT_TRUE(Settle(0.1F));
  EXPECT_EQ(calls, 60);
}

TEST_P(Pipeline, AVelocityAndActivateWakeABodyAndWhatRestsOnIt) {
  WithFriction(Floor(), 0);
  const Actor box = Box("box", {0, -10, 0});
  const Actor rider = WithFriction(Box("rider", {0, -30, 0}), 0);
  ASSERT_TRUE(Settle());
  const float start = X(box);
  RigidOf(box).setLinearVelocity({120, 0, 0});
  RigidOf(box).activate();
  EXPECT_FALSE(stage.IsIdle());
  Ticks(1);
  EXPECT_FALSE(Body(rider).IsSleeping());
  EXPECT_NEAR(X(box) - start, 2, 0.01F);
  // Bullet's solver lets the box drift on the smooth floor before it sleeps.
  if (world.GetConfig().GetTuning() == DynamicsWorldConfig::TUNED) {
    EXPECT_NEAR(X(box), 2, 0.01F);
  }
  EXPECT_NEAR(VelocityOf(box).x, 120, 0.1F);
}

TEST_P(Pipeline, ImpulsesForcesAndPosesCountAsInBullet) {
  world.SetGravity({});
  const Actor ball = Ball("ball", {}, 20, 2);
  ASSERT_TRUE(Settle());
  RigidOf(ball).applyCentralImpulse({120, 0, 0});
  RigidOf(ball).applyCentralForce({0, 1200, 0});
  Body(ball).ApplyImpulse({0.6F, 0, 0});  // N·s, which is 60 kg·px/s
  Ticks(2);
  EXPECT_TRUE(Near(VelocityOf(ball), {90, 600 * TICK, 0}, 0.01F));
  RigidOf(ball).translate({500, 0, 0});
  Ticks(1);
  EXPECT_NEAR(X(ball), 500 + 90 * 3 * TICK, 0.01F);
}

TEST_P(Pipeline, AChangeToASleeperOutlastsItsBeingWokenOrResized) {
  Floor();
  const Actor lower = Box("lower", {0, -10, 0});
  const Actor upper = Box("upper", {0, -30, 0});
  const Actor grower = Box("grower", {-100, -10, 0});
  ASSERT_TRUE(Settle());
  RigidOf(lower).translate({100, 0, 0});
  RigidOf(upper).translate({200, 20, 0});
  RigidOf(grower).translate({-100, 0, 0});
  grower.SetSize({40, 20, 20});
  ASSERT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(lower), {100, -10, 0}, HALF_PIXEL));
  EXPECT_TRUE(Near(PositionOf(upper), {200, -10, 0}, HALF_PIXEL));
  EXPECT_TRUE(Near(PositionOf(grower), {-200, -10, 0}, HALF_PIXEL));
}

TEST_P(Pipeline, GravityIsSetInPixels) {
  const Actor ball = Ball("ball", {});
  Door().setGravity({600, 0, 0});
  Run(1);
  EXPECT_TRUE(Near(world.GetGravity(), {6, 0, 0}));
  EXPECT_TRUE(Near(PositionOf(ball), {300, 0, 0}, 0.1F));
}

struct CountingSolver : btSequentialImpulseConstraintSolver {
  btScalar solveGroup(btCollisionObject** bodies, int bodyCount, btPersistentManifold** manifolds, int manifoldCount,
                      btTypedConstraint** constraints, int constraintCount, const btContactSolverInfo& info,
                      btIDebugDraw* drawer, btDispatcher* dispatcher) override {
    mostManifolds = std::max(mostManifolds, manifoldCount);
    mostConstraints = std::max(mostConstraints, constraintCount);
    return btSequentialImpulseConstraintSolver::solveGroup(bodies, bodyCount, manifolds, manifoldCount, constraints,
                                                           constraintCount, info, drawer, dispatcher);
  }
  int mostManifolds = 0;
  int mostConstraints = 0;
};

TEST_P(Pipeline, AStockWorldTakesAnotherSolverAndATunedOneSaysWhyNot) {
  CountingSolver solver;
  if (!Stock()) {
    EXPECT_TRUE(Refuses([&] { Door().setConstraintSolver(&solver); }, "SetTuning(STOCK)"));
    return;
  }
  Door().setConstraintSolver(&solver);
  Floor();
  const Actor box = Box("box", {0, -30, 0});
  const Actor bob = Ball("bob", {200, -100, 0});
  bob.AddRopeJoint(Vector3(200, -200, 0), 120);
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Y(box), -10, HALF_PIXEL);
  EXPECT_NEAR(Y(bob), -80, HALF_PIXEL);
  EXPECT_EQ(solver.mostManifolds, 1);
  EXPECT_EQ(solver.mostConstraints, 1);
}

TEST_P(Pipeline, WhatWouldCorruptTheWorldIsRefusedAndChangesNothing) {
  Floor();
  const Actor box = Box("box", {0, -10, 0});
  const Actor other = Box("other", {50, -10, 0});
  box.AddRopeJoint(other, 100);
  ASSERT_TRUE(Settle());
  const std::uint64_t before = world.GetStateHash();
  btBroadphaseProxy* proxy = RigidOf(box).getBroadphaseHandle();
  btDefaultSerializer serializer;
  EXPECT_TRUE(Refuses([&] { Door().stepSimulation(TICK); }, "Stage::Update"));
  EXPECT_TRUE(Refuses([&] { Door().removeRigidBody(&RigidOf(box)); }, "an actor's body"));
  EXPECT_TRUE(Refuses([&] { Door().addRigidBody(&RigidOf(box)); }, "in a world already"));
  EXPECT_TRUE(Refuses([&] { Door().addRigidBody(nullptr); }, "null"));
  EXPECT_TRUE(Refuses([&] { Door().removeConstraint(Door().getConstraint(0)); }, "RemoveDynamicsJoint"));
  EXPECT_TRUE(Refuses([&] { Door().setGravity({NAN, 0, 0}); }, "gravity"));
  EXPECT_TRUE(Refuses([&] { Door().getBroadphase()->destroyProxy(proxy, nullptr); }, "only the world"));
  EXPECT_TRUE(Refuses([&] { Door().getPairCache()->addOverlappingPair(proxy, RigidOf(other).getBroadphaseHandle()); },
                      "only the world"));
  EXPECT_TRUE(Refuses([&] { Door().serialize(&serializer); }, "file format"));
  Door().performDiscreteCollisionDetection();
  EXPECT_TRUE(Settle(0.1F));
  EXPECT_EQ(world.GetStateHash(), before);
}

TEST_P(Pipeline, E7_FromWithinAStepTheStageMayBeReadButNotChanged) {
  const Actor ball = Ball("ball", {});
  std::size_t found = 0;
  const Action action(Door(), [&] {
    found = world.QueryPoint(ToVector(RigidOf(ball).getWorldTransform().getOrigin())).size();
    ball.Unparent();
  });
  EXPECT_THROW(Ticks(1), DaliException);
  EXPECT_EQ(found, 1U);
  EXPECT_TRUE(Body(ball).IsInWorld());
}

TEST_P(Pipeline, B3_AVelocityThatIsNoNumberLosesThatBodyAlone) {
  Floor();
  const Actor box = Box("box", {0, -10, 0});
  const Actor other = Box("other", {20, -10, 0});
  ASSERT_TRUE(Settle());
  std::vector<DynamicsBody> lost;
  world.SignalBodyLost().Connect([&lost](const DynamicsWorld&, const DynamicsBody& body) { lost.push_back(body); });
  RigidOf(box).setLinearVelocity({NAN, 0, 0});
  EXPECT_TRUE(Settle());
  EXPECT_EQ(lost, std::vector{Body(box)});
  EXPECT_TRUE(Near(PositionOf(other), {20, -10, 0}, HALF_PIXEL));
}

TEST_P(Pipeline, B1_TheDoorNeedsALiveWorldAndABodyInIt) {
  const Actor ball = Ball("ball", {});
  const btRigidBody& rigid = RigidOf(ball);
  ball.Unparent();
  EXPECT_FALSE(Bullet::FindActor(rigid));
  EXPECT_TRUE(Refuses([&] { RigidOf(ball); }, "in no world"));
  EXPECT_TRUE(Refuses([] { Bullet::GetBody({}); }, "empty"));
  EXPECT_TRUE(Refuses([] { Bullet::GetWorld({}); }, "empty"));
  EXPECT_TRUE(Refuses([] { Bullet::NewShape(nullptr); }, "null"));
  stage.TerminateDynamics();
  EXPECT_TRUE(Refuses([&] { Door(); }, "terminated"));
}

TEST(StockWorld, B1_ItRefusesSoftBodiesByName) {
  const DynamicsWorldConfig config = DynamicsWorldConfig::New();
  EXPECT_EQ(config.GetTuning(), DynamicsWorldConfig::TUNED);
  config.SetTuning(DynamicsWorldConfig::STOCK);
  config.SetType(DynamicsWorldConfig::SOFT);
  const Stage stage = Stage::New();
  EXPECT_TRUE(Refuses([&] { stage.InitializeDynamics(config); }, "soft bodies"));
  EXPECT_FALSE(stage.GetDynamicsWorld());
}

TEST_P(Pipeline, T5_OpeningTheDoorChangesNoResult) {
  const TestScene closed(ConfigOf(GetParam()));
  AddHeap(closed);
  AddHeap(*this);
  Door();
  closed.Run(3);
  Run(3);
  EXPECT_EQ(world.GetStateHash(), closed.world.GetStateHash());
  EXPECT_EQ(log, closed.log);
}

}  // namespace
}  // namespace DaliDynamics::Testing
