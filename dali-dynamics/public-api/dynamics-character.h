#pragma once

#include <dali-dynamics/public-api/character-contact.h>
#include <dali-dynamics/public-api/dynamics-body.h>
#include <dali-dynamics/public-api/dynamics-character-settings.h>
#include <dali-dynamics/public-api/dynamics-query.h>

#include <vector>

namespace DaliDynamics {

/// An actor that is moved by intent, not by forces: it walks, slides along walls, climbs stairs and rides platforms.
///
/// Drive it by hand, with SetLinearVelocity() and DynamicsWorld::UpdateCharacter(), or let the stage drive it, with
/// Walk() and Jump(). What it tells of its ground and contacts is as of its last update.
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

  /// Assigned on first joining a stage's world; another stage gives another.
  CharacterId GetId() const;
  /// Empty once it is disabled.
  Actor GetActor() const;
  /// The kinematic body that queries, collision signals and other bodies meet. Its setters are refused.
  DynamicsBody GetBody() const;
  /// Takes on a convex shape, and moves the actor so that its feet stay where they are. Where there is no room it
  /// returns false and changes nothing.
  bool SetShape(DynamicsShape shape, const QueryFilter& filter = {}) const;

  /// The whole velocity in px/s, gravity and ground included. UpdateCharacter() leaves it as it is. A character that
  /// the stage drives flies on with it until it lands.
  void SetLinearVelocity(const Vector3& velocity) const;
  /// The velocity that it tries to move with.
  Vector3 GetLinearVelocity() const;
  /// The velocity that it did move with in its last update, in px/s.
  Vector3 GetCurrentLinearVelocity() const;

  /// Has the stage move it at this velocity over the ground, in px/s, until the next call. After the first Walk(),
  /// Jump() or KnockBack(), each tick adds gravity and the ground's motion, and updates it.
  void Walk(const Vector3& velocity) const;
  /// See Walk().
  Vector3 GetWalkVelocity() const;
  /// Leaves the ground at this speed, in px/s, with coyote time and jump buffering.
  void Jump(float speed) const;
  /// Cuts a jump short: it keeps this share of its rising speed, clamped to 0..1. Call it when the key is let go.
  void CutJump(float share = 0.5F) const;
  /// Adds a velocity, in px/s. The part along up throws it, and the rest fades; see SetKnockBackTime().
  void KnockBack(const Vector3& velocity) const;
  /// Lets it fall through the one-way body that it stands on. Returns whether it stands on one.
  bool DropThrough() const;
  /// Whether the stage updates it.
  bool IsDrivenByStage() const;
  /// Hands it back to UpdateCharacter(), with the velocity that it has.
  void StopDriving() const;
  /// The stage stops updating a character that has stood still for half a second, until something near it changes.
  bool IsSleeping() const;
  /// Has the stage update it again. Call it when your listener would now decide differently.
  void WakeUp() const;

  /// IN_AIR until its first update.
  GroundState GetGroundState() const;
  /// Of the ground or the steep ground; otherwise ZERO.
  Vector3 GetGroundNormal() const;
  /// Of that ground beneath it, in px/s, as AdjustBodyVelocity left it; otherwise ZERO.
  Vector3 GetGroundVelocity() const;
  /// That ground's actor; otherwise empty.
  Actor GetGroundActor() const;
  /// All that it touches, sensors included, sorted by key.
  std::vector<CharacterContact> GetContacts() const;

  /// After an update, each contact that it added. A slot may do anything.
  Signal<void(DynamicsCharacter, CharacterContact)>& SignalContactAdded() const;
  /// After an update, each contact that lasted through it.
  Signal<void(DynamicsCharacter, CharacterContact)>& SignalContactPersisted() const;
  /// After those, each contact that ended. The contacts of a character that leaves its world end with the next frame.
  Signal<void(DynamicsCharacter, CharacterContactKey)>& SignalContactRemoved() const;
};

}  // namespace DaliDynamics
