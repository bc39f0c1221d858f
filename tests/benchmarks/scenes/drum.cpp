#include "quality.h"
#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

constexpr float DRUM_SPIN = 0.5F;  // rad/s
constexpr int DRUM_FRAMES = 600;

/// A square of four walls about the origin.
BodySpec SquareDrum(float inner) {
  constexpr float WALL = 1;
  const float outer = inner + 2 * WALL;
  BodySpec drum{.shape = BodySpec::COMPOUND, .size = {outer, outer, WALL}, .mass = 0, .kinematic = true};
  for (const float offset : {-(inner + WALL) / 2, (inner + WALL) / 2}) {
    drum.parts.push_back({BodySpec::BOX, {outer, WALL, WALL}, {0, offset, 0}});
    drum.parts.push_back({BodySpec::BOX, {WALL, inner, WALL}, {offset, 0, 0}});
  }
  return drum;
}

/// A greater scale gives a larger drum, as full, whose rim is as fast.
Scene TumbleBoxes(const Setup& setup) {
  constexpr float PITCH = 0.3F;
  constexpr BodyIndex DRUM = 0;
  const int boxes = Scaled(1000, setup.scale);
  const int columns = Scaled(36, std::sqrt(setup.scale));
  const float half = static_cast<float>(columns) * PITCH / 2;
  const float spin = DRUM_SPIN / static_cast<float>(std::sqrt(std::max(1.0, setup.scale)));
  Scene scene;
  scene.world = {.sleep = false, .beyondBasics = true};
  scene.bodies.push_back(SquareDrum(2 * half));
  Random random(setup);
  for (int index = 0; index < boxes; ++index) {
    scene.bodies.push_back({.size = {random.Between(0.15F, 0.25F), random.Between(0.15F, 0.25F), 1},
                            .position = CellCentre(index, columns, PITCH) - Vector3(half, half, 0)});
  }
  const auto turnAfter = [spin](int frames) {
    return Quaternion(DaliDynamics::Radian(spin * FRAME_SECONDS * static_cast<float>(frames)), Vector3::ZAXIS);
  };
  scene.runFrame = [=](Engine& engine, int frame) {
    engine.Turn(DRUM, turnAfter(frame + 1));
    engine.Step();
  };
  scene.judge = [=](const Scene& self, const Engine& engine) -> std::vector<Figure> {
    const Pose& drum = engine.GetPoses()[DRUM];
    std::vector<Pose> inDrum = engine.GetPoses();
    for (Pose& pose : inDrum) {
      pose.position = drum.ToLocal(pose.position);
    }
    return {
        {"overlap", MeanOverlap(self.bodies, engine.GetPoses(), true) * MILLIMETRES, "mm", DEEP_OVERLAP_MILLIMETRES},
        {"escapes", CountEscapes(self.bodies, inDrum, {-half, -half, -1}, {half, half, 1}), "", 0},
        {"drum lag", (turnAfter(DRUM_FRAMES) * drum.orientation.Inverse()).ToRotationVector().Length(), "rad", 0.001}};
  };
  return scene;
}

}  // namespace

Benchmark Drum() {
  return FromScene(BesideBox2d("drum", "1,000 small boxes tumble in a turning kinematic drum; no sleep", 1.3),
                   DRUM_FRAMES, TumbleBoxes);
}

}  // namespace Benchmarks
