#pragma once

#include <dali-dynamics/internal/behaviors/gesture.h>
#include <dali-dynamics/internal/behaviors/velocity-tracker.h>

namespace DaliDynamics::Internal {

/// The gesture behind an actor's SignalPanned. It is enlisted while a finger holds it.
class PanState final : public Gesture {
 public:
  static constexpr Kind KIND = Kind::PAN;

  PanState() : Gesture(KIND) {}

  Eagerness GetEagerness() const override { return Eagerness::NEVER; }
  void Grab(const PointerEvent& event) override;
  void Follow(const PointerEvent& event) override;
  void Drop(const std::optional<Vector2>& velocity) override;
  void OnMembershipChanged() override;
  void OnShutdown() override { holder = 0; }
  void OnStageDestroyed() override { signalPanned.DisconnectAll(); }

  Signal<void(Actor, PanGesture)> signalPanned;

 private:
  void Announce(PanGesture::State state, const Vector2& velocity);

  VelocityTracker mTracker;
  Vector2 mPosition;
  Vector2 mAnnounced;
  bool mStarted = false;
};

}  // namespace DaliDynamics::Internal
