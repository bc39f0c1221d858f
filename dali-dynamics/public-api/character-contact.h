#pragma once

#include <dali-dynamics/public-api/ids.h>
#include <dali-dynamics/public-api/vector3.h>

#include <compare>
#include <cstdint>

namespace DaliDynamics {

/// A body's velocity, in simulation space.
struct BodyVelocity {
  Vector3 linear;   ///< of its centre of mass, in px/s
  Vector3 angular;  ///< in rad/s
};

/// Identifies one contact of a character for as long as it lasts.
struct CharacterContactKey {
  /// By body, then character, then sub-shape.
  auto operator<=>(const CharacterContactKey&) const = default;

  BodyId body = BodyId::NONE;                 ///< NONE where the other is a character
  CharacterId character = CharacterId::NONE;  ///< NONE where the other is a body
  std::uint32_t subShape = 0;                 ///< which convex part, mesh triangle or wall of the boundary
};

/// Where a character touches a body or another character, in simulation space.
struct CharacterContact {
  CharacterContactKey key;     ///< what it touches
  Vector3 position;            ///< on the other's surface
  Vector3 normal;              ///< a unit vector toward the character
  Vector3 velocity;            ///< of the other's surface there, as AdjustBodyVelocity left it, in px/s
  float distance = 0;          ///< the separation, in px; negative in overlap
  std::uint64_t userData = 0;  ///< of the other body or character
  bool isSensor = false;       ///< a sensor is reported, and never blocks
};

/// What a listener may decide about one contact, for one update.
struct CharacterContactSettings {
  bool canPushCharacter = true;    ///< if false the other still blocks the character, but cannot push it
  bool canReceiveImpulses = true;  ///< if false the character neither pushes the body nor weighs on it
};

}  // namespace DaliDynamics
