#pragma once

#include <dali-dynamics/public-api/actor.h>

namespace DaliDynamics {

namespace Internal {
struct CollisionAccess;
}

/// One pair of bodies in one tick. A small value that stays valid, and keeps both actors alive, while you keep it.
class DynamicsCollision {
 public:
  /// For DALi's pointer spelling.
  const DynamicsCollision* operator->() const { return this; }

  /// In a body's own signal and contacts, that body's actor; otherwise the one with the lower body id.
  Actor GetActorA() const { return mActorA; }
  /// The other actor.
  Actor GetActorB() const { return mActorB; }
  /// GetImpulse() over the length of a tick, in N. Always above 0 while touching, and exactly 0 once ended.
  float GetImpactForce() const { return mForce; }
  /// The normal impulse summed over the pair's points and the tick's sub-steps, in N·s. A touch that pushes nothing
  /// gives 1e-9, and an end 0.
  float GetImpulse() const { return mImpulse; }
  /// The closing speed along the normal before the hit, in px/s.
  float GetImpactSpeed() const { return mSpeed; }
  /// Whether the two have parted.
  bool IsEnded() const { return mForce == 0; }
  /// Whether one is a sensor to the other.
  bool IsSensor() const { return mSensor; }
  /// The point in A's own space.
  Vector3 GetPointOnA() const { return mPointOnA; }
  /// The point in B's own space.
  Vector3 GetPointOnB() const { return mPointOnB; }
  /// Where they touch, or last touched, in simulation space.
  Vector3 GetPoint() const { return mPoint; }
  /// Of length 1, from B toward A.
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
