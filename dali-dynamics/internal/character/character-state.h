#pragma once

#include <dali-dynamics/internal/character/character-forces.h>
#include <dali-dynamics/internal/character/contact-queue.h>
#include <dali-dynamics/internal/character/gait.h>
#include <dali-dynamics/internal/common/slot-owner.h>

namespace DaliDynamics::Internal {

class CharacterService;

/// A character has the same id as its body.
inline CharacterId ToCharacterId(BodyId id) { return static_cast<CharacterId>(id); }

/// The object behind a DynamicsCharacter, and also the kinematic body with which the rest of the world collides. An
/// update moves the character first, and the body follows in the next tick. Either the stage drives the updates, or
/// user code runs them ("by hand"). Bullet's btKinematicCharacterController is not used, because it has no contact
/// listener and pushes nothing.
class CharacterState final : public BodyState, public CharacterSettingsOwner, public SlotOwner {
 public:
  static constexpr Kind KIND = Kind::CHARACTER;

  explicit CharacterState(const CharacterConfigState& config);

  /// Null if the body is not a character.
  static CharacterState* Of(BodyState& body) {
    return body.StandsIn() ? dynamic_cast<CharacterState*>(&body) : nullptr;
  }
  static const CharacterState* Of(const BodyState& body) { return Of(const_cast<BodyState&>(body)); }

  DynamicsCharacter CharacterHandle() { return HandleTo<DynamicsCharacter>(this); }
  /// Null unless the character is a member of a world.
  CharacterService* GetService() const { return mService; }
  const Ground& GetGround() const { return mGround; }
  std::span<const CharacterContact> GetContacts() const { return mContacts; }
  /// The up direction. In a planar world it is projected onto the plane, unless it points almost along z.
  Vector3 GetUp() const;

  // Life cycle: character-state.cpp.
  void OnMembershipChanged() override;
  void OnStageDestroyed() override;
  void DisconnectSlots() override { queue.DisconnectSlots(); }
  void OnNodeChanged(NodeChange change) override;
  void OnAlerted() override;
  void SetFilter(const CollisionFilter& filter) override;
  void OnTraitsChanged() override { Rouse(); }
  /// Wakes the character if the stage drives it, and requests a frame.
  void Rouse();
  bool IsDrivenByStage() const { return mDriven; }
  void SetDriven(bool driven);
  void SetWholeVelocity(const Vector3& velocity);
  Vector3 GetWholeVelocity() const;
  bool DropThrough();
  void HashState(StateHash& hash) const;

  // Updates: character-update.cpp. The character must be a member of a world, and the stage must be read-only. Each
  // returns the exception that the listener or the filter threw, if any.
  std::exception_ptr UpdateByHand(float seconds, const QueryFilter& filter);
  std::exception_ptr UpdateByStage(float seconds);
  std::exception_ptr RefreshContacts(const QueryFilter& filter);
  /// Rethrows the filter's exception.
  bool TryShape(const ShapeChoice& choice, const QueryFilter& filter);

  // For restoring a snapshot: character-archive.cpp.
  std::vector<CharacterContact> TakeContacts() { return std::exchange(mContacts, {}); }
  /// Queues the events for the differences between `before` and the present contacts.
  void QueueDifferences(std::span<const CharacterContact> before, Scene& stage,
                        const std::shared_ptr<CharacterContactListener>& listener);

  Gait gait{traits};
  ContactQueue queue;
  Vector3 actualVelocity;
  float stillSeconds = 0;
  std::uint64_t updatedAtTick = 0;  // the world's tick count at the last update, plus one
  ListSlot memberSlot = NOT_LISTED;
  ListSlot drivenSlot = NOT_LISTED;
  ListSlot outdatedSlot = NOT_LISTED;
  int outdatedFrames = 0;
  bool owesEvents = false;

 private:
  struct Update;

  void SerializeOwnState(StageArchive& archive) override;
  void RequireShapeFits(const Call& call, const DynamicsShape& shape) const override { ChooseConvexShape(call, shape); }
  void LeaveService();
  bool OnlyFacesElsewhere() const;
  Pose GetLatestPose() const;
  Stature MeasureStature(const Geometry& shape, const Quaternion& turn) const;
  void MoveWith(Update& update, const Vector3& ride, const Vector3& own, bool willing);
  std::exception_ptr Finish(Update& update);
  void TakePlace(const Update& update);
  void TellEngine(Update& update);

  CharacterService* mService = nullptr;
  Vector3 mVelocity;  // used when updated by hand
  Ground mGround;
  GroundLoad mLoad;
  std::optional<Drop> mDrop;
  std::vector<CharacterContact> mContacts;
  std::vector<BodyId> mPassed;  // from the last update: the bodies that it may pass through, and dynamic ground
  float mSecondsAhead = 0;      // by which the character leads its kinematic body
  bool mDisplaced = true;       // moved since the last update, so `mGround` may be out of date
  bool mLost = false;
  bool mDriven = false;
};

}  // namespace DaliDynamics::Internal
