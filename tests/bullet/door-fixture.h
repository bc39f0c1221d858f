#pragma once

#include <dali-dynamics/bullet.h>

#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {

struct WorldKind {
  bool planar;
  DynamicsWorldConfig::Tuning tuning;
};

inline std::ostream& operator<<(std::ostream& stream, const WorldKind& kind) {
  return stream << (kind.planar ? "planar" : "spatial")
                << (kind.tuning == DynamicsWorldConfig::STOCK ? "_stock" : "_tuned");
}

inline DynamicsWorldConfig ConfigOf(const WorldKind& kind) {
  DynamicsWorldConfig config = WorldConfig(kind.planar);
  config.SetTuning(kind.tuning);
  return config;
}

/// Runs each of its tests in 3D and in a plane, tuned and stock. Use it through TEST_IN_EVERY_WORLD.
struct EveryWorld : ::testing::TestWithParam<WorldKind>, TestScene {
  EveryWorld() : TestScene(ConfigOf(GetParam())) {}
  using TestScene::Run;  // GoogleTest has a private one
  static bool Planar() { return GetParam().planar; }
  static bool Stock() { return GetParam().tuning == DynamicsWorldConfig::STOCK; }
  btDiscreteDynamicsWorld& Door() const { return Bullet::GetWorld(world); }
};

#define TEST_IN_EVERY_WORLD(Suite)                                                                                  \
  struct Suite : ::DaliDynamics::Testing::EveryWorld {};                                                            \
  INSTANTIATE_TEST_SUITE_P(                                                                                         \
      , Suite,                                                                                                      \
      ::testing::Values(WorldKind{false, DynamicsWorldConfig::TUNED}, WorldKind{true, DynamicsWorldConfig::TUNED},  \
                        WorldKind{false, DynamicsWorldConfig::STOCK}, WorldKind{true, DynamicsWorldConfig::STOCK}), \
      ::testing::PrintToStringParamName())

inline btRigidBody& RigidOf(const Actor& actor) { return Bullet::GetBody(Body(actor)); }
inline Vector3 ToVector(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

/// A box of the program's own, which is in the world for as long as it lives.
struct OwnBox {
  OwnBox(btDiscreteDynamicsWorld& into, const btVector3& centre, const btVector3& half, float mass)
      : world(into),
        shape(half),
        state(btTransform(btMatrix3x3::getIdentity(), centre)),
        body(mass, &state, &shape, Weigh(shape, mass)) {
    world.addRigidBody(&body);
  }
  OwnBox(const OwnBox&) = delete;
  OwnBox& operator=(const OwnBox&) = delete;
  ~OwnBox() { world.removeRigidBody(&body); }

  static btVector3 Weigh(const btCollisionShape& solid, float mass) {
    btVector3 inertia(0, 0, 0);
    solid.calculateLocalInertia(mass, inertia);
    return inertia;
  }

  btDiscreteDynamicsWorld& world;
  btBoxShape shape;
  btDefaultMotionState state;
  btRigidBody body;
};

/// Calls a function in every step, for as long as it lives.
struct Action : btActionInterface {
  Action(btDiscreteDynamicsWorld& into, std::function<void()> function) : world(into), act(std::move(function)) {
    world.addAction(this);
  }
  Action(const Action&) = delete;
  Action& operator=(const Action&) = delete;
  ~Action() override { world.removeAction(this); }

  void updateAction(btCollisionWorld* /*world*/, btScalar /*step*/) override { act(); }
  void debugDraw(btIDebugDraw* /*drawer*/) override {}

  btDiscreteDynamicsWorld& world;
  std::function<void()> act;
};

/// Whether that throws a DaliException whose message has those words.
inline ::testing::AssertionResult Refuses(const std::function<void()>& call, const std::string& words) {
  try {
    call();
  } catch (const DaliException& refusal) {
    return std::string(refusal.what()).find(words) != std::string::npos
               ? ::testing::AssertionSuccess()
               : ::testing::AssertionFailure() << "it says: " << refusal.what();
  }
  return ::testing::AssertionFailure() << "it was not refused";
}

}  // namespace DaliDynamics::Testing
