#include "runner.h"

#include <cmath>
#include <stdexcept>

#include "machine.h"
#include "report/progress.h"

namespace Benchmarks {
namespace {

// Long enough that the first frame of a turn, which finds the caches full of another engine, counts for little.
constexpr int FRAMES_IN_A_TURN = 100;

void TakeTurn(Trial& trial, int firstFrame, int endFrame, double (&now)(), EngineResult& result) {
  double before = now();
  for (int frame = firstFrame; frame < endFrame; ++frame) {
    trial.RunFrame(frame);
    const double after = now();
    result.totalSeconds += after - before;
    result.worstFrameSeconds = std::max(result.worstFrameSeconds, after - before);
    before = after;
  }
}

void RequireNumbers(const EngineResult& result) {
  for (const Figure& figure : result.figures) {
    if (!std::isfinite(figure.value)) {
      throw std::runtime_error(std::string(NameOf(result.engine).title) + " gave no number for " + figure.name);
    }
  }
}

}  // namespace

BenchmarkResult Run(const Benchmark& benchmark, const std::vector<EngineKind>& engines, const Setup& setup) {
  const int frames = benchmark.frames;
  Progress progress(benchmark.heading.name);
  BenchmarkResult result{benchmark.heading, frames};
  std::vector<std::unique_ptr<Trial>> trials;
  for (const EngineKind engine : engines) {
    if (std::unique_ptr<Trial> trial = benchmark.makeTrial(engine, setup)) {
      progress.Show(std::string("preparing ") + NameOf(engine).title);
      trial->Prepare();
      trials.push_back(std::move(trial));
      result.engines.push_back({engine});
    }
  }
  for (int frame = 0; frame < frames; frame += FRAMES_IN_A_TURN) {
    progress.Show("frame " + std::to_string(frame) + " of " + std::to_string(frames));
    for (std::size_t index = 0; index < trials.size(); ++index) {
      TakeTurn(*trials[index], frame, std::min(frame + FRAMES_IN_A_TURN, frames),
               setup.threads > 1 ? WallSeconds : ThreadSeconds, result.engines[index]);
    }
  }
  progress.Show("judging");
  for (std::size_t index = 0; index < trials.size(); ++index) {
    result.engines[index].figures = trials[index]->Judge();
    RequireNumbers(result.engines[index]);
    trials[index].reset();
  }
  return result;
}

}  // namespace Benchmarks
