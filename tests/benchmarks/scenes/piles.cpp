#include "quality.h"
#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

constexpr int PILE_BODIES = 2000;
constexpr int BIG_PILE_BODIES = 18000;
constexpr int PILE_FRAMES = 600;

/// Drops balls and cubes in turn from a grid. A greater scale widens the pile and keeps its depth.
Scene DropIntoBin(const Setup& setup, int count, int columns, int ranks, float binWidth, double mostOverlapMillimetres,
                  float elasticity = 0) {
  constexpr float PITCH = 0.62F;
  constexpr float JITTER = 0.04F;
  const bool planar = ranks == 1;
  const int layers = count / (columns * ranks) + 1;
  const float halfDepth = planar ? 1 : binWidth / 2;
  const Vector3 low(-binWidth / 2, 0, -halfDepth);
  const Vector3 high(binWidth / 2, static_cast<float>(layers) * PITCH + 5, halfDepth);

  Scene scene;
  scene.world = {.planar = planar, .sleep = false, .deepPile = true};
  scene.AddRoom(low, high, elasticity);
  Random random(setup);
  const auto across = [&](int place, int places) {
    return (static_cast<float>(place) - static_cast<float>(places - 1) / 2) * PITCH + random.Between(-JITTER, JITTER);
  };
  for (int index = 0; index < count; ++index) {
    const int layer = index / (columns * ranks);
    const float x = across(index % columns, columns);
    const float z = planar ? 0 : across(index / columns % ranks, ranks);
    scene.bodies.push_back({.shape = index % 2 == 0 ? BodySpec::BALL : BodySpec::BOX,
                            .position = {x, 0.5F + static_cast<float>(layer) * PITCH, z},
                            .elasticity = elasticity});
  }
  scene.JudgeAsPile({low, high}, mostOverlapMillimetres);
  return scene;
}

/// `floors` multiplies the bin's floor.
Scene DropInSpace(int count, const Setup& setup, double floors) {
  const int side = std::max(2, Scaled(12, std::sqrt(setup.scale * floors)));
  return DropIntoBin(setup, Scaled(count, setup.scale), side, side, static_cast<float>(side) * 8 / 12, 3.5);
}

Scene DropInPlane(int count, const Setup& setup, double floors) {
  const int columns = Scaled(31, setup.scale * floors);
  return DropIntoBin(setup, Scaled(count, setup.scale), columns, 1, static_cast<float>(columns) * 20 / 31,
                     DEEP_OVERLAP_MILLIMETRES);
}

/// Above scale 1 there are more pyramids, not higher ones, which would ask more of a solver than speed.
Scene StackPyramids(const Setup& setup, int fullRows) {
  constexpr float SIDE = 0.5F;
  constexpr double MOST_MILLIMETRES_A_SECOND = 1;
  // Each row adds a contact that gives, and weight on those below.
  const double mostDriftMillimetres = 35 * std::pow(fullRows / 20.0, 2);
  const int rows = Scaled(fullRows, std::sqrt(std::min(setup.scale, 1.0)));
  const int pyramids = Scaled(1, setup.scale);
  const float pitch = static_cast<float>(rows + 4) * SIDE;

  Scene scene;
  scene.world.sleep = false;
  scene.AddWall({-pitch, -2, -2}, {pitch * static_cast<float>(pyramids), 0, 2});
  std::vector<BodyIndex> tops;
  for (int pyramid = 0; pyramid < pyramids; ++pyramid) {
    for (int row = 0; row < rows; ++row) {
      for (int box = 0; box < rows - row; ++box) {
        const float x = static_cast<float>(pyramid) * pitch + static_cast<float>(2 * box + row + 1 - rows) * SIDE / 2;
        scene.bodies.push_back({.position = {x, (static_cast<float>(row) + 0.5F) * SIDE, 0}});
      }
    }
    tops.push_back(scene.bodies.size() - 1);
  }
  scene.judge = [=](const Scene& self, const Engine& engine) -> std::vector<Figure> {
    float drift = 0;
    float speed = 0;
    for (const BodyIndex top : tops) {
      drift = std::max(drift, (engine.GetPoses()[top].position - self.bodies[top].position).Length());
      speed = std::max(speed, engine.GetSpeed(top));
    }
    return {{"top drift", drift * MILLIMETRES, "mm", mostDriftMillimetres},
            {"top speed", speed * MILLIMETRES, "mm/s", MOST_MILLIMETRES_A_SECOND}};
  };
  return scene;
}

}  // namespace

Benchmark Pile3d() {
  return FromScene({"pile3d", "2,000 spheres and cubes fall into a bin; no sleep", 3, EngineKind::BOX3D}, PILE_FRAMES,
                   [](const Setup& setup) { return DropInSpace(PILE_BODIES, setup, 1); });
}

Benchmark Pile2d() {
  return FromScene(BesideBox2d("pile2d", "2,000 circles and squares fall into a bin; no sleep", 1.5, 1.2), PILE_FRAMES,
                   [](const Setup& setup) { return DropInPlane(PILE_BODIES, setup, 1); });
}

Benchmark Small2d() {
  return FromScene(BesideBox2d("small2d", "150 bouncy circles and squares fall into a bin; no sleep", 1.5), PILE_FRAMES,
                   [](const Setup& setup) {
                     const int columns = Scaled(13, setup.scale);
                     return DropIntoBin(setup, Scaled(150, setup.scale), columns, 1,
                                        static_cast<float>(columns) * 8.6F / 13, SHALLOW_OVERLAP_MILLIMETRES, 0.6F);
                   });
}

Benchmark Big2d() {
  Benchmark big = FromScene(BesideBox2d("big2d", "pile2d with 18,000 bodies, in a bin ten times as wide", 1.3, 1.1),
                            PILE_FRAMES, [](const Setup& setup) { return DropInPlane(BIG_PILE_BODIES, setup, 10); });
  big.largestScale = 1;
  return big;
}

Benchmark Big3d() {
  Benchmark big = FromScene({"big3d", "pile3d with 18,000 bodies, on ten times the floor", 3, EngineKind::BOX3D},
                            PILE_FRAMES, [](const Setup& setup) { return DropInSpace(BIG_PILE_BODIES, setup, 10); });
  big.largestScale = 1;
  return big;
}

Benchmark Pyramid() {
  return FromScene({"pyramid", "210 squares stand in 20 rows; no sleep", 5.5}, PILE_FRAMES,
                   [](const Setup& setup) { return StackPyramids(setup, 20); });
}

Benchmark LargePyramid() {
  return FromScene(BesideBox2d("large-pyramid", "1,275 squares stand in 50 rows; no sleep", 1.5), PILE_FRAMES,
                   [](const Setup& setup) { return StackPyramids(setup, 50); });
}

}  // namespace Benchmarks
