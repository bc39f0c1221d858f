#pragma once

#include <dali-dynamics/internal/scene/scene.h>
#include <dali-dynamics/public-api/stage.h>

#include <thread>

namespace DaliDynamics::Internal {

/// The object behind a Stage: turns frames into ticks, and knows when to rest.
class StageState : public Scene {
 public:
  StageState() = default;
  StageState(const StageState&) = delete;
  StageState& operator=(const StageState&) = delete;
  ~StageState() override;

  bool Update(float seconds);
  /// A host that asks is taken to sleep for that long.
  float GetSecondsToNextFrame();

  std::uint64_t frameCount = 0;
  std::atomic<std::thread::id> user;  // the thread that made it, or last updated it
  Signal<void(Stage, float)> signalTick;
  Signal<void(Stage)> signalIdle;
  Signal<void(Stage)> signalWake;

 private:
  void EmitWake() override;
  /// Lets the part of a long frame pass that its host slept through, and gives the rest.
  double SkipQuietTicks(double seconds);
  void RunFrame(double seconds);
  void Tick();
  void FinishFrame();
  /// Rounding in a frame's length must not add or drop a tick.
  double SnapToTick(double lead, double frameSeconds) const;

  double mQuietTicks = 0;  // after the last frame, in which only time passes
  bool mHostMaySleep = false;
};

}  // namespace DaliDynamics::Internal
