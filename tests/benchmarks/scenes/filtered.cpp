#include <numbers>

#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

constexpr int FILTERED_FRAMES = 200;

/// The crowd is in four groups, and collides with the default group only. The outsiders have the default filter.
Scene DriftThroughEachOther(double scale, int outsiders) {
  const int crowd = Scaled(5000, scale);
  const auto half = static_cast<float>(5 * std::sqrt(scale));
  Scene scene;
  scene.world = {.sleep = false, .gravity = 0};
  scene.warmUpFrames = 10;
  Random random;
  for (int index = 0; index < crowd + outsiders; ++index) {
    const float direction = random.Between(0, 2 * std::numbers::pi_v<float>);
    BodySpec circle{.shape = BodySpec::BALL,
                    .position = {random.Between(-half, half), random.Between(-half, half), 0},
                    .velocity = Vector3(std::cos(direction), std::sin(direction), 0) * random.Between(0, 1)};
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
  return FromScene({"filtered", "5,000 overlapping circles drift, and their masks reject each other", 2.5},
                   FILTERED_FRAMES, [](double scale) {
                     Scene scene = DriftThroughEachOther(scale, 0);
                     scene.judge = [](const Scene& /*self*/, const Engine& engine) -> std::vector<Figure> {
                       return {{"wrong hits", static_cast<double>(engine.GetStarts()), "", 0}};
                     };
                     return scene;
                   });
}

Benchmark FilteredMixed() {
  return FromScene({"filtered-mixed", "the filtered circles, and 10 more that collide with everything"},
                   FILTERED_FRAMES, [](double scale) { return DriftThroughEachOther(scale, Scaled(10, scale)); });
}

}  // namespace Benchmarks
