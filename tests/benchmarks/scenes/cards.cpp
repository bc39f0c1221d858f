#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

/// Cards and pills of 50 to 100 px are tossed about in a window. A greater scale widens it.
Scene TossCards(const Setup& setup, int fullColumns, int rows) {
  constexpr float PITCH = 1.2F;
  constexpr float FASTEST_TOSS = 3;
  const int columns = std::max(2, Scaled(fullColumns, setup.scale));
  const Bounds window{{0, 0, -1}, {static_cast<float>(columns) * PITCH, static_cast<float>(rows + 1) * PITCH, 1}};
  Scene scene;
  scene.AddBoundary(window);
  Random random(setup);
  for (int index = 0; index < columns * rows; ++index) {
    const bool pill = random.Below(2) == 0;
    const Vector3 direction = random.Direction();
    scene.bodies.push_back({.shape = pill ? BodySpec::PILL : BodySpec::ROUNDED_RECTANGLE,
                            .size = {random.Between(0.5F, 1), random.Between(0.25F, pill ? 0.4F : 0.6F), 1},
                            .position = CellCentre(index, columns, PITCH),
                            .orientation = random.Turn(),
                            .velocity = direction * random.Between(0, FASTEST_TOSS),
                            .cornerRadius = pill ? 0 : 0.08F,
                            .elasticity = DEFAULT_ELASTICITY});
  }
  scene.JudgeAsPile(window, SHALLOW_OVERLAP_MILLIMETRES);
  return scene;
}

Scene TossFewCards(const Setup& setup) { return TossCards(setup, 6, 4); }
Scene TossManyCards(const Setup& setup) { return TossCards(setup, 20, 15); }

Benchmark UntilSleep(Heading heading, int rounds, Scene (&describe)(const Setup&)) {
  constexpr int MOST_FRAMES = 1200;
  Benchmark benchmark = FromScene(std::move(heading), MOST_FRAMES, describe);
  benchmark.rounds = rounds;
  benchmark.untilSleep = true;
  return benchmark;
}

Scene RecordCards(const Setup& setup) {
  Scene scene = TossManyCards(setup);
  scene.world.sleep = false;
  scene.runFrame = [](Engine& engine, int frame) {
    engine.Step();
    engine.TakeSnapshot(frame % SNAPSHOT_SLOTS);
  };
  return scene;
}

/// The world and its walls stand ready, and the one frame makes everything else.
Scene MakeCards(const Setup& setup) {
  const Scene made = TossCards(setup, 50, 40);
  const auto firstCard = std::ranges::find(made.bodies, false, &BodySpec::boundaryWall);
  const std::vector<BodySpec> cards(firstCard, made.bodies.end());
  Scene scene;
  scene.world = made.world;
  scene.bodies.assign(made.bodies.begin(), firstCard);
  scene.laterBodies = cards.size();
  scene.runFrame = [cards](Engine& engine, int /*frame*/) {
    for (const BodySpec& card : cards) {
      engine.Add(card);
    }
    engine.Step();
  };
  scene.judge = [made, count = cards.size()](const Scene& /*self*/, const Engine& engine) {
    std::vector<Figure> figures = made.judge(made, engine);
    figures.push_back({"not simulated", static_cast<double>(count) - static_cast<double>(engine.CountAwake()), "", 0});
    return figures;
  };
  return scene;
}

}  // namespace

Benchmark FewCards() {
  return UntilSleep(BesideBox2d("few-cards", "24 bouncy cards and pills, while most are awake in each engine", 1.2), 20,
                    TossFewCards);
}

Benchmark ManyCards() {
  return UntilSleep(BesideBox2d("many-cards", "300 bouncy cards and pills, while most are awake in each engine", 1.2),
                    3, TossManyCards);
}

Benchmark RecordedCards() {
  Benchmark recorded = FromScene(
      BesideBox2d("recorded-cards", "300 cards and pills, with a snapshot in each frame and 60 kept; no sleep", 1.2),
      600, RecordCards);
  recorded.largestScale = 10;
  return recorded;
}

Benchmark Making() {
  Benchmark making =
      FromScene(BesideBox2d("making", "2,000 cards and pills are made, and take their first frame", 0.8), 1, MakeCards);
  making.rounds = 20;
  return making;
}

}  // namespace Benchmarks
