#pragma once

#include <dali-dynamics/internal/character/character-settings.h>
#include <dali-dynamics/internal/character/walker.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

/// Pushes the dynamic bodies in a character's way up to its speed, with no more than its strength.
void PushBodies(WorldState& world, Surroundings& surroundings, const Walker& walker, const Vector3& velocity,
                float strength);

/// The weight with which a character presses on the dynamic body that it stands on. Ground that gives way feels less of
/// it, as in a falling lift, so that even a light platform moves as if it had the character's mass too.
class GroundLoad {
 public:
  /// `shifted` is whether the character has moved.
  void Apply(WorldState& world, Surroundings& surroundings, const Walker& walker, const CharacterSettings& traits,
             bool shifted);
  /// Wakes the body, so that it can spring back.
  void Lift(WorldState& world);

 private:
  BodyId mBody = BodyId::NONE;
  float mForce = 0;  // kg·px/s²
  float mSinkingSpeed = 0;
  float mWeight = 0;
};

}  // namespace DaliDynamics::Internal
