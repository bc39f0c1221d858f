#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "results.h"

namespace Benchmarks {

/// Keeps the largest scene within the million bodies that a stage takes.
inline constexpr double LARGEST_SCALE = 40;

/// One engine doing one benchmark.
class Trial {
 public:
  virtual ~Trial() = default;
  /// Builds the scene and lets it settle. Not timed.
  virtual void Prepare() = 0;
  /// The timed work. Frames count from 0.
  virtual void RunFrame(int frame) = 0;
  /// The phases of the frame that has just run, in a profile. Not timed.
  virtual Phases TakePhases() { return {}; }
  /// The share of the dynamic bodies that is awake, for Benchmark::untilSleep. Not timed.
  virtual double GetAwakeShare() const { return 1; }
  /// How well the engine did the job, after the last frame. Not timed.
  virtual std::vector<Figure> Judge() = 0;
};

/// To add one, write a function that returns it and list that in catalogue.cpp. A job for rigid bodies alone is a
/// Scene (scenes/scene.h); anything else implements Trial for each engine that can do it.
struct Benchmark {
  Heading heading;
  int frames = 0;  ///< in a round
  /// Gives null for an engine that cannot do the job.
  std::function<std::unique_ptr<Trial>(EngineKind, const Setup&)> makeTrial;
  /// It is left out of runs at a greater scale.
  double largestScale = LARGEST_SCALE;
  /// A short scene is made and played this often, each time with another seed. Its figures are the rounds' means.
  int rounds = 1;
  /// Whether an engine's round ends early once all its bodies sleep. See KeepFramesAwakeInAll() for what then counts.
  bool untilSleep = false;
};

/// Every benchmark, in the order of the report.
std::vector<Benchmark> Catalogue();

}  // namespace Benchmarks
