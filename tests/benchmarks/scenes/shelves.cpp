#include <numeric>

#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

constexpr int BOXES_ON_A_SHELF = 100;
constexpr int IDLE_FRAMES = 400;
constexpr int CHURN_FRAMES = 300;
constexpr int TEARDOWN_FRAMES = 200;

/// Where a box rests. The shelves stand in cases of 100, side by side, so that coordinates stay small.
Vector3 PlaceOnShelf(int box) {
  const int shelf = box / BOXES_ON_A_SHELF;
  const int shelfCase = shelf / 100;
  return {static_cast<float>(shelfCase) * 64 + static_cast<float>(box % BOXES_ON_A_SHELF) * 0.6F,
          static_cast<float>(shelf % 100) * 1.5F + 0.25F, 0};
}

/// The boxes are the first bodies. They do not touch each other, and are asleep when the clock starts.
Scene FillShelves(int boxes, int emptyPlaces = 0) {
  Scene scene;
  scene.sleepers = boxes;
  scene.warmUpFrames = 10;
  for (int box = 0; box < boxes; ++box) {
    scene.bodies.push_back({.position = PlaceOnShelf(box)});
  }
  for (int first = 0; first < boxes + emptyPlaces; first += BOXES_ON_A_SHELF) {
    scene.AddWall(PlaceOnShelf(first) - Vector3(1, 0.75F, 1),
                  PlaceOnShelf(first + BOXES_ON_A_SHELF - 1) + Vector3(1, -0.25F, 1));
  }
  return scene;
}

Benchmark BounceBesideSleepers(Heading heading, int sleepers) {
  return FromScene(std::move(heading), IDLE_FRAMES, [sleepers](const Setup& setup) {
    constexpr int BALLS = 10;
    Scene scene = FillShelves(Scaled(sleepers, setup.scale));
    scene.weighSleepers = true;
    scene.AddRoom({-30, 0, -1}, {-10, 10, 1}, 1);
    for (int ball = 0; ball < BALLS; ++ball) {
      const auto place = static_cast<float>(ball);
      scene.bodies.push_back({.shape = BodySpec::BALL,
                              .position = {-29 + 2 * place, 1 + 0.2F * place, 0},
                              .elasticity = 1,
                              .sleep = false});
    }
    return scene;
  });
}

/// For the scenes that are another scene at a different scale already.
Benchmark NeverScaledUp(Benchmark benchmark) {
  benchmark.largestScale = 1;
  return benchmark;
}

/// Each frame's boxes take the places, beside the sleepers, of those of the frame before.
Scene ReplaceNewest(const Setup& setup) {
  const int boxes = Scaled(5000, setup.scale);
  const int batch = Scaled(100, setup.scale);
  Scene scene = FillShelves(boxes, batch);
  for (int box = 0; box < batch; ++box) {
    scene.bodies.push_back({.position = PlaceOnShelf(boxes + box)});
  }
  scene.sleepers += batch;
  scene.laterBodies = static_cast<std::size_t>(batch) * CHURN_FRAMES;
  scene.runFrame = [=](Engine& engine, int /*frame*/) {
    const BodyIndex previous = engine.GetPoses().size() - batch;
    for (int box = 0; box < batch; ++box) {
      engine.Remove(previous + box);
    }
    for (int box = 0; box < batch; ++box) {
      engine.Add({.position = PlaceOnShelf(boxes + box)});
    }
    engine.Step();
  };
  return scene;
}

/// A box lasts 50 frames, and is awake for as many of them as its engine waits before sleep.
Scene ReplaceOldest(const Setup& setup) {
  const int boxes = Scaled(5000, setup.scale);
  const int batch = Scaled(100, setup.scale);
  Scene scene = FillShelves(boxes);
  scene.laterBodies = static_cast<std::size_t>(batch) * CHURN_FRAMES;
  const std::size_t shelves = scene.bodies.size() - boxes;
  scene.runFrame = [=](Engine& engine, int frame) {
    for (int box = frame * batch; box < (frame + 1) * batch; ++box) {
      engine.Remove(box < boxes ? box : box + shelves);
    }
    for (int box = frame * batch; box < (frame + 1) * batch; ++box) {
      engine.Add({.position = PlaceOnShelf(box % boxes)});
    }
    engine.Step();
  };
  return scene;
}

/// Its frames are only shares of the removals, so that engines can take turns. It steps only at the end, to
/// charge an engine for whatever it has put off.
Scene RemoveAll(const Setup& setup) {
  Scene scene = FillShelves(Scaled(20000, setup.scale));
  std::vector<BodyIndex> order(scene.sleepers);
  std::iota(order.begin(), order.end(), 0);
  Random random(setup);
  for (std::size_t left = order.size(); left > 1; --left) {
    std::swap(order[left - 1], order[random.Below(left)]);
  }
  scene.runFrame = [order](Engine& engine, int frame) {
    const std::size_t end = order.size() * (frame + 1) / TEARDOWN_FRAMES;
    for (std::size_t next = order.size() * frame / TEARDOWN_FRAMES; next < end; ++next) {
      engine.Remove(order[next]);
    }
    if (frame == TEARDOWN_FRAMES - 1) {
      engine.Step();
      // Actors that were removed live on in the list of changes until the frame after.
      engine.Step();
    }
  };
  return scene;
}

}  // namespace

Benchmark Idle1k() {
  return NeverScaledUp(
      BounceBesideSleepers(BesideBox2d("idle-1k", "10 balls bounce beside 1,000 sleeping boxes"), 1000));
}

Benchmark Idle() {
  return BounceBesideSleepers(BesideBox2d("idle", "10 balls bounce beside 10,000 sleeping boxes", 1.5), 10000);
}

Benchmark Idle100k() {
  return NeverScaledUp(
      BounceBesideSleepers(BesideBox2d("idle-100k", "10 balls bounce beside 100,000 sleeping boxes"), 100000));
}

Benchmark Churn() {
  return FromScene(BesideBox2d("churn", "beside 5,000 sleeping boxes, the newest 100 are replaced each frame", 0.8),
                   CHURN_FRAMES, ReplaceNewest);
}

Benchmark ChurnOldest() {
  return FromScene(BesideBox2d("churn-oldest", "of 5,000 resting boxes, the oldest 100 are replaced each frame"),
                   CHURN_FRAMES, ReplaceOldest);
}

Benchmark Teardown() {
  return FromScene({.name = "teardown",
                    .description = "20,000 sleeping boxes are removed one by one, in shuffled order",
                    .target = 12,
                    .timedAsWhole = true},
                   TEARDOWN_FRAMES, RemoveAll);
}

}  // namespace Benchmarks
