#include "quality.h"
#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

/// Each knot is hinged to its neighbours, halfway between them. The net hangs from every fifth knot of its top row,
/// and starts with a sway. A greater scale makes it both wider and longer.
Scene HangNet(const Setup& setup) {
  constexpr float PITCH = 0.4F;
  constexpr int KNOTS_TO_A_NAIL = 5;
  const int side = std::max(2, Scaled(31, std::sqrt(setup.scale)));
  Scene scene;
  scene.world.sleep = false;
  Random random(setup);
  const float sway = random.Between(1, 2);
  for (int index = 0; index < side * side; ++index) {
    const int row = index / side;
    const int column = index % side;
    const Vector3 place(static_cast<float>(column) * PITCH, static_cast<float>(-row) * PITCH, 0);
    scene.bodies.push_back({.shape = BodySpec::BALL,
                            .size = Vector3::ONE * random.Between(0.2F, 0.3F),
                            .position = place,
                            .velocity = {sway * static_cast<float>(row) / static_cast<float>(side), 0, 0},
                            .mass = row == 0 && column % KNOTS_TO_A_NAIL == 0 ? 0.0F : 1.0F});
    const BodyIndex knot = index;
    if (column > 0) {
      scene.hinges.push_back({knot - 1, knot, place - Vector3(PITCH / 2, 0, 0)});
    }
    if (row > 0) {
      scene.hinges.push_back({knot - side, knot, place + Vector3(0, PITCH / 2, 0)});
    }
  }
  scene.judge = [](const Scene& self, const Engine& engine) -> std::vector<Figure> {
    float lowest = 0;
    for (const Pose& pose : engine.GetPoses()) {
      lowest = std::min(lowest, pose.position.y);
    }
    return {{"hinge gap", MeanHingeGap(self.bodies, engine.GetPoses(), self.hinges) * MILLIMETRES, "mm"},
            {"sag", (self.bodies.back().position.y - lowest) * MILLIMETRES, "mm"}};
  };
  return scene;
}

}  // namespace

Benchmark Net() {
  return FromScene(BesideBox2d("net", "a net of 31 by 31 knots and 1,860 hinges hangs and sways; no sleep", 1.1), 600,
                   HangNet);
}

}  // namespace Benchmarks
