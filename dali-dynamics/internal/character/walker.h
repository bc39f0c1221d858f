#pragma once

#include <dali-dynamics/internal/character/surroundings.h>
#include <dali-dynamics/internal/character/tuning.h>
#include <dali-dynamics/public-api/dynamics-character.h>

namespace DaliDynamics::Internal {

/// What a character stands or slides on.
struct Ground {
  bool Holds() const { return state == DynamicsCharacter::ON_GROUND; }

  DynamicsCharacter::GroundState state = DynamicsCharacter::IN_AIR;
  BodyId body = BodyId::NONE;
  std::uint32_t part = 0;
  Vector3 point;  // from the character's centre
  Vector3 normal;
  Vector3 velocity;
};

/// Moves a character through one update. It gathers the surfaces around the character as half-spaces, and takes the
/// move nearest to the wanted one that lies in them all. A long move is cut into shorter ones, called strides.
class Walker {
 public:
  /// `tick` is the time in s over which the ground's velocity is measured, if the update itself takes no time.
  Walker(Surroundings& surroundings, const Stature& stature, const Ground& ground, float tick)
      : mSurroundings(surroundings), mStature(stature), mGround(ground), mTick(tick) {}

  // The move: walker.cpp.
  /// `carried` is the part of the velocity that comes from the ground.
  void Move(const Vector3& carried, const Vector3& own);
  /// Reports to the listener everything that the character touches, or met on the way.
  void Report();

  // The ground: walker-ground.cpp.
  /// Finds the character's contacts and ground without moving it, `secondsLater` after its last update.
  void LookAround(float secondsLater);
  /// The velocity that keeps the character on the same spot of its ground over this update.
  Vector3 FindCarryingVelocity();

  const Vector3& GetPlace() const { return mAt; }
  /// The velocity with which the character tried to move.
  Vector3 GetVelocity() const { return mVelocity + mCarried; }
  const Ground& GetGround() const { return mGround; }
  /// The solids that the character touches at its present position.
  const ContactPlanes& GetTouches() const { return mTouches; }
  const ContactPlanes& GetSensors() const { return mSensors; }

 private:
  // walker.cpp
  /// The contact planes at the start of the move. Only the overlaps that may push the character keep a negative
  /// separation.
  ContactPlanes MeetArrivals(const Vector3& wanted);
  /// Moves the character out of several fixed parts at once, and replaces `planes` with what it then touches.
  void LeaveDeepOverlap(ContactPlanes& planes);
  void MakeRoom(ContactPlanes& planes) const;
  bool EscapeUpward(ContactPlanes& planes) const;
  void DropGrazes(const Vector3& wanted, ContactPlanes& planes) const;
  Vector3 Slide(Vector3 at, Vector3 wanted, ContactPlanes& planes);
  void Stride(const Vector3& wanted, ContactPlanes& planes);

  // walker-ground.cpp
  void NoteFooting(ContactPlane& contactPlane);
  bool IsPushedAside(const ContactPlane& contactPlane) const;
  bool IsEdgeOfTread(const ContactPlane& contactPlane);
  void AimSteps();
  bool IsLeaving(const ContactPlane& contactPlane);
  void FindTouches(float groundReach = 0);
  void FindGround();
  Vector3 FindChordVelocity(std::uint32_t neighbour, const Vector3& point, float secondsAgo);
  void StepUp(const Vector3& wanted, const Vector3& achieved, const ContactPlanes& planes);
  bool StickToFloor();

  Surroundings& mSurroundings;
  const Stature& mStature;
  Ground mGround;
  float mTick;
  Vector3 mAt;
  Vector3 mVelocity;  // relative to the ground, if the character stands on any
  Vector3 mCarried;
  bool mWalking = false;  // the character is on the ground, and is not jumping
  float mHighestStep = 0;
  ContactPlanes mTouches;
  ContactPlanes mSensors;
  ContactPlanes mMetOnTheWay;
};

}  // namespace DaliDynamics::Internal
