#pragma once

#include <dali-dynamics/internal/scene/scene.h>
#include <dali-dynamics/public-api/stage.h>

#include <thread>

namespace DaliDynamics::Internal {

/// The object behind a Stage. It turns frames of any length into fixed ticks, runs each tick's phases on the services,
/// and decides when the stage is idle.
class StageState : public Scene {
 public:
  StageState() = default;
  StageState(const StageState&) = delete;
  StageState& operator=(const StageState&) = delete;
  ~StageState() override;

  bool Update(float seconds);
  /// A host that calls this is assumed to sleep for the time that it returns.
  float GetSecondsToNextFrame();

  std::uint64_t frameCount = 0;
  std::atomic<std::thread::id> user;  // the thread that last updated the stage, or else the thread that created it
  Signal<void(Stage, float)> signalTick;
  Signal<void(Stage)> signalIdle;
  Signal<void(Stage)> signalWake;

 private:
  void EmitWake() override;
  /// Skips, without running ticks, the part of a frame in which the stage was only waiting and its host slept. Returns
  /// the seconds that are left to simulate, at most LONGEST_FRAME.
  double SkipQuietTicks(double seconds);
  void RunFrame(double seconds);
  void Tick();
  void FinishFrame();
  /// Rounds `lead` to a whole number of ticks if it is very close to one, so that a rounding error in the frame's
  /// length does not add or drop a tick.
  double SnapToTick(double lead, double frameSeconds) const;

  double mQuietTicks = 0;  // how many ticks after the last frame the services will only be waiting
  bool mHostMaySleep = false;
};

}  // namespace DaliDynamics::Internal
