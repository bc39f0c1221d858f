#pragma once

#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/dynamics-collision.h>

#include <tuple>

namespace DaliDynamics::Internal {

/// Fills in a DynamicsCollision, which users can only read.
struct CollisionAccess {
  static DynamicsCollision Make(const PairReport& pair, const BodyState& a, const BodyState& b, float impulse,
                                float force) {
    const Touch& touch = pair.touch;
    DynamicsCollision collision;
    collision.mActorA = a.GetActor()->Handle();
    collision.mActorB = b.GetActor()->Handle();
    collision.mPointOnA = a.ToOwnSpace(touch.onA);
    collision.mPointOnB = b.ToOwnSpace(touch.onB);
    collision.mPoint = touch.point;
    collision.mNormal = -touch.normal;
    collision.mImpulse = impulse;
    collision.mForce = force;
    collision.mSpeed = force > 0 ? pair.impactSpeed : 0;
    collision.mSensor = pair.sensor;
    return collision;
  }

  static DynamicsCollision FromOtherSide(DynamicsCollision collision) {
    std::swap(collision.mActorA, collision.mActorB);
    std::swap(collision.mPointOnA, collision.mPointOnB);
    collision.mNormal = -collision.mNormal;
    return collision;
  }

  /// Turns the collision of an end event into that of a start event, by giving it an impulse and a force.
  static DynamicsCollision WithPush(DynamicsCollision collision, float impulse, float force) {
    collision.mImpulse = impulse;
    collision.mForce = force;
    return collision;
  }

  /// References to all the fields that an end event uses, for serialization.
  static auto OpenEnd(DynamicsCollision& end) {
    return std::tie(end.mActorA, end.mActorB, end.mPointOnA, end.mPointOnB, end.mPoint, end.mNormal, end.mSensor);
  }
};

}  // namespace DaliDynamics::Internal
