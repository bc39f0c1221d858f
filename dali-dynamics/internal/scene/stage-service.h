#pragma once

#include <dali-dynamics/internal/common/state-hash.h>
#include <dali-dynamics/public-api/actor.h>

#include <vector>

namespace DaliDynamics::Internal {

/// The state that one subsystem keeps for a stage, created on first use. The stage runs a phase of the frame on every
/// service, in the order of Kind, before it starts the next phase.
class StageService {
 public:
  enum Kind { DYNAMICS, CHARACTERS, BEHAVIORS, STORAGE, KIND_COUNT };

  StageService() = default;
  StageService(const StageService&) = delete;
  StageService& operator=(const StageService&) = delete;
  virtual ~StageService() = default;

  virtual void BeginFrame(float /*seconds*/) {}
  /// Emits the pending contact end events, then the world's SignalTick.
  virtual void BeginTick(float /*seconds*/) {}
  /// Advances animations and behaviours, before the world is stepped.
  virtual void Drive(float /*seconds*/) {}
  /// Steps the world, then moves the characters. Behaviours then read where their bodies went.
  virtual void Simulate(float /*seconds*/) {}
  /// Emits the signals that the tick has queued. The step is over by then, so slots may change the world.
  virtual void Emit() {}
  virtual void EndFrame() {}
  /// Delivers the events that must arrive before the public call that is running slots returns, such as the contact end
  /// events of a world that a slot terminated.
  virtual void DeliverLastEvents() {}

  virtual bool NeedsFrames() const = 0;
  /// For how long after the last tick the service will only be waiting, as for a timer. Called only if NeedsFrames().
  virtual double GetQuietSeconds() const { return 0; }
  /// Skips part of the quiet time without running ticks. Only affects what was waiting when the last frame ended.
  virtual void SkipTime(double /*seconds*/) {}
  virtual void ListAwakeActors(std::vector<Actor>& /*actors*/) const {}
  virtual void HashState(StateHash& /*hash*/) const {}
  /// A world was terminated, and its last events have been delivered.
  virtual void OnWorldRetired() {}
  /// The stage is being destroyed, and the service must let go of it without emitting signals. The actors are still in
  /// the tree.
  virtual void Shutdown() {}
};

}  // namespace DaliDynamics::Internal
