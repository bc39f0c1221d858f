#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

constexpr int QUERY_FRAMES = 100;
constexpr int QUERIES_IN_A_FRAME = 1000;
// Box2D counts as touching what is within half a millimetre of a box, and within 5 mm of a ray if it is rounded.
constexpr double QUERY_TOLERANCE = 0.01;

struct Query {
  Vector3 from;
  Vector3 to;
};

struct Tally {
  double hits = 0;
  double metres = 0;  ///< from the starts of rays to their hits
};

/// Sleepers that float apart from each other, and so lie in the same places in every engine. A greater scale gives a
/// larger field, which gets as many queries. The frames take no step, and no query is asked twice.
template <typename Reach, typename Ask>
Scene QuerySleepers(const Setup& setup, Reach reach, Ask ask) {
  constexpr float PITCH = 1;
  constexpr std::array SHAPES{BodySpec::BALL, BodySpec::BOX, BodySpec::ROUNDED_RECTANGLE, BodySpec::PILL};
  const int side = Scaled(45, std::sqrt(setup.scale));
  Scene scene;
  scene.world = {.gravity = 0, .beyondBasics = true};
  Random random(setup);
  for (int index = 0; index < side * side; ++index) {
    const BodySpec::Shape shape = SHAPES[random.Below(SHAPES.size())];
    const float width = random.Between(0.4F, 0.6F);
    scene.bodies.push_back({.shape = shape,
                            .size = {width, shape == BodySpec::BALL ? width : random.Between(0.2F, 0.35F), width},
                            .position = CellCentre(index, side, PITCH) + random.Direction() * 0.12F,
                            .orientation = random.Turn(),
                            .cornerRadius = shape == BodySpec::ROUNDED_RECTANGLE ? 0.08F : 0});
  }
  scene.sleepers = scene.bodies.size();

  const float width = static_cast<float>(side) * PITCH;
  std::vector<Query> queries(std::size_t{QUERY_FRAMES} * QUERIES_IN_A_FRAME);
  for (Query& query : queries) {
    query.from = {random.Between(0, width), random.Between(0, width), 0};
    query.to = query.from + reach(random);
  }
  const auto tally = std::make_shared<Tally>();
  scene.runFrame = [=](Engine& engine, int frame) {
    for (int query = frame * QUERIES_IN_A_FRAME; query < (frame + 1) * QUERIES_IN_A_FRAME; ++query) {
      ask(engine, queries[query], *tally);
    }
  };
  scene.judge = [tally](const Scene& /*self*/, const Engine& /*engine*/) {
    std::vector<Figure> figures{{.name = "hits", .value = tally->hits, .tolerance = QUERY_TOLERANCE}};
    if (tally->metres > 0) {
      figures.push_back({"mean distance", tally->metres / tally->hits, "m", {}, QUERY_TOLERANCE});
    }
    return figures;
  };
  return scene;
}

Scene CastRays(const Setup& setup) {
  constexpr float RAY_LENGTH = 10;
  return QuerySleepers(
      setup, [](Random& random) { return random.Direction() * RAY_LENGTH; },
      [](Engine& engine, const Query& ray, Tally& tally) {
        if (const std::optional<float> fraction = engine.CastRay(ray.from, ray.to)) {
          ++tally.hits;
          tally.metres += *fraction * RAY_LENGTH;
        }
      });
}

Scene QueryBoxes(const Setup& setup) {
  return QuerySleepers(
      setup, [](Random& random) { return Vector3{random.Between(0.5F, 3), random.Between(0.5F, 3), 0}; },
      [](Engine& engine, const Query& box, Tally& tally) {
        tally.hits += static_cast<double>(engine.QueryBox({box.from, box.to}));
      });
}

}  // namespace

Benchmark RayCasts() {
  return FromScene(BesideBox2d("ray-casts", "1,000 rays a frame find their nearest hit among 2,025 sleepers", 1.1),
                   QUERY_FRAMES, CastRays);
}

Benchmark BoxQueries() {
  return FromScene(
      BesideBox2d("box-queries", "1,000 boxes a frame collect what they overlap among 2,025 sleepers", 1.1),
      QUERY_FRAMES, QueryBoxes);
}

}  // namespace Benchmarks
