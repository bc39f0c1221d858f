#pragma once

#include <sstream>

#include "example.h"

namespace Examples {

/// An example that is built, and plays its script without a display.
class Playback {
 public:
  static constexpr float FRAME = 1.0F / 60;

  /// What the example prints is kept for GetOutput().
  explicit Playback(const std::string& name);
  Playback(const Example& example, std::ostream& output,
           DynamicsWorldConfig::Tuning tuning = DynamicsWorldConfig::TUNED);

  /// Runs one frame. False once the script has ended and the stage is idle.
  bool Step();
  /// Runs for that long.
  void Run(float seconds);
  /// Runs until the script has ended and the stage is idle. False if that takes longer.
  bool Finish(float maxSeconds = 60);

  /// Throws if there is no actor of that name.
  Actor Find(const std::string& name) const;
  Scene& GetScene() { return mScene; }
  std::string GetOutput() const { return mOutput.str(); }

 private:
  std::ostringstream mOutput;
  Scene mScene;
};

/// Shows the script's finger and the keys that are down, over the scene.
void PaintInput(const Scene& scene, cairo_t* context);

}  // namespace Examples
