#pragma once

#include <dali-dynamics/internal/character/character-settings.h>
#include <dali-dynamics/internal/character/walker.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

/// Pushes the dynamic bodies in a character's way up to its speed, with no more than its strength.
void PushBodies(WorldState& world, Surroundings& surroundings, const Walker& walker, const Vector3& velocity,
                float strength);

/// The force of a character's feet on the dynamic body that it stands on: its weight, less what goes into accelerating
/// it along with that body. So even a light platform, or a ball, moves as if it had the character's mass too.
class GroundLoad {
 public:
  /// `shifted` is whether the character has moved.
  void Apply(WorldState& world, Surroundings& surroundings, const Walker& walker, const CharacterSettings& traits,
             bool shifted);
  /// Wakes the body, so that it can spring back.
  void Lift(WorldState& world);

 private:
  BodyId mBody = BodyId::NONE;
  Vector3 mForce;     // kg·px/s²
  Vector3 mVelocity;  // of the ground, in the last update
  float mWeight = 0;
};

}  // namespace DaliDynamics::Internal
