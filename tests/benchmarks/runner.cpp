#include "runner.h"

#include <cmath>
#include <stdexcept>

#include "machine.h"
#include "report/progress.h"
#include "timeline.h"

namespace Benchmarks {
namespace {

// Long enough that the first frame of a turn, which finds the caches full of another engine, counts for little.
constexpr int FRAMES_IN_A_TURN = 100;

/// One engine in one round.
struct Round {
  EngineKind engine = EngineKind::DALI;
  Timeline frames{};
  std::vector<Figure> figures{};
};

void RequireNumbers(const Round& round) {
  for (const Figure& figure : round.figures) {
    if (!std::isfinite(figure.value)) {
      throw std::runtime_error(std::string(NameOf(round.engine).title) + " gave no number for " + figure.name);
    }
  }
}

void AddToMeans(std::vector<Figure>& means, const std::vector<Figure>& figures, int rounds) {
  for (std::size_t index = 0; index < figures.size(); ++index) {
    if (index == means.size()) {
      means.emplace_back(figures[index]).value = 0;
    }
    means[index].value += figures[index].value / rounds;
  }
}

std::optional<double> TargetFor(const Heading& heading, int threads) {
  if (threads == 1) {
    return heading.target;
  }
  return threads == 2 ? heading.twoThreadTarget : std::nullopt;
}

class Runner {
 public:
  Runner(const Benchmark& benchmark, const std::vector<EngineKind>& engines, const Setup& setup)
      : mBenchmark(benchmark),
        mEngines(engines),
        mSetup(setup),
        mNow(setup.UsesWallClock() ? WallSeconds : ThreadSeconds),
        mProgress(benchmark.heading.name) {}

  BenchmarkResult Run() {
    BenchmarkResult result{mBenchmark.heading, TargetFor(mBenchmark.heading, mSetup.threads)};
    // The runs of a round lie far apart, so that one spell of noise does not spoil them all.
    std::vector<std::vector<Timeline>> fastest(mBenchmark.rounds);
    for (int run = 0; run < mSetup.runs; ++run) {
      for (int round = 0; round < mBenchmark.rounds; ++round) {
        const std::vector<Round> played = Play(round);
        fastest[round].resize(played.size());
        result.engines.resize(played.size());
        for (std::size_t index = 0; index < played.size(); ++index) {
          KeepFastestFrames(fastest[round][index], played[index].frames);
          if (run == 0) {
            result.engines[index].engine = played[index].engine;
            AddToMeans(result.engines[index].figures, played[index].figures, mBenchmark.rounds);
          }
        }
      }
    }
    for (std::vector<Timeline>& timelines : fastest) {
      KeepFramesAwakeInAll(timelines);
      for (std::size_t index = 0; index < timelines.size(); ++index) {
        AddFrames(result.engines[index], timelines[index]);
      }
      result.frames += timelines.empty() ? 0 : static_cast<int>(timelines.front().size());
    }
    return result;
  }

 private:
  std::vector<Round> Play(int round) {
    Setup setup = mSetup;
    setup.seed = mSetup.seed * mBenchmark.rounds + round;
    std::vector<Round> played;
    std::vector<std::unique_ptr<Trial>> trials;
    for (const EngineKind engine : mEngines) {
      if (std::unique_ptr<Trial> trial = mBenchmark.makeTrial(engine, setup)) {
        mProgress.Show(std::string("preparing ") + NameOf(engine).title);
        trial->Prepare();
        trials.push_back(std::move(trial));
        played.push_back({engine});
      }
    }
    for (int frame = 0; frame < mBenchmark.frames; frame += FRAMES_IN_A_TURN) {
      mProgress.Show("frame " + std::to_string(frame) + " of " + std::to_string(mBenchmark.frames));
      for (std::size_t index = 0; index < trials.size(); ++index) {
        TakeTurn(*trials[index], frame, played[index].frames);
      }
    }
    mProgress.Show("judging");
    for (std::size_t index = 0; index < trials.size(); ++index) {
      played[index].figures = trials[index]->Judge();
      if (mBenchmark.untilSleep) {
        played[index].figures.push_back({"frames awake", static_cast<double>(played[index].frames.size())});
      }
      RequireNumbers(played[index]);
      trials[index].reset();
    }
    return played;
  }

  void TakeTurn(Trial& trial, int firstFrame, Timeline& frames) const {
    for (int frame = firstFrame; frame < std::min(firstFrame + FRAMES_IN_A_TURN, mBenchmark.frames); ++frame) {
      const double awakeShare = mBenchmark.untilSleep ? trial.GetAwakeShare() : 1;
      if (awakeShare == 0) {
        return;
      }
      const double before = mNow();
      trial.RunFrame(frame);
      const double seconds = std::max(0.0, mNow() - before - mReadingSeconds);
      frames.push_back({seconds, trial.TakePhases(), awakeShare});
    }
  }

  const Benchmark& mBenchmark;
  const std::vector<EngineKind>& mEngines;
  Setup mSetup;
  double (&mNow)();
  // The thread's clock is a system call, which would pull the ratio of two frames of a few microseconds toward 1.
  double mReadingSeconds = ReadingSeconds(mNow);
  Progress mProgress;
};

}  // namespace

BenchmarkResult Run(const Benchmark& benchmark, const std::vector<EngineKind>& engines, const Setup& setup) {
  return Runner(benchmark, engines, setup).Run();
}

}  // namespace Benchmarks
