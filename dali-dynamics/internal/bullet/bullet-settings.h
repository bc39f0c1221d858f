#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <dali-dynamics/internal/common/settings.h>

#include <optional>
#include <string>

// Bullet's setters cannot report an error. So a setting that would have no effect is detected afterwards, and undone.
namespace DaliDynamics::Internal {

/// A Bullet setter that the program has called to no effect, with a message that says what to do instead.
struct RefusedSetting {
  const char* setter;
  std::string why;
};

/// The btRigidBody properties that an actor's body takes from its DynamicsBody handle, and so must not be set through
/// Bullet.
struct HandleSettings {
  explicit HandleSettings(const btRigidBody& body);

  /// Returns the first property whose value in `body` differs from the stored value.
  std::optional<RefusedSetting> FindChange(const btRigidBody& body) const;

  /// Writes all the stored values back into `body`.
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
  int kind;  // the collision flags for static, kinematic and no contact response
  int flags;
};

/// Returns the first of an object's settings that only Bullet's own solver supports.
std::optional<RefusedSetting> FindStockSetting(const btCollisionObject& object, bool planar);

/// Resets every setting that FindStockSetting() looks for to Bullet's default.
void ClearStockSettings(btCollisionObject& object, bool planar);

inline constexpr const char* NEEDS_STOCK_WORLD =
    "only Bullet's own solver supports this setting; make the world with DynamicsWorldConfig::SetTuning(STOCK)";

}  // namespace DaliDynamics::Internal
