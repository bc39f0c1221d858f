#include <btBulletDynamicsCommon.h>
#include <memory>

#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

// Stock Bullet is right where bodies are about a metre across, nothing bounces, and its steps are very short.

struct Piece {
  Vector3 position;
  Vector3 size;
  float mass = 1;
  float friction = 0.5F;
  float degrees = 0;
  Vector3 velocity{};
  DynamicsShape::ShapeType type = DynamicsShape::CUBE;
};

btVector3 InMetres(const Vector3& px) { return btVector3(px.x, px.y, px.z) / PX_PER_METRE; }

std::unique_ptr<btCollisionShape> StockShape(const Piece& piece) {
  if (piece.type == DynamicsShape::SPHERE) {
    return std::make_unique<btSphereShape>(InMetres(piece.size).x() / 2);
  }
  return std::make_unique<btBoxShape>(InMetres(piece.size) / 2);
}

std::unique_ptr<btRigidBody> StockBody(const Piece& piece, btCollisionShape& shape, bool planar) {
  btVector3 inertia;
  shape.calculateLocalInertia(piece.mass, inertia);
  if (piece.type == DynamicsShape::SPHERE) {
    inertia *= BallInertiaFactor(planar) / BallInertiaFactor(false);
  }
  btRigidBody::btRigidBodyConstructionInfo info(piece.mass, nullptr, &shape, inertia);
  info.m_startWorldTransform = btTransform(btQuaternion({0, 0, 1}, btRadians(piece.degrees)), InMetres(piece.position));
  info.m_friction = piece.friction;
  auto body = std::make_unique<btRigidBody>(info);
  body->setLinearVelocity(InMetres(piece.velocity));
  return body;
}

/// Where stock Bullet puts the pieces after that time.
std::vector<Transform> RunStockBullet(const std::vector<Piece>& pieces, bool planar, float gravity, float seconds) {
  constexpr float STEP = 1.0F / 1200;
  std::vector<std::unique_ptr<btCollisionShape>> shapes;
  std::vector<std::unique_ptr<btRigidBody>> bodies;  // must outlive the world
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld stock(&dispatcher, &broadphase, &solver, &configuration);
  stock.setGravity(InMetres({0, gravity, 0}));
  for (const Piece& piece : pieces) {
    shapes.push_back(StockShape(piece));
    bodies.push_back(StockBody(piece, *shapes.back(), planar));
    stock.addRigidBody(bodies.back().get());
  }
  for (long step = std::lround(seconds / STEP); step > 0; --step) {
    stock.stepSimulation(STEP, 0);
  }
  std::vector<Transform> poses;
  for (const auto& body : bodies) {
    const btVector3 at = body->getCenterOfMassPosition() * PX_PER_METRE;
    const btQuaternion turn = body->getOrientation();
    poses.push_back({{at.x(), at.y(), at.z()}, {turn.w(), turn.x(), turn.y(), turn.z()}});
  }
  return poses;
}

/// Expects each piece to end where stock Bullet puts it, to within 5% of its travel and turn, plus 1 px and 1°.
void ExpectSameAsStockBullet(const TestScene& scene, const std::vector<Piece>& pieces, float gravity, float seconds) {
  scene.world.SetGravity({0, gravity / PX_PER_METRE, 0});
  std::vector<Actor> actors;
  for (const Piece& piece : pieces) {
    const Actor actor = scene.Add("piece", piece.position, piece.size, piece.type, piece.mass);
    actors.push_back(Moving(Turned(WithFriction(actor, piece.friction), piece.degrees), piece.velocity));
  }
  scene.Run(seconds);
  const std::vector<Transform> poses = RunStockBullet(pieces, scene.world.GetConfig().IsPlanar(), gravity, seconds);
  const auto between = [](const Quaternion& from, const Quaternion& to) {
    return (to * from.Inverse()).ToRotationVector().Length();
  };
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    SWEEP("piece " << index);
    const Transform& pose = poses[index];
    const float travel = (pose.position - pieces[index].position).Length();
    const float turn = between(Turn(pieces[index].degrees), pose.orientation);
    EXPECT_TRUE(Near(PositionOf(actors[index]), pose.position, 0.05F * travel + 1));
    EXPECT_LT(between(actors[index].GetCurrentOrientation(), pose.orientation), 0.05F * turn + PI / 180);
  }
}

constexpr Piece GROUND{.position = {0, 50, 0}, .size = {3000, 100, 1000}, .mass = 0, .friction = 1};

TEST_IN_BOTH_WORLDS(StockBullet);

TEST_P(StockBullet, ASlidingBoxShovesAnother) {
  const Piece striker{
      .position = {0, -25, 0}, .size = {100, 50, 100}, .mass = 2, .friction = 0.2F, .velocity = {500, 0, 0}};
  const Piece target{.position = {200, -25, 0}, .size = {100, 50, 100}, .friction = 0.4F};
  ExpectSameAsStockBullet(*this, {GROUND, striker, target}, GRAVITY, 1.5F);
}

TEST_P(StockBullet, ABoxDragsThePlankBelowIt) {
  const Piece plank{.position = {0, -10, 0}, .size = {600, 20, 200}, .friction = 0.1F};
  const Piece box{
      .position = {-200, -40, 0}, .size = {100, 40, 100}, .mass = 3, .friction = 1, .velocity = {300, 0, 0}};
  Piece ice = GROUND;
  ice.friction = 0.2F;
  ExpectSameAsStockBullet(*this, {ice, plank, box}, GRAVITY, 1.5F);
}

TEST_P(StockBullet, ATallBoxTopplesAboutItsEdge) {
  const Piece tower{.position = Turn(25).Rotate({-20, -100, 0}), .size = {40, 200, 100}, .friction = 1, .degrees = 25};
  ExpectSameAsStockBullet(*this, {GROUND, tower}, GRAVITY, 0.5F);
}

TEST_P(StockBullet, ALadderSlidesDownASmoothWall) {
  const Piece wall{.position = {-50, -300, 0}, .size = {100, 600, 1000}, .mass = 0};
  const Vector3 centre(-Turn(-30).Rotate({-10, -150, 0}).x, -Turn(-30).Rotate({-10, 150, 0}).y, 0);
  const Piece ladder{.position = centre, .size = {20, 300, 100}, .friction = 0, .degrees = -30};
  ExpectSameAsStockBullet(*this, {GROUND, wall, ladder}, GRAVITY, 0.5F);
}

TEST_P(StockBullet, ABallSkidsAndRollsDownASteepRamp) {
  const Piece ramp{
      .position = Turn(40).Rotate({0, 50, 0}), .size = {3000, 100, 1000}, .mass = 0, .friction = 0.2F, .degrees = 40};
  const Piece ball{.position = Turn(40).Rotate({0, -50, 0}), .size = {100, 100, 100}, .type = DynamicsShape::SPHERE};
  ExpectSameAsStockBullet(*this, {ramp, ball}, GRAVITY, 1);
}

TEST_P(StockBullet, ABallSetsAFreeBarSpinning) {
  const Piece bar{.position = {}, .size = {40, 300, 100}, .mass = 2};
  const Piece ball{.position = {-100, 80, 0},
                   .size = {60, 60, 60},
                   .friction = 0,
                   .velocity = {300, 0, 0},
                   .type = DynamicsShape::SPHERE};
  ExpectSameAsStockBullet(*this, {bar, ball}, 0, 0.75F);
}

}  // namespace
}  // namespace DaliDynamics::Testing
