#pragma once

#include <dali-dynamics/public-api/dynamics-character-settings.h>

namespace DaliDynamics {

/// Describes a character. It is copied when a character is made from it, so one config serves many actors.
class DALI_DYNAMICS_API DynamicsCharacterConfig : public DynamicsCharacterSettings {
 public:
  /// With every default.
  static DynamicsCharacterConfig New();
  /// For DALi's pointer spelling.
  const DynamicsCharacterConfig* operator->() const { return this; }
  /// Makes it empty.
  DynamicsCharacterConfig& operator=(std::nullptr_t /*null*/) { return *this = DynamicsCharacterConfig(); }

  /// A convex shape, centred on the actor. Default: a capsule that fits the actor's size and follows it.
  void SetShape(DynamicsShape shape) const;
};

}  // namespace DaliDynamics
