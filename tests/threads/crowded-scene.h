#pragma once

#include "../support/contract-checks.h"

namespace DaliDynamics::Testing {

inline DynamicsWorldConfig WithThreads(bool planar, int threads) {
  const DynamicsWorldConfig config = WorldConfig(planar);
  config.SetThreadCount(threads);
  return config;
}

/// A wall of bodies, large enough that every loop of a tick is shared, with a few of each kind that a loop sets apart.
struct CrowdedScene : TestScene {
  static constexpr int COLUMNS = 260;
  static constexpr int ROWS = 10;

  CrowdedScene(bool planar, int threads) : TestScene(WithThreads(planar, threads)) {
    Body(Floor()).SetElasticity(1);
    const DynamicsShape twins = DynamicsShape::NewCompound(
        {{DynamicsShape::NewSphere(5), {-5, 5, 0}}, {DynamicsShape::NewSphere(5), {5, 5, 0}}});
    for (int index = 0; index < COLUMNS * ROWS; ++index) {
      const int row = index / COLUMNS;
      const Vector3 position(static_cast<float>(20 * (index % COLUMNS) + row % 2 * 3 - 2600),
                             static_cast<float>(-10 - 20 * row), 0);
      const std::string name = std::to_string(index);
      const Actor& actor = actors.emplace_back(index % 3 == 0 ? Ball(name, position) : Box(name, position));
      Body(actor).SetElasticity(index % 11 == 0 ? 0.7F : 0);
      Body(actor).SetRollingResistance(index % 17 == 0 ? 0.1F : 0);
      Body(actor).SetLinearVelocity({static_cast<float>(index % 7 - 3) * 20, 0, 0});
      if (index % 97 == 0) {
        Body(actor).SetShape(twins);
      }
      if (index % 101 == 0) {
        actor.Add(Actor::New());
      }
      if (index % 211 == 1) {
        actor.AddHingeJoint(actors[index - 1], {-10, 0, 0});
      }
    }
    Body(actors[30]).SetSurfaceVelocity({100, 0, 0});
    Sensor(Box("sensor", {1000, -100, 0}, {100, 100, 100}, 0));
    Body(Ball("stone", {-1000, -400, 0}, 60, 30)).SetLinearVelocity({200, 3000, 0});
    Body(Ball("lost", {9.9e6F, -400, 0})).SetLinearVelocity({1e6F, 0, 0});
  }

  /// Something of everything happens in these ticks. After each, `watch` is called.
  void Play(const std::function<void()>& watch) const {
    for (int tick = 0; tick < 16; ++tick) {
      paddle.SetPosition(2640 - 6 * static_cast<float>(tick), -60);
      if (tick == 8) {
        actors[700].Unparent();
        actors[1500].SetScale(1.5F);
        Ball("late", {20, -215, 0});
      }
      Ticks(1);
      watch();
    }
  }

  std::vector<Actor> actors;
  Actor paddle = Kinematic(Box("paddle", {2640, -60, 0}, {20, 100, 100}));
};

}  // namespace DaliDynamics::Testing
