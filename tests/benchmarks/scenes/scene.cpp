#include "scene.h"

#include <stdexcept>

#include "../machine.h"
#include "quality.h"

namespace Benchmarks {
namespace {

constexpr int MOST_FRAMES_TO_SLEEP = 600;
constexpr double MOST_BYTES_FOR_A_SLEEPER = 2000;

std::unique_ptr<Engine> MakeEngine(EngineKind kind, const WorldSpec& world) {
  switch (kind) {
    case EngineKind::DALI:
      return MakeDaliEngine(world);
    case EngineKind::BULLET:
      return MakeBulletEngine(world);
#ifdef HAS_BOX2D
    case EngineKind::BOX2D:
      return MakeBox2dEngine(world);
#endif
#ifdef HAS_BOX3D
    case EngineKind::BOX3D:
      return MakeBox3dEngine(world);
#endif
#ifdef HAS_JOLT
    case EngineKind::JOLT:
      return MakeJoltEngine(world);
#endif
    default:
      return nullptr;
  }
}

class SceneTrial final : public Trial {
 public:
  SceneTrial(Scene scene, EngineKind kind, std::unique_ptr<Engine> engine)
      : mScene(std::move(scene)),
        mKind(kind),
        mEngine(std::move(engine)),
        mDynamicBodies(std::ranges::count_if(mScene.bodies, [](const BodySpec& body) { return body.mass > 0; })) {}

  void Prepare() override {
    const auto heapBefore = static_cast<double>(HeapBytes());
    for (const BodySpec& body : mScene.bodies) {
      mEngine->Add(body);
    }
    for (const HingeSpec& hinge : mScene.hinges) {
      mEngine->AddHinge(hinge.first, hinge.second, hinge.pivot);
    }
    for (int frame = 0; frame < mScene.warmUpFrames; ++frame) {
      mEngine->Step();
    }
    if (mScene.sleepers > 0) {
      WaitForSleep();
    }
    mHeapBytes = static_cast<double>(HeapBytes()) - heapBefore;
    mStartsBefore = mEngine->GetStarts();
    mEndsBefore = mEngine->GetEnds();
    mEngine->TakePhases();
  }

  void RunFrame(int frame) override { mScene.runFrame(*mEngine, frame); }
  Phases TakePhases() override { return mEngine->TakePhases(); }
  double GetAwakeShare() const override {
    return static_cast<double>(mEngine->CountAwake()) / static_cast<double>(mDynamicBodies);
  }

  std::vector<Figure> Judge() override {
    for (const Pose& pose : mEngine->GetPoses()) {
      if (!std::isfinite(pose.position.Length() + pose.orientation.w)) {
        Fail("lost a body's pose");
      }
    }
    std::vector<Figure> figures = mScene.judge ? mScene.judge(mScene, *mEngine) : std::vector<Figure>();
    if (mScene.weighSleepers && mHeapBytes > 0) {
      figures.push_back(
          {"heap/body", mHeapBytes / static_cast<double>(mScene.bodies.size()), "B", MOST_BYTES_FOR_A_SLEEPER});
    }
    figures.push_back({"awake", static_cast<double>(mEngine->CountAwake())});
    figures.push_back({"starts", static_cast<double>(mEngine->GetStarts() - mStartsBefore)});
    figures.push_back({"ends", static_cast<double>(mEngine->GetEnds() - mEndsBefore)});
    return figures;
  }

 private:
  [[noreturn]] void Fail(const std::string& what) const {
    throw std::runtime_error(NameOf(mKind).title + (" " + what));
  }

  void WaitForSleep() {
    mEngine->HurrySleep();
    for (int frame = 0; mEngine->CountAwake() + mScene.sleepers > mDynamicBodies; ++frame) {
      if (frame == MOST_FRAMES_TO_SLEEP) {
        Fail("did not put the resting bodies to sleep");
      }
      mEngine->Step();
    }
    // An engine may tidy up in the frame after.
    mEngine->Step();
  }

  Scene mScene;
  EngineKind mKind;
  std::unique_ptr<Engine> mEngine;
  std::size_t mDynamicBodies;
  double mHeapBytes = 0;
  std::size_t mStartsBefore = 0;
  std::size_t mEndsBefore = 0;
};

}  // namespace

BodyIndex Scene::AddWall(const Vector3& low, const Vector3& high, float elasticity) {
  bodies.push_back({.size = high - low, .position = (low + high) * 0.5F, .mass = 0, .elasticity = elasticity});
  return bodies.size() - 1;
}

BodyIndex Scene::AddRoom(const Vector3& low, const Vector3& high, float elasticity) {
  const Vector3 thickness(2, 2, 2);
  const Vector3 outerLow = low - thickness;
  const Vector3 outerHigh = high + thickness;
  AddWall(outerLow, {outerHigh.x, low.y, outerHigh.z}, elasticity);
  AddWall(outerLow, {low.x, outerHigh.y, outerHigh.z}, elasticity);
  AddWall({high.x, outerLow.y, outerLow.z}, outerHigh, elasticity);
  if (!world.planar) {
    AddWall(outerLow, {outerHigh.x, outerHigh.y, low.z}, elasticity);
    AddWall({outerLow.x, outerLow.y, high.z}, outerHigh, elasticity);
  }
  return AddWall({outerLow.x, high.y, outerLow.z}, outerHigh, elasticity);
}

void Scene::AddBoundary(const Bounds& inside) {
  world.beyondBasics = true;
  world.boundary = inside;
  const BodyIndex firstWall = bodies.size();
  AddRoom(inside.low, inside.high, 1);
  for (BodyIndex wall = firstWall; wall < bodies.size(); ++wall) {
    bodies[wall].boundaryWall = true;
  }
}

void Scene::JudgeAsPile(const Bounds& inside, double mostOverlapMillimetres) {
  judge = [=](const Scene& self, const Engine& engine) {
    const std::vector<Pose>& poses = engine.GetPoses();
    const double overlap = MeanOverlap(self.bodies, poses, self.world.planar, self.hinges);
    std::vector<Figure> figures{{"overlap", overlap * MILLIMETRES, "mm", mostOverlapMillimetres},
                                {"escapes", CountEscapes(self.bodies, poses, inside.low, inside.high), "", 0}};
    if (!self.hinges.empty()) {
      figures.push_back({"hinge gap", MeanHingeGap(self.bodies, poses, self.hinges) * MILLIMETRES, "mm"});
    }
    return figures;
  };
}

Benchmark FromScene(Heading heading, int frames, const std::function<Scene(const Setup&)>& describe) {
  return {std::move(heading), frames, [describe](EngineKind kind, const Setup& setup) -> std::unique_ptr<Trial> {
            Scene scene = describe(setup);
            scene.world.threads = setup.threads;
            scene.world.profile = setup.profile;
            scene.world.capacity = scene.bodies.size() + scene.laterBodies;
            std::unique_ptr<Engine> engine = MakeEngine(kind, scene.world);
            return engine ? std::make_unique<SceneTrial>(std::move(scene), kind, std::move(engine)) : nullptr;
          }};
}

int Scaled(int count, double scale) { return std::max(1, static_cast<int>(std::lround(count * scale))); }

Vector3 CellCentre(int index, int columns, float pitch) {
  const int row = index / columns;
  return {(static_cast<float>(index % columns) + 0.5F) * pitch, (static_cast<float>(row) + 0.5F) * pitch, 0};
}

}  // namespace Benchmarks
