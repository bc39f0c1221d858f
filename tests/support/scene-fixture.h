#pragma once

#include <dali-dynamics/dali-dynamics.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "tested-tuning.h"

namespace DaliDynamics::Testing {

inline constexpr float TICK = 1.0F / 60;
inline constexpr float GRAVITY = 1000;  // px/s², at the default unit

inline DynamicsWorldConfig WorldConfig(bool planar) {
  DynamicsWorldConfig config = DynamicsWorldConfig::New();
  config.SetTuning(GetTestedTuning());
  config.SetPlanar(planar);
  return config;
}

/// A line of TestScene::log.
inline std::string Describe(const DynamicsCollision& collision) {
  return (collision.IsEnded() ? "end " : "start ") + collision.GetActorA().GetName() + " " +
         collision.GetActorB().GetName();
}

/// A stage with a world and a log of its collision events. Its bodies do not bounce until a test says so.
struct TestScene {
  explicit TestScene(bool planar = false) : TestScene(WorldConfig(planar)) {}
  explicit TestScene(const DynamicsWorldConfig& config) : world(stage.InitializeDynamics(config)) {
    world.SignalCollision().Connect(&tracker, [this](const DynamicsWorld&, const DynamicsCollision& collision) {
      events.push_back(collision);
      log.push_back(Describe(collision));
    });
  }

  Actor Add(const std::string& name, const Vector3& position, const Vector3& size, DynamicsShape::ShapeType type,
            float mass) const {
    Actor actor = Actor::New();
    actor.SetName(name);
    actor.SetPosition(position);
    actor.SetSize(size);
    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    config.SetShape(type);
    config.SetMass(mass);
    config.SetElasticity(0);
    actor.EnableDynamics(config);
    stage.Add(actor);
    return actor;
  }
  Actor Ball(const std::string& name, const Vector3& position, float diameter = 20, float mass = 1) const {
    return Add(name, position, Vector3::ONE * diameter, DynamicsShape::SPHERE, mass);
  }
  Actor Box(const std::string& name, const Vector3& position, const Vector3& size = {20, 20, 20},
            float mass = 1) const {
    return Add(name, position, size, DynamicsShape::CUBE, mass);
  }
  /// A wide static slab whose top is at that height.
  Actor Floor(float top = 0) const { return Box("floor", {0, top + 50, 0}, {10000, 100, 10000}, 0); }

  void Ticks(int count) const {
    for (int tick = 0; tick < count; ++tick) {
      stage.Update(TICK);
    }
  }
  void Run(float seconds) const { Ticks(static_cast<int>(std::lround(seconds / TICK))); }
  /// Whether the stage went idle in that time.
  bool Settle(float seconds = 10) const {
    for (long tick = std::lround(seconds / TICK); tick > 0; --tick) {
      if (!stage.Update(TICK)) {
        return true;
      }
    }
    return false;
  }

  Stage stage = Stage::New();
  DynamicsWorld world;
  mutable std::vector<DynamicsCollision> events;  // the slot fills these in a const scene too
  mutable std::vector<std::string> log;           // "start a b", "end a b"
  ConnectionTracker tracker;
};

using Log = std::vector<std::string>;

/// The message of the DaliException that a call throws, or "" if it throws none.
template <typename Call>
std::string RefusalOf(Call call) {
  try {
    call();
  } catch (const DaliException& refusal) {
    return refusal.what();
  }
  return "";
}

#define EXPECT_REFUSED(call, words) EXPECT_PRED_FORMAT2(::testing::IsSubstring, words, RefusalOf([&] { call; }))

/// Runs each of its tests in a 3D world and in a planar one. Use it through TEST_IN_BOTH_WORLDS.
struct BothWorlds : ::testing::TestWithParam<bool>, TestScene {
  BothWorlds() : TestScene(GetParam()) {}
  using TestScene::Run;  // GoogleTest has a private one
  static bool Planar() { return GetParam(); }
};

#define TEST_IN_BOTH_WORLDS(Suite)                       \
  struct Suite : ::DaliDynamics::Testing::BothWorlds {}; \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::Bool(),   \
                           [](const auto& test) { return test.param ? "planar" : "spatial"; })

}  // namespace DaliDynamics::Testing
