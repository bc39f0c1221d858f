#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

/// The balls fall side by side and never touch, so every start is a sensor's, and the engines must count alike.
/// A greater scale widens the field.
Scene RainThroughSensors(const Setup& setup) {
  constexpr int ROWS = 25;
  constexpr float PITCH = 0.4F;
  const int columns = Scaled(40, setup.scale);
  Scene scene;
  scene.world = {.beyondBasics = true, .sensors = true};
  Random random(setup);
  for (int index = 0; index < columns * ROWS; ++index) {
    const Vector3 cell = CellCentre(index, columns, PITCH);
    scene.bodies.push_back({.shape = random.Below(2) == 0 ? BodySpec::BALL : BodySpec::BOX,
                            .size = Vector3::ONE * random.Between(0.2F, 0.3F),
                            .position = cell + random.Direction() * 0.04F,
                            .mass = 0,
                            .sensor = true});
    scene.bodies.push_back({.shape = BodySpec::BALL,
                            .size = Vector3::ONE * random.Between(0.15F, 0.25F),
                            .position = cell + Vector3(0, ROWS * PITCH, 0) + random.Direction() * 0.06F});
  }
  scene.judge = [](const Scene& /*self*/, const Engine& engine) -> std::vector<Figure> {
    return {{.name = "entries", .value = static_cast<double>(engine.GetStarts()), .tolerance = 0.02}};
  };
  return scene;
}

}  // namespace

Benchmark Sensors() {
  // In two seconds the last balls reach the bottom of the field.
  Benchmark sensors =
      FromScene(BesideBox2d("sensors", "1,000 balls fall through 1,000 static sensors", 1.5), 120, RainThroughSensors);
  sensors.rounds = 4;
  return sensors;
}

}  // namespace Benchmarks
