#pragma once

#include <numbers>
#include <random>

#include "../benchmark.h"
#include "../engines/engine.h"

namespace Benchmarks {

inline constexpr float DEFAULT_ELASTICITY = 0.85F;

/// The mean overlap that we allow ourselves in a planar pile of a few layers, and in one of dozens.
inline constexpr double SHALLOW_OVERLAP_MILLIMETRES = 3.5;
inline constexpr double DEEP_OVERLAP_MILLIMETRES = 16;

/// A job for rigid bodies, in terms that every engine understands.
struct Scene {
  WorldSpec world;
  std::vector<BodySpec> bodies;
  std::vector<HingeSpec> hinges;
  /// How many bodies the frames will add.
  std::size_t laterBodies = 0;
  /// How many bodies must have fallen asleep before the clock starts.
  std::size_t sleepers = 0;
  /// Untimed frames that come before that. One at least, since an engine may put off making its bodies until then.
  int warmUpFrames = 1;
  /// Whether to report the heap that is used for each sleeper.
  bool weighSleepers = false;
  /// The timed work of one frame.
  std::function<void(Engine&, int frame)> runFrame = [](Engine& engine, int /*frame*/) { engine.Step(); };
  /// The scene's own figures. Every scene also reports its events and how many bodies are awake.
  std::function<std::vector<Figure>(const Scene&, const Engine&)> judge;

  /// Adds a static box between two corners.
  BodyIndex AddWall(const Vector3& low, const Vector3& high, float elasticity = 0);
  /// Closes a space with walls, a floor and a ceiling. Returns the ceiling.
  BodyIndex AddRoom(const Vector3& low, const Vector3& high, float elasticity = 0);
  /// Closes a planar space with our boundary, and for other engines with walls like its own.
  void AddBoundary(const Bounds& inside);
  /// Judges it by its overlap, by what has left that space, and by the gaps in any hinges.
  void JudgeAsPile(const Bounds& inside, double mostOverlapMillimetres);
};

/// A benchmark that builds the scene anew for each engine.
Benchmark FromScene(Heading heading, int frames, const std::function<Scene(const Setup&)>& describe);

/// The heading of a planar scene, whose peer is Box2D.
inline Heading BesideBox2d(std::string name, std::string description, std::optional<double> target = {},
                           std::optional<double> twoThreadTarget = {}) {
  return {std::move(name), std::move(description), target, EngineKind::BOX2D, twoThreadTarget};
}

/// A count at a scale; at least 1.
int Scaled(int count, double scale);

/// The centre of a cell in a grid that is filled row by row, up and to the right from the origin.
Vector3 CellCentre(int index, int columns, float pitch);

/// The same numbers with every standard library, which its distributions do not promise.
class Random {
 public:
  explicit Random(const Setup& setup) : mGenerator(std::mt19937::default_seed + setup.seed) {}

  float Between(float low, float high) { return low + (high - low) * static_cast<float>(Below(STEPS)) / STEPS; }
  /// A direction in the plane.
  Vector3 Direction() {
    const float angle = Between(0, 2 * std::numbers::pi_v<float>);
    return {std::cos(angle), std::sin(angle), 0};
  }
  /// An orientation in the plane.
  Quaternion Turn() {
    const Vector3 direction = Direction();
    return Pose::Planar(0, 0, direction.x, direction.y).orientation;
  }
  std::size_t Below(std::size_t end) { return mGenerator() % end; }

 private:
  static constexpr int STEPS = 1 << 20;
  std::mt19937 mGenerator;
};

}  // namespace Benchmarks
