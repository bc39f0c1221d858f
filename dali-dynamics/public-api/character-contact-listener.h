#pragma once

#include <dali-dynamics/public-api/character-contact.h>
#include <dali-dynamics/public-api/export.h>

namespace DaliDynamics {

/// Callbacks that filter and adjust the contacts of a world's characters, on the thread that updates them. See
/// DynamicsWorld::SetCharacterContactListener().
///
/// Only ContactRemoved() may change the stage; in the other methods a change throws a DaliException. If one of those
/// methods throws, the update finishes without calling the listener again, not even for removals, and then rethrows.
class DALI_DYNAMICS_API CharacterContactListener {
 public:
  virtual ~CharacterContactListener() = default;

  /// Lets you change the velocity that the character sees a body as having, to make a conveyor, for example. The body
  /// itself is not affected. It may be called any number of times, in any order.
  virtual void AdjustBodyVelocity(CharacterId character, BodyId body, std::uint64_t userData, BodyVelocity& velocity);
  /// Return false to ignore the contact, so that the character passes through. It may be called any number of times,
  /// also for contacts that are never added.
  virtual bool ContactValidate(CharacterId character, const CharacterContact& contact);
  /// Called once in an update for each contact that is new since the previous update.
  virtual void ContactAdded(CharacterId character, const CharacterContact& contact, CharacterContactSettings& settings);
  /// Called once in an update for each contact that goes on. The settings start from their defaults each time.
  virtual void ContactPersisted(CharacterId character, const CharacterContact& contact,
                                CharacterContactSettings& settings);
  /// Called after the update for each contact that ended, in the order of their keys. The other body or character may
  /// no longer exist. If it throws, the remaining removals are not delivered.
  virtual void ContactRemoved(CharacterId character, CharacterContactKey key);
};

}  // namespace DaliDynamics
