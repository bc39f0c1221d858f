#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

constexpr int SHAPED_PILE_FRAMES = 600;

/// Adds one thing, within a cell of the grid.
using AddThing = void(Scene&, Random&, const Vector3& centre);

/// A greater scale widens the pile and keeps its depth.
Scene DropThings(const Setup& setup, int fullColumns, int rows, float pitch, AddThing& add) {
  constexpr float JITTER = 0.04F;
  const int columns = Scaled(fullColumns, setup.scale);
  const Bounds bin{{0, 0, -1}, {static_cast<float>(columns) * pitch, static_cast<float>(rows + 2) * pitch, 1}};
  Scene scene;
  scene.world = {.sleep = false, .deepPile = true, .beyondBasics = true};
  scene.AddRoom(bin.low, bin.high);
  Random random(setup);
  for (int index = 0; index < columns * rows; ++index) {
    add(scene, random, CellCentre(index, columns, pitch) + random.Direction() * JITTER);
  }
  scene.JudgeAsPile(bin, DEEP_OVERLAP_MILLIMETRES);
  return scene;
}

/// Its corners lie unevenly on a circle, which keeps it convex.
void AddPolygon(Scene& scene, Random& random, const Vector3& centre) {
  const std::size_t corners = 3 + random.Below(6);
  const float radius = random.Between(0.2F, 0.35F);
  BodySpec polygon{.shape = BodySpec::POLYGON,
                   .size = Vector3::ONE * (2 * radius),
                   .position = centre,
                   .orientation = random.Turn()};
  for (std::size_t corner = 0; corner < corners; ++corner) {
    const float turns = (static_cast<float>(corner) + random.Between(-0.2F, 0.2F)) / static_cast<float>(corners);
    const float angle = 2 * std::numbers::pi_v<float> * turns;
    polygon.corners.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
  }
  scene.bodies.push_back(polygon);
}

/// A bar with a ball or a crosspiece at one end or at both: a pin, a hammer, a dumbbell and so on.
void AddCompound(Scene& scene, Random& random, const Vector3& centre) {
  constexpr float END_LENGTH = 0.2F;
  constexpr float LONGEST_CROSSPIECE = 0.4F;
  const float length = random.Between(0.2F, 0.4F);
  BodySpec compound{.shape = BodySpec::COMPOUND,
                    .size = {length + 2 * END_LENGTH, LONGEST_CROSSPIECE, END_LENGTH},
                    .position = centre,
                    .orientation = random.Turn(),
                    .parts = {{BodySpec::BOX, {length, random.Between(0.1F, 0.16F), END_LENGTH}}}};
  const std::size_t ends = 1 + random.Below(2);
  for (std::size_t end = 0; end < ends; ++end) {
    const bool ball = random.Below(2) == 0;
    compound.parts.push_back({ball ? BodySpec::BALL : BodySpec::BOX,
                              {END_LENGTH, ball ? END_LENGTH : random.Between(0.25F, LONGEST_CROSSPIECE), END_LENGTH},
                              {(length + END_LENGTH) * (end == 0 ? 0.5F : -0.5F), 0, 0}});
  }
  scene.bodies.push_back(compound);
}

/// Five pills in a slanting row, hinged at the centres of their caps.
void AddShortChain(Scene& scene, Random& random, const Vector3& centre) {
  constexpr int LINKS = 5;
  const float span = random.Between(0.22F, 0.3F);
  const float thickness = random.Between(0.12F, 0.18F);
  const Quaternion slant = random.Turn();
  const Vector3 stride = slant.Rotate({span, 0, 0});
  for (int link = 0; link < LINKS; ++link) {
    const Vector3 position = centre + stride * (static_cast<float>(link) - (LINKS - 1) / 2.0F);
    if (link > 0) {
      scene.hinges.push_back({scene.bodies.size() - 1, scene.bodies.size(), position - stride / 2});
    }
    scene.bodies.push_back({.shape = BodySpec::PILL,
                            .size = {span + thickness, thickness, 1},
                            .position = position,
                            .orientation = slant});
  }
}

}  // namespace

Benchmark Polygons() {
  return FromScene(BesideBox2d("polygons", "1,000 polygons of 3 to 8 corners fall into a bin; no sleep", 1.1),
                   SHAPED_PILE_FRAMES, [](const Setup& setup) { return DropThings(setup, 25, 40, 0.8F, AddPolygon); });
}

Benchmark Compounds() {
  return FromScene(BesideBox2d("compounds", "600 compounds of 2 or 3 boxes and circles fall into a bin; no sleep", 1.1),
                   SHAPED_PILE_FRAMES, [](const Setup& setup) { return DropThings(setup, 20, 30, 1, AddCompound); });
}

Benchmark Chains() {
  return FromScene(BesideBox2d("chains", "200 hinged chains of 5 pills fall into a bin; no sleep", 1.1),
                   SHAPED_PILE_FRAMES,
                   [](const Setup& setup) { return DropThings(setup, 10, 20, 1.8F, AddShortChain); });
}

}  // namespace Benchmarks
