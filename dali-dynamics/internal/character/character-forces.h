#pragma once

#include <dali-dynamics/internal/character/character-settings.h>
#include <dali-dynamics/internal/character/walker.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

/// Pushes the dynamic bodies in a character's way up to the character's speed, with no more than its strength. The
/// pushes act as forces in the next tick.
void PushBodies(WorldState& world, BodyIndex character, Surroundings& surroundings, const Walker& walker,
                const Vector3& velocity, float strength);

/// Puts a character's weight on the dynamic body that it stands on, as a Load: a point mass that the solver ties to
/// that body. The body is woken when the load changes.
class GroundLoad {
 public:
  /// `shifted` is whether the character has moved relative to its ground. `skid` is the part of the ground's velocity
  /// that the character could not follow.
  void Apply(WorldState& world, BodyIndex character, Surroundings& surroundings, const Walker& walker,
             const CharacterSettings& traits, bool shifted, const Vector3& skid);
  /// Removes the load, and wakes the body so that it can spring back.
  void Lift(WorldState& world, BodyIndex character);
  void Serialize(Archive& archive) {
    archive.Count("loadedBody", mBody);
    archive.Number("loadedWith", mWeight);
  }

 private:
  BodyId mBody = BodyId::NONE;
  float mWeight = 0;
};

}  // namespace DaliDynamics::Internal
