#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <dali-dynamics/internal/common/settings.h>

#include <optional>
#include <string>

// Bullet's setters cannot refuse anything, so a setting that would have no effect is found afterwards, and undone.
namespace DaliDynamics::Internal {

/// A setter that the program has called in vain, and what it should do instead.
struct RefusedSetting {
  const char* setter;
  std::string why;
};

/// What a btRigidBody has that an actor's body takes from its handle.
struct HandleSettings {
  explicit HandleSettings(const btRigidBody& body);

  /// The first that differs in the body.
  std::optional<RefusedSetting> FindChange(const btRigidBody& body) const;

  /// Gives all of them back to it.
  void Restore(btRigidBody& body) const;

  btCollisionShape* shape;
  float inverseMass;
  btVector3 inverseInertia;
  btVector3 gravity;
  btVector3 linearFactor;
  btVector3 angularFactor;
  float friction;
  float restitution;
  std::pair<float, float> damping;
  std::pair<float, float> sleepingThresholds;
  int kind;  // static, kinematic or without response
  int flags;
};

/// The first setting of an object that only Bullet's own solver would heed.
std::optional<RefusedSetting> FindStockSetting(const btCollisionObject& object, bool planar);

/// Sets all of those to Bullet's defaults.
void ClearStockSettings(btCollisionObject& object, bool planar);

inline constexpr const char* NEEDS_STOCK_WORLD =
    "only Bullet's own solver heeds that; make the world with DynamicsWorldConfig::SetTuning(STOCK)";

}  // namespace DaliDynamics::Internal
