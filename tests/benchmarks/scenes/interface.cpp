#include <numeric>

#include "quality.h"
#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

constexpr int INTERFACE_FRAMES = 600;
constexpr int CARD_COLUMNS = 20;
constexpr int CARD_ROWS = 15;
constexpr float COLUMN_WIDTH = 0.96F;
constexpr float ROW_HEIGHT = 0.72F;
constexpr float ROOM_HEIGHT = 14.4F;
constexpr float CARD_DEPTH = 1;  // only Bullet has a use for it

/// Circles and rounded rectangles in turn, from 30 to 80 px.
void AddCards(Scene& scene, const Setup& setup, int columns) {
  Random random(setup);
  for (int index = 0; index < columns * CARD_ROWS; ++index) {
    const int column = index % columns;
    const int row = index / columns;
    const float height = random.Between(0.3F, 0.6F);
    BodySpec card{.shape = BodySpec::BALL,
                  .size = {height, height, height},
                  .position = {(static_cast<float>(column) + 0.5F) * COLUMN_WIDTH + random.Between(-0.05F, 0.05F),
                               (static_cast<float>(row) + 0.5F) * ROW_HEIGHT, 0},
                  .elasticity = DEFAULT_ELASTICITY};
    if ((column + row) % 2 == 0) {
      card.shape = BodySpec::ROUNDED_RECTANGLE;
      card.size = {random.Between(0.4F, 0.8F), height, CARD_DEPTH};
      card.cornerRadius = 0.08F;
    }
    scene.bodies.push_back(card);
  }
}

/// Ten links that hang from the ceiling, already swinging.
void AddChain(Scene& scene, BodyIndex ceiling, float x, float spin) {
  constexpr int LINKS = 10;
  constexpr float LINK_LENGTH = 0.3F;
  BodyIndex above = ceiling;
  for (int link = 0; link < LINKS; ++link) {
    const float top = static_cast<float>(link) * LINK_LENGTH;
    const float centre = top + LINK_LENGTH / 2;
    scene.hinges.push_back({above, scene.bodies.size(), {x, ROOM_HEIGHT - top, 0}});
    above = scene.bodies.size();
    scene.bodies.push_back({.shape = BodySpec::ROUNDED_RECTANGLE,
                            .size = {0.16F, LINK_LENGTH, CARD_DEPTH},
                            .position = {x, ROOM_HEIGHT - centre, 0},
                            .velocity = {spin * centre, 0, 0},
                            .cornerRadius = 0.06F,
                            .elasticity = DEFAULT_ELASTICITY});
  }
}

/// The finger sweeps the room from side to side, down through the heap and up among the chains.
Scene StirCards(const Setup& setup, int chains) {
  const int columns = std::max(3, Scaled(CARD_COLUMNS, setup.scale));
  const Vector3 low(0, 0, -1);
  const Vector3 high(static_cast<float>(columns) * COLUMN_WIDTH, ROOM_HEIGHT, 1);
  Scene scene;
  AddCards(scene, setup, columns);
  const BodyIndex ceiling = scene.AddRoom(low, high, DEFAULT_ELASTICITY);
  Random random(setup);
  for (int chain = 0; chain < chains; ++chain) {
    const float x = high.x * (static_cast<float>(chain) + 0.5F) / static_cast<float>(chains);
    AddChain(scene, ceiling, x, random.Between(-0.5F, 0.5F));
  }

  const BodyIndex dragged = CARD_ROWS / 2 * columns + columns / 2;
  const Vector3 start = scene.bodies[dragged].position;
  const float sweep = static_cast<float>(std::min(columns, CARD_COLUMNS) - 2) * COLUMN_WIDTH * 0.4F;
  const auto finger = [=](int frame) {
    const float seconds = static_cast<float>(frame) * FRAME_SECONDS;
    const float rise = std::sin(seconds * 1.3F);
    return start + Vector3(sweep * std::sin(seconds * 0.9F), rise * (rise > 0 ? 7 : 4.5F), 0);
  };
  const auto lags = std::make_shared<std::vector<float>>();
  lags->reserve(INTERFACE_FRAMES);
  scene.runFrame = [=](Engine& engine, int frame) {
    frame == 0 ? engine.Grab(dragged) : engine.MoveFinger(finger(frame));
    engine.Step();
    lags->push_back((engine.GetPoses()[dragged].position - finger(frame)).Length());
  };
  scene.judge = [=](const Scene& self, const Engine& engine) {
    const double lag = std::accumulate(lags->begin(), lags->end(), 0.0) / static_cast<double>(lags->size());
    std::vector<Figure> figures{{"overlap", MeanOverlap(self.bodies, engine.GetPoses(), true) * MILLIMETRES, "mm"},
                                {"escapes", CountEscapes(self.bodies, engine.GetPoses(), low, high), "", 0},
                                {"finger lag", lag * MILLIMETRES, "mm"}};
    if (!self.hinges.empty()) {
      figures.push_back({"hinge gap", MeanHingeGap(self.bodies, engine.GetPoses(), self.hinges) * MILLIMETRES, "mm"});
    }
    return figures;
  };
  return scene;
}

}  // namespace

Benchmark Interface() {
  return FromScene(BesideBox2d("interface", "300 bouncy rounded rectangles and circles, one of them dragged"),
                   INTERFACE_FRAMES, [](const Setup& setup) { return StirCards(setup, 0); });
}

Benchmark InterfaceWithChains() {
  return FromScene(BesideBox2d("interface-chains", "the interface, under 30 hinged chains of 10 links"),
                   INTERFACE_FRAMES, [](const Setup& setup) { return StirCards(setup, Scaled(30, setup.scale)); });
}

}  // namespace Benchmarks
