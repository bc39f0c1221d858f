#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

constexpr int FILTERED_FRAMES = 200;

/// The crowd is in four groups, and collides with the default group only. The outsiders have the default filter.
Scene DriftThroughEachOther(const Setup& setup, int outsiders) {
  const int crowd = Scaled(5000, setup.scale);
  const auto half = static_cast<float>(5 * std::sqrt(setup.scale));
  Scene scene;
  scene.world = {.sleep = false, .gravity = 0};
  scene.warmUpFrames = 10;
  Random random(setup);
  for (int index = 0; index < crowd + outsiders; ++index) {
    const Vector3 direction = random.Direction();
    BodySpec circle{.shape = BodySpec::BALL,
                    .position = {random.Between(-half, half), random.Between(-half, half), 0},
                    .velocity = direction * random.Between(0, 1)};
    if (index < crowd) {
      circle.group = static_cast<std::uint16_t>(2 << (index % 4));
      circle.mask = 1;
    }
    scene.bodies.push_back(circle);
  }
  return scene;
}

}  // namespace

Benchmark Filtered() {
  return FromScene(BesideBox2d("filtered", "5,000 overlapping circles drift, and their masks reject each other", 4),
                   FILTERED_FRAMES, [](const Setup& setup) {
                     Scene scene = DriftThroughEachOther(setup, 0);
                     scene.judge = [](const Scene& /*self*/, const Engine& engine) -> std::vector<Figure> {
                       return {{"wrong hits", static_cast<double>(engine.GetStarts()), "", 0}};
                     };
                     return scene;
                   });
}

Benchmark FilteredMixed() {
  return FromScene(BesideBox2d("filtered-mixed", "the filtered circles, and 10 more that collide with everything"),
                   FILTERED_FRAMES,
                   [](const Setup& setup) { return DriftThroughEachOther(setup, Scaled(10, setup.scale)); });
}

}  // namespace Benchmarks
