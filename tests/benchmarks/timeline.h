#pragma once

#include <span>
#include <vector>

#include "results.h"

namespace Benchmarks {

struct Frame {
  double seconds = 0;
  Phases phases{};
  double awakeShare = 1;  ///< of the dynamic bodies, as the frame began
};

/// One engine's frames in one round.
using Timeline = std::vector<Frame>;

/// The engines are deterministic, so a frame does the same work in every run, and its least time has the least noise.
void KeepFastestFrames(Timeline& fastest, const Timeline& run);

/// Sleepers cost nothing, so an engine would win merely by letting its bodies sleep earlier. This leaves every engine
/// the same frames: those in which each had at least half of its bodies awake.
void KeepFramesAwakeInAll(std::span<Timeline> engines);

/// Adds to the total, the phases and the worst frame.
void AddFrames(EngineResult& result, const Timeline& frames);

}  // namespace Benchmarks
