#pragma once

#include <algorithm>
#include <functional>
#include <numbers>
#include <ostream>

#include "contract-checks.h"

namespace DaliDynamics::Testing {

inline constexpr float PI = std::numbers::pi_v<float>;
inline constexpr float PX_PER_METRE = 100;
inline constexpr float HALF_PIXEL = 0.5F;  // the largest gap or overlap that M3 allows

inline Vector3 PositionOf(const Actor& actor) { return actor.GetCurrentWorldPosition(); }
inline Vector3 VelocityOf(const Actor& actor) { return Body(actor).GetCurrentLinearVelocity(); }
inline Vector3 SpinOf(const Actor& actor) { return Body(actor).GetCurrentAngularVelocity(); }
inline float AngleOf(const Actor& actor) { return actor.GetCurrentOrientation().GetAngleZ().radian; }
inline Quaternion Turn(float degrees) { return {Degree(degrees), Vector3::ZAXIS}; }

/// I / (m r²) of a ball, which is a disc in a planar world.
inline float BallInertiaFactor(bool planar) { return planar ? 0.5F : 0.4F; }

// Each of these returns its actor, so that they nest.
inline Actor Moving(Actor actor, const Vector3& velocity) {
  Body(actor).SetLinearVelocity(velocity);
  return actor;
}
inline Actor Elastic(Actor actor, float elasticity = 1) {
  Body(actor).SetElasticity(elasticity);
  return actor;
}
inline Actor WithFriction(Actor actor, float friction) {
  Body(actor).SetFriction(friction);
  return actor;
}
inline Actor Turned(Actor actor, float degrees) {
  actor.SetOrientation(Turn(degrees));
  return actor;
}

/// A body of a fixed shape, whatever its actor's size.
inline Actor AddShape(const TestScene& scene, const DynamicsShape& shape, const Vector3& position, float mass = 1) {
  Actor actor = scene.Box("shape", position, Vector3::ONE, 0);
  Body(actor).SetShape(shape);
  Body(actor).SetMass(mass);
  return actor;
}

/// A static, level square of triangles at y = 0, in strips that run along z.
inline Actor AddMeshFloor(const TestScene& scene, float side, std::uint32_t strips) {
  std::vector<Vector3> vertices;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t edge = 0; edge <= strips; ++edge) {
    const float x = side * (static_cast<float>(edge) / static_cast<float>(strips) - 0.5F);
    vertices.insert(vertices.end(), {{x, 0, -side / 2}, {x, 0, side / 2}});
  }
  for (std::uint32_t first = 0; first < 2 * strips; first += 2) {
    indices.insert(indices.end(), {first, first + 2, first + 1, first + 1, first + 2, first + 3});
  }
  return AddShape(scene, DynamicsShape::NewMesh(Mesh::New(vertices, indices)), {}, 0);
}

/// The mean time between the rises of a reading through 0, over that many seconds; 0 if it rose less than twice.
inline float MeasurePeriod(const TestScene& scene, float seconds, const std::function<float()>& read) {
  std::vector<float> rises;
  float before = read();
  for (long tick = 0; tick < std::lround(seconds / TICK); ++tick) {
    scene.Ticks(1);
    const float after = read();
    if (before < 0 && after >= 0) {
      rises.push_back((static_cast<float>(tick) + before / (before - after)) * TICK);
    }
    before = after;
  }
  return rises.size() < 2 ? 0 : (rises.back() - rises.front()) / static_cast<float>(rises.size() - 1);
}

/// Names the two runs of a suite that derives from BothWorlds.
inline std::string WorldName(const ::testing::TestParamInfo<bool>& test) { return test.param ? "planar" : "spatial"; }

/// A kind of world, and the way in which it is stepped.
struct Timing {
  bool planar;
  int frameRate;
  int tickRate;
  int subSteps;
};

inline std::ostream& operator<<(std::ostream& stream, const Timing& timing) {
  return stream << (timing.planar ? "planar" : "spatial") << "_frames" << timing.frameRate << "_ticks"
                << timing.tickRate << "_steps" << timing.subSteps;
}

inline std::vector<Timing> Timings() {
  std::vector<Timing> timings;
  for (const bool planar : {false, true}) {
    timings.insert(timings.end(),
                   {{planar, 60, 60, 1}, {planar, 144, 60, 1}, {planar, 30, 60, 4}, {planar, 60, 120, 2}});
  }
  return timings;
}

/// A scene that is fed frames at its own rate. Multiples of 1/6 s are whole frames and whole ticks at every timing.
struct TimedScene : TestScene {
  explicit TimedScene(const Timing& chosen) : TestScene(Config(chosen)), timing(chosen) {}

  static DynamicsWorldConfig Config(const Timing& chosen) {
    DynamicsWorldConfig config = WorldConfig(chosen.planar);
    config.SetTickRate(static_cast<float>(chosen.tickRate));
    config.SetSimulationSubSteps(chosen.subSteps);
    return config;
  }

  /// Before each frame, `prepare` gets the time at which that frame will end.
  void Play(float seconds, const std::function<void(float)>& prepare = {}) const {
    const auto rate = static_cast<float>(timing.frameRate);
    for (long frame = 1; frame <= std::lround(seconds * rate); ++frame) {
      if (prepare) {
        prepare(static_cast<float>(frame) / rate);
      }
      stage.Update(1 / rate);
    }
  }

  /// Moves a kinematic actor by hand, frame by frame.
  void Drive(const Actor& actor, const Vector3& velocity, float seconds) const {
    const Vector3 start = actor.GetCurrentPosition();
    Play(seconds, [&](float time) { actor.SetPosition(start + velocity * time); });
  }

  /// How late a body may follow an actor that is moved by hand: one tick, unless every frame ends on a tick.
  float Lag() const { return timing.tickRate % timing.frameRate == 0 ? 0 : 1.0F / static_cast<float>(timing.tickRate); }

  Timing timing;
};

/// Runs each of its tests at each of Timings(). Use it through TEST_AT_EVERY_TIMING.
struct EveryTiming : ::testing::TestWithParam<Timing>, TimedScene {
  EveryTiming() : TimedScene(GetParam()) {}
};

#define TEST_AT_EVERY_TIMING(Suite)                                                          \
  struct Suite : ::DaliDynamics::Testing::EveryTiming {};                                    \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::ValuesIn(::DaliDynamics::Testing::Timings()), \
                           ::testing::PrintToStringParamName())

/// Names the values of a sweep in any failure: SWEEP("size " << size).
#define SWEEP(values) SCOPED_TRACE(::testing::Message() << values)  // NOLINT(bugprone-macro-parentheses)

}  // namespace DaliDynamics::Testing
