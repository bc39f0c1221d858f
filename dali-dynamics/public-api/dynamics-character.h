#pragma once

#include <dali-dynamics/public-api/character-contact.h>
#include <dali-dynamics/public-api/dynamics-body.h>
#include <dali-dynamics/public-api/dynamics-character-settings.h>
#include <dali-dynamics/public-api/dynamics-query.h>

#include <vector>

namespace DaliDynamics {

/// A kinematic character controller, from Actor::EnableCharacter(). You give it a velocity, not forces, and it slides
/// along walls, climbs stairs and rides platforms. Vectors are in simulation space.
///
/// Either let the stage drive it, with Walk() and Jump(), or drive it yourself, with SetLinearVelocity() and
/// DynamicsWorld::UpdateCharacter(). Its ground and contacts are those of its last update.
class DALI_DYNAMICS_API DynamicsCharacter : public DynamicsCharacterSettings {
 public:
  /// What holds it up.
  enum GroundState {
    ON_GROUND,        ///< it stands
    ON_STEEP_GROUND,  ///< it slides down ground that is past its slope limit
    NOT_SUPPORTED,    ///< it touches only walls or ceilings, or ground that it is leaving
    IN_AIR            ///< it touches nothing solid
  };

  /// For DALi's pointer spelling.
  const DynamicsCharacter* operator->() const { return this; }
  /// Makes it empty.
  DynamicsCharacter& operator=(std::nullptr_t /*null*/) { return *this = DynamicsCharacter(); }

  /// NONE until it first joins a world. It gets a new id if it moves to another stage.
  CharacterId GetId() const;
  /// Empty once it is disabled.
  Actor GetActor() const;
  /// The kinematic body that stands for it in queries and collisions. That body's setters throw.
  DynamicsBody GetBody() const;
  /// Changes to another convex shape, as for crouching, and moves the actor so that its feet stay in place. If there is
  /// no room for the shape, it returns false and changes nothing.
  bool SetShape(DynamicsShape shape, const QueryFilter& filter = {}) const;

  /// The velocity to move with, in px/s. If you drive it yourself, include gravity and the ground's velocity:
  /// UpdateCharacter() neither adds them nor changes this value. If the stage drives the character, this call launches
  /// it with that velocity, which applies until it lands.
  void SetLinearVelocity(const Vector3& velocity) const;
  /// The velocity that it tries to move with.
  Vector3 GetLinearVelocity() const;
  /// The velocity that it did move with in its last update, in px/s.
  Vector3 GetCurrentLinearVelocity() const;

  /// Sets its walking velocity relative to the ground, in px/s, until the next call. From the first Walk(), Jump() or
  /// KnockBack() on, the stage drives it: each tick adds gravity and the ground's velocity, and updates it.
  void Walk(const Vector3& velocity) const;
  /// See Walk().
  Vector3 GetWalkVelocity() const;
  /// Jumps at this upward speed, in px/s. See SetCoyoteTime() and SetJumpBufferTime().
  void Jump(float speed) const;
  /// Cuts a jump short: multiplies its upward speed by `share`, clamped to 0..1. Call it when the key is released.
  void CutJump(float share = 0.5F) const;
  /// Adds a velocity, in px/s, as from a hit. The upward part launches it, and the sideways part fades; see
  /// SetKnockBackTime().
  void KnockBack(const Vector3& velocity) const;
  /// Lets it fall through the one-way body that it stands on. Returns whether it stands on one.
  bool DropThrough() const;
  /// Whether the stage updates it.
  bool IsDrivenByStage() const;
  /// Stops the stage from driving it, so that you can call UpdateCharacter(). It keeps its velocity.
  void StopDriving() const;
  /// Whether the stage has stopped updating it, after half a second of standing still. A change nearby wakes it.
  bool IsSleeping() const;
  /// Wakes it. Call it when your CharacterContactListener would now answer differently.
  void WakeUp() const;

  /// IN_AIR until its first update.
  GroundState GetGroundState() const;
  /// The normal of the ground, when ON_GROUND or ON_STEEP_GROUND; otherwise ZERO.
  Vector3 GetGroundNormal() const;
  /// The velocity of that ground under it, in px/s, after CharacterContactListener::AdjustBodyVelocity(); otherwise
  /// ZERO.
  Vector3 GetGroundVelocity() const;
  /// The ground's actor, when ON_GROUND or ON_STEEP_GROUND; otherwise empty.
  Actor GetGroundActor() const;
  /// All that it touches, sensors included, sorted by key.
  std::vector<CharacterContact> GetContacts() const;

  /// After an update, for each new contact. Unlike a listener, a slot may change the stage.
  Signal<void(DynamicsCharacter, CharacterContact)>& SignalContactAdded() const;
  /// After an update, for each contact that goes on.
  Signal<void(DynamicsCharacter, CharacterContact)>& SignalContactPersisted() const;
  /// After those two signals, for each contact that ended. When a character leaves its world, its contacts end in the
  /// next frame.
  Signal<void(DynamicsCharacter, CharacterContactKey)>& SignalContactRemoved() const;
};

}  // namespace DaliDynamics
