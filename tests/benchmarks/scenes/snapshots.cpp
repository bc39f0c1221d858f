#include <dali-dynamics/dali-dynamics.h>

#include <sstream>

#include "../machine.h"
#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

/// The peer of a snapshot is the tick beside it, so each frame times the two apart.
class SnapshotTrial final : public Trial {
 public:
  explicit SnapshotTrial(const Setup& setup) : mColumns(Scaled(20, setup.scale)), mRandom(setup) {}

  void Prepare() override {
    using namespace DaliDynamics;
    const DynamicsWorldConfig flat = DynamicsWorldConfig::New();
    flat.SetPlanar(true);
    flat.SetSleepEnabled(false);
    mStage.SetSize({static_cast<float>(mColumns) * 64, 1100});
    mStage.InitializeDynamics(flat).SetBoundary(mStage.GetRootLayer());
    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    for (int index = 0; index < 15 * mColumns; ++index) {
      const int row = index / mColumns;
      const Actor card = Actor::New();
      card.SetSize(Vector2{mRandom.Between(30, 60), mRandom.Between(30, 60)});
      card.SetPosition(static_cast<float>(index % mColumns * 64 + 32), static_cast<float>(row * 64 + 32));
      config.SetShape(index % 2 == 0 ? DynamicsShape::ROUNDED_RECTANGLE : DynamicsShape::SPHERE);
      card.EnableDynamics(config);
      mStage.Add(card);
    }
    mStage.Update(FRAME_SECONDS);
  }

  void RunFrame(int frame) override {
    mTickSeconds += Time([this] { mStage.Update(FRAME_SECONDS); });
    mSnapshotSeconds +=
        Time([&] { mHistory[static_cast<std::size_t>(frame) % mHistory.size()] = mStage.TakeSnapshot(); });
    ++mFrames;
  }

  std::vector<Figure> Judge() override {
    constexpr double MS = 1000;
    const double tick = mTickSeconds / mFrames;
    const double restore = Time([this] {
      for (const auto& snapshot : mHistory) {
        mStage.Restore(snapshot);
      }
    });
    std::stringstream file;
    const double save = Time([&] { mStage.Save(file); });
    const double load = Time([&] { DaliDynamics::Stage::Load(file); });
    return {{"tick", tick * MS, "ms"},
            {"snapshot", mSnapshotSeconds / mTickSeconds, "ticks"},
            {"restore", restore / static_cast<double>(mHistory.size()) / tick, "ticks"},
            {"save", save / tick, "ticks"},
            {"load", load / tick, "ticks"},
            {"file", static_cast<double>(file.str().size()) / (15 * mColumns), "bytes a body"}};
  }

 private:
  static double Time(const std::function<void()>& work) {
    const double start = ThreadSeconds();
    work();
    return ThreadSeconds() - start;
  }

  int mColumns;
  Random mRandom;
  DaliDynamics::Stage mStage = DaliDynamics::Stage::New();
  std::array<DaliDynamics::StageSnapshot, 60> mHistory;
  double mTickSeconds = 0;
  double mSnapshotSeconds = 0;
  double mFrames = 0;
};

}  // namespace

Benchmark Snapshots() {
  return {{"snapshots", "300 bouncy cards and circles, with a snapshot in each frame and the last 60 kept"},
          600,
          [](EngineKind engine, const Setup& setup) -> std::unique_ptr<Trial> {
            return engine == EngineKind::DALI ? std::make_unique<SnapshotTrial>(setup) : nullptr;
          },
          10};
}

}  // namespace Benchmarks
