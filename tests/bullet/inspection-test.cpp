#include "door-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_EVERY_WORLD(Inspection);

TEST_P(Inspection, RayTestFindsBodiesWhereTheyAreInACrowdToo) {
  world.SetGravity({});
  std::vector<Actor> balls;
  for (int index = 0; index < 50; ++index) {
    balls.push_back(Moving(Ball("ball", {static_cast<float>(index) * 50, 0, 0}), {0, 60, 0}));
    Body(balls.back()).SetCollisionGroupIndex(-1);
  }
  Run(1);
  balls[48].Unparent();
  for (const std::size_t index : {0U, 48U, 49U}) {
    const btVector3 from(static_cast<float>(index) * 50, -100, 0);
    btCollisionWorld::ClosestRayResultCallback hit(from, from + btVector3(0, 300, 0));
    Door().rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
    ASSERT_EQ(hit.hasHit(), index != 48);
    if (hit.hasHit()) {
      EXPECT_EQ(Bullet::FindActor(*hit.m_collisionObject), balls[index]);
      EXPECT_TRUE(Near(ToVector(hit.m_hitPointWorld), {from.x(), 50, 0}, 0.1F));
    }
  }
}

struct ContactList : btCollisionWorld::ContactResultCallback {
  btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* a, int /*partA*/, int /*indexA*/,
                           const btCollisionObjectWrapper* b, int /*partB*/, int /*indexB*/) override {
    names.insert(
        {Bullet::FindActor(*a->getCollisionObject()).GetName(), Bullet::FindActor(*b->getCollisionObject()).GetName()});
    deepest = std::min(deepest, point.getDistance());
    return 0;
  }
  std::set<std::string> names;
  float deepest = 0;
};

TEST_P(Inspection, ContactTestMeasuresAnOverlap) {
  const Actor ball = Ball("ball", {0, -7, 0}, 20, 0);
  Floor();
  Ball("far", {100, -100, 0}, 20, 0);
  ContactList contacts;
  Door().contactTest(&RigidOf(ball), contacts);
  EXPECT_EQ(contacts.names, (std::set<std::string>{"ball", "floor"}));
  EXPECT_NEAR(contacts.deepest, -3, 0.05F);
}

TEST_P(Inspection, TheDispatcherListsTruePointsAndImpulses) {
  const Actor floor = Box("floor", {0, 50, 0}, {400, 100, 400}, 0);
  const Actor box = Box("box", {30, -10, 0}, {20, 20, 20}, 3);
  ASSERT_TRUE(Settle());
  btDispatcher& dispatcher = *Door().getDispatcher();
  ASSERT_EQ(dispatcher.getNumManifolds(), 1);
  const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(0);
  const bool boxIsB = Bullet::FindActor(*manifold.getBody1()) == box;
  EXPECT_EQ(Bullet::FindActor(*(boxIsB ? manifold.getBody0() : manifold.getBody1())), floor);
  ASSERT_GE(manifold.getNumContacts(), 2);
  float impulse = 0;
  for (int at = 0; at < manifold.getNumContacts(); ++at) {
    const btManifoldPoint& point = manifold.getContactPoint(at);
    EXPECT_NEAR(std::abs(point.getPositionWorldOnB().x() - 30), 10, HALF_PIXEL);
    EXPECT_NEAR(point.getPositionWorldOnB().y(), 0, HALF_PIXEL);
    EXPECT_TRUE(Near(ToVector(point.m_normalWorldOnB), {0, boxIsB ? 1.0F : -1.0F, 0}, 0.01F));
    impulse += point.getAppliedImpulse();
  }
  EXPECT_NEAR(impulse, 3 * GRAVITY * TICK, 0.02F * 3 * GRAVITY * TICK);

  Body(box).SetLinearVelocity({0, -600, 0});
  Ticks(10);
  for (int number = 0; number < dispatcher.getNumManifolds(); ++number) {
    EXPECT_EQ(dispatcher.getManifoldByIndexInternal(number)->getNumContacts(), 0);
  }
}

struct Drawer : btIDebugDraw {
  void drawLine(const btVector3& from, const btVector3& to, const btVector3& /*color*/) override {
    points.insert(points.end(), {ToVector(from), ToVector(to)});
  }
  void drawContactPoint(const btVector3& /*point*/, const btVector3& /*normal*/, btScalar /*distance*/, int /*age*/,
                        const btVector3& /*color*/) override {
    ++contacts;
  }
  void reportErrorWarning(const char* warning) override { ADD_FAILURE() << warning; }
  void draw3dText(const btVector3& /*place*/, const char* /*text*/) override {}
  void setDebugMode(int chosen) override { mode = chosen; }
  int getDebugMode() const override { return mode; }

  std::vector<Vector3> points;
  int contacts = 0;
  int mode = DBG_DrawWireframe;
};

TEST_P(Inspection, ADebugDrawerGetsEveryShapeAtItsSize) {
  for (const auto type :
       {DynamicsShape::CUBE, DynamicsShape::SPHERE, DynamicsShape::CYLINDER, DynamicsShape::ROUNDED_RECTANGLE}) {
    SWEEP("type " << type);
    const Actor actor = Add("shape", {500, 0, 0}, {80, 80, 80}, type, 0);
    Drawer drawer;
    Door().setDebugDrawer(&drawer);
    Door().debugDrawWorld();
    Door().setDebugDrawer(nullptr);
    ASSERT_FALSE(drawer.points.empty());
    // Bullet draws a padded hull without its padding, which here is a corner's radius of 8 px.
    const auto [left, right] = std::ranges::minmax(drawer.points, {}, &Vector3::x);
    EXPECT_NEAR(left.x, 460, type == DynamicsShape::ROUNDED_RECTANGLE ? 8.5F : 1.5F);
    EXPECT_NEAR(right.x, 540, type == DynamicsShape::ROUNDED_RECTANGLE ? 8.5F : 1.5F);
    actor.Unparent();
  }
}

TEST_P(Inspection, ADebugDrawerGetsContactsAndJoints) {
  Floor();
  Ball("ball", {0, -10, 0});
  Ball("bob", {200, -100, 0}).AddRopeJoint(Vector3(200, -200, 0), 100);
  Ticks(5);
  Drawer drawer;
  drawer.mode = btIDebugDraw::DBG_DrawContactPoints | btIDebugDraw::DBG_DrawConstraints;
  Door().setDebugDrawer(&drawer);
  Door().debugDrawWorld();
  Door().setDebugDrawer(nullptr);
  EXPECT_EQ(drawer.contacts, 1);
  ASSERT_FALSE(drawer.points.empty());
  EXPECT_TRUE(Near(drawer.points[0], {200, -200, 0}));
}

}  // namespace
}  // namespace DaliDynamics::Testing
