#pragma once

#include <filesystem>

#include "example.h"

namespace Examples {

struct RecordingSettings {
  std::optional<float> seconds;  ///< by default, the example's own
  float scale = 1;
  int colors = 255;
  int framesInEach = 2;  ///< how many of the playback's frames go by for each one of a GIF
  bool debug = false;    ///< with the debug overlay
  DynamicsWorldConfig::Tuning tuning = DynamicsWorldConfig::TUNED;
};

/// Switches the debug overlay of the stage's world, if it has one.
void ShowDebugOverlay(const Stage& stage, bool shown);

/// Plays an example until it is idle or its time is up. A ".gif" shows all of that; a ".png" or ".svg", the end.
void Record(const Example& example, const std::filesystem::path& path, const RecordingSettings& settings,
            std::ostream& output);

}  // namespace Examples
