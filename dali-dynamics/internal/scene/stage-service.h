#pragma once

#include <dali-dynamics/internal/common/state-hash.h>
#include <dali-dynamics/public-api/actor.h>

#include <vector>

namespace DaliDynamics::Internal {

/// A room's share of a stage, made on first use. The stage takes every service through a phase, in the order of their
/// kinds, before it starts the next phase.
class StageService {
 public:
  enum Kind { DYNAMICS, CHARACTERS, BEHAVIORS, STORAGE, KIND_COUNT };

  StageService() = default;
  StageService(const StageService&) = delete;
  StageService& operator=(const StageService&) = delete;
  virtual ~StageService() = default;

  virtual void BeginFrame(float /*seconds*/) {}
  /// Pending ends, then SignalTick.
  virtual void BeginTick(float /*seconds*/) {}
  /// Animations and behaviours.
  virtual void Drive(float /*seconds*/) {}
  /// Bodies, then characters.
  virtual void Simulate(float /*seconds*/) {}
  /// The tick's signals.
  virtual void Emit() {}
  virtual void EndFrame() {}
  /// What must arrive before the call that runs slots returns: the ends of a world that one of them terminated.
  virtual void DeliverLastEvents() {}

  virtual bool NeedsFrames() const = 0;
  /// While it needs frames: for how long after the last tick it will only be counting time.
  virtual double GetQuietSeconds() const { return 0; }
  /// Lets that much of it pass without ticks, for what was waiting when the last frame ended.
  virtual void SkipTime(double /*seconds*/) {}
  virtual void ListAwakeActors(std::vector<Actor>& /*actors*/) const {}
  virtual void HashState(StateHash& /*hash*/) const {}
  /// A world was terminated, and its last events have been delivered.
  virtual void OnWorldRetired() {}
  /// The stage is dying: let go of it, without emitting. Its actors are still in place.
  virtual void Shutdown() {}
};

}  // namespace DaliDynamics::Internal
