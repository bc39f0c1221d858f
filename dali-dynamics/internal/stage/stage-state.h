#pragma once

#include <dali-dynamics/internal/scene/scene.h>
#include <dali-dynamics/public-api/stage.h>

namespace DaliDynamics::Internal {

/// The object behind a Stage: turns frames into ticks, and knows when to rest.
class StageState : public Scene {
 public:
  StageState() = default;
  StageState(const StageState&) = delete;
  StageState& operator=(const StageState&) = delete;
  ~StageState() override;

  bool Update(float seconds);

  std::uint64_t frameCount = 0;
  Signal<void(Stage)> signalIdle;
  Signal<void(Stage)> signalWake;

 private:
  void EmitWake() override;
  void RunFrame(float seconds);
  void Tick();
  void FinishFrame();
  /// Rounding in a frame's length must not add or drop a tick.
  double SnapToTick(double lead, float frameSeconds) const;
};

}  // namespace DaliDynamics::Internal
