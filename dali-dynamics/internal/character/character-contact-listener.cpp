#include <dali-dynamics/public-api/character-contact-listener.h>

namespace DaliDynamics {

void CharacterContactListener::AdjustBodyVelocity(CharacterId /*character*/, BodyId /*body*/,
                                                  std::uint64_t /*userData*/, BodyVelocity& /*velocity*/) {}

bool CharacterContactListener::ContactValidate(CharacterId /*character*/, const CharacterContact& /*contact*/) {
  return true;
}

void CharacterContactListener::ContactAdded(CharacterId /*character*/, const CharacterContact& /*contact*/,
                                            CharacterContactSettings& /*settings*/) {}

void CharacterContactListener::ContactPersisted(CharacterId /*character*/, const CharacterContact& /*contact*/,
                                                CharacterContactSettings& /*settings*/) {}

void CharacterContactListener::ContactRemoved(CharacterId /*character*/, CharacterContactKey /*key*/) {}

}  // namespace DaliDynamics
