#pragma once

#include <dali-dynamics/public-api/character-contact.h>
#include <dali-dynamics/public-api/export.h>

namespace DaliDynamics {

/// Takes part in the updates of a world's characters, on the thread that runs them.
///
/// Only ContactRemoved() may change the stage; from the other methods a change is refused with a DaliException. If one
/// of those throws, the update finishes without the listener, delivers no removals to it, and then rethrows.
class DALI_DYNAMICS_API CharacterContactListener {
 public:
  virtual ~CharacterContactListener() = default;

  /// Gets a body's own velocity. What it leaves there carries the character, as a conveyor does. It may be called any
  /// number of times, in any order.
  virtual void AdjustBodyVelocity(CharacterId character, BodyId body, std::uint64_t userData, BodyVelocity& velocity);
  /// False lets the character through. It may be called any number of times, also for contacts that come to nothing.
  virtual bool ContactValidate(CharacterId character, const CharacterContact& contact);
  /// Once in an update, for a contact that did not touch at the end of the previous one.
  virtual void ContactAdded(CharacterId character, const CharacterContact& contact, CharacterContactSettings& settings);
  /// Once in an update, for a contact that did. The settings start from their defaults each time.
  virtual void ContactPersisted(CharacterId character, const CharacterContact& contact,
                                CharacterContactSettings& settings);
  /// After the update, sorted by key. What the key names may be gone. If it throws, later removals are lost.
  virtual void ContactRemoved(CharacterId character, CharacterContactKey key);
};

}  // namespace DaliDynamics
