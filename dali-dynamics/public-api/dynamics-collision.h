#pragma once

#include <dali-dynamics/public-api/actor.h>

namespace DaliDynamics {

namespace Internal {
struct CollisionAccess;
}

/// A contact between two bodies in one tick. It is a plain value that you may keep, and keeps both actors alive.
class DynamicsCollision {
 public:
  /// For DALi's pointer spelling.
  const DynamicsCollision* operator->() const { return this; }
  /// False only for one that was default-constructed, like an empty handle in DALi.
  explicit operator bool() const { return static_cast<bool>(mActorA); }

  /// In a body's own signal and contacts, that body's actor; otherwise the one with the lower body id.
  Actor GetActorA() const { return mActorA; }
  /// The other actor.
  Actor GetActorB() const { return mActorB; }
  /// GetImpulse() over the length of a tick, in N. Always above 0 while touching, and exactly 0 once ended.
  float GetImpactForce() const { return mForce; }
  /// The normal impulse summed over the pair's points and the tick's sub-steps, in N·s. A touch without force,
  /// such as a sensor's, gives 1e-9, so that 0 always means an end.
  float GetImpulse() const { return mImpulse; }
  /// The closing speed along the normal before the hit, in px/s; 0 once ended.
  float GetImpactSpeed() const { return mSpeed; }
  /// Whether the two have parted.
  bool IsEnded() const { return mForce == 0; }
  /// Whether one is a sensor to the other.
  bool IsSensor() const { return mSensor; }
  /// The contact point in A's own space, in px from its centre.
  Vector3 GetPointOnA() const { return mPointOnA; }
  /// The contact point in B's own space, in px from its centre.
  Vector3 GetPointOnB() const { return mPointOnB; }
  /// Where they touch, or last touched, in simulation space.
  Vector3 GetPoint() const { return mPoint; }
  /// A unit vector from B toward A, in simulation space. (Box2D's points from A to B.)
  Vector3 GetNormal() const { return mNormal; }

 private:
  friend struct Internal::CollisionAccess;

  Actor mActorA;
  Actor mActorB;
  Vector3 mPointOnA;
  Vector3 mPointOnB;
  Vector3 mPoint;
  Vector3 mNormal;
  float mForce = 0;
  float mImpulse = 0;
  float mSpeed = 0;
  bool mSensor = false;
};

}  // namespace DaliDynamics
