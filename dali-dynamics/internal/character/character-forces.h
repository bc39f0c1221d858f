#pragma once

#include <dali-dynamics/internal/character/character-settings.h>
#include <dali-dynamics/internal/character/walker.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

/// Pushes the dynamic bodies in a character's way up to its speed, with no more than its strength.
void PushBodies(WorldState& world, BodyIndex character, Surroundings& surroundings, const Walker& walker,
                const Vector3& velocity, float strength);

/// Rests a character's mass on the dynamic body that it stands on, and wakes that when the load changes.
class GroundLoad {
 public:
  /// `shifted` is whether the character has moved over its ground, and `skid` what it fell behind that by.
  void Apply(WorldState& world, BodyIndex character, Surroundings& surroundings, const Walker& walker,
             const CharacterSettings& traits, bool shifted, const Vector3& skid);
  /// Wakes the body, so that it can spring back.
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
