#include "timeline.h"

#include <stdexcept>

namespace Benchmarks {

void KeepFastestFrames(Timeline& fastest, const Timeline& run) {
  if (fastest.empty()) {
    fastest = run;
  }
  if (fastest.size() != run.size()) {
    throw std::runtime_error("two runs of one scene fell asleep in different frames");
  }
  for (std::size_t frame = 0; frame < run.size(); ++frame) {
    if (run[frame].seconds < fastest[frame].seconds) {
      fastest[frame] = run[frame];
    }
  }
}

void KeepFramesAwakeInAll(std::span<Timeline> engines) {
  constexpr double LEAST_AWAKE_SHARE = 0.5;
  std::size_t kept = 0;
  for (std::size_t frame = 0; !engines.empty() && frame < engines.front().size(); ++frame) {
    const auto isAwake = [frame](const Timeline& frames) {
      return frame < frames.size() && frames[frame].awakeShare >= LEAST_AWAKE_SHARE;
    };
    if (std::ranges::all_of(engines, isAwake)) {
      for (Timeline& frames : engines) {
        frames[kept] = frames[frame];
      }
      ++kept;
    }
  }
  for (Timeline& frames : engines) {
    frames.resize(kept);
  }
}

void AddFrames(EngineResult& result, const Timeline& frames) {
  for (const Frame& frame : frames) {
    result.totalSeconds += frame.seconds;
    result.worstFrameSeconds = std::max(result.worstFrameSeconds, frame.seconds);
    for (std::size_t phase = 0; phase < frame.phases.size(); ++phase) {
      result.phaseSeconds[phase] += frame.phases[phase];
    }
  }
}

}  // namespace Benchmarks
