#pragma once

#include <dali-dynamics/internal/character/character-forces.h>
#include <dali-dynamics/internal/character/contact-queue.h>
#include <dali-dynamics/internal/character/gait.h>
#include <dali-dynamics/internal/common/slot-owner.h>

namespace DaliDynamics::Internal {

class CharacterService;

/// A character has the number of its body.
inline CharacterId ToCharacterId(BodyId id) { return static_cast<CharacterId>(id); }

/// The object behind a DynamicsCharacter, and the kinematic body that the rest of the world meets. The character moves
/// first, and that body follows with the next tick.
class CharacterState final : public BodyState, public CharacterSettingsOwner, public SlotOwner {
 public:
  static constexpr Kind KIND = Kind::CHARACTER;

  explicit CharacterState(const CharacterConfigState& config);

  /// Null if the body is no character.
  static CharacterState* Of(BodyState& body) {
    return body.StandsIn() ? dynamic_cast<CharacterState*>(&body) : nullptr;
  }
  static const CharacterState* Of(const BodyState& body) { return Of(const_cast<BodyState&>(body)); }

  DynamicsCharacter CharacterHandle() { return HandleTo<DynamicsCharacter>(this); }
  /// Null unless it is a member of a world.
  CharacterService* GetService() const { return mService; }
  const Ground& GetGround() const { return mGround; }
  std::span<const CharacterContact> GetContacts() const { return mContacts; }
  /// As its world has it: a planar one has no slants in depth.
  Vector3 GetUp() const;

  // Its life: character-state.cpp.
  void OnMembershipChanged() override;
  void OnStageDestroyed() override;
  void Silence() override { queue.Silence(); }
  void OnNodeChanged(NodeChange change) override;
  void OnAlerted() override;
  void SetFilter(const CollisionFilter& filter) override;
  void OnTraitsChanged() override { Rouse(); }
  /// Has the stage update it, if it drives it, and asks for a frame.
  void Rouse();
  bool IsDrivenByStage() const { return mDriven; }
  void SetDriven(bool driven);
  void SetWholeVelocity(const Vector3& velocity);
  Vector3 GetWholeVelocity() const;
  bool DropThrough();
  void HashState(StateHash& hash) const;

  // Its updates: character-update.cpp. It is a member of a world, whose stage is read-only. They give the exception of
  // the listener or the filter, if any.
  std::exception_ptr UpdateByHand(float seconds, const QueryFilter& filter);
  std::exception_ptr UpdateByStage(float seconds);
  std::exception_ptr RefreshContacts(const QueryFilter& filter);
  /// Rethrows the filter's exception.
  bool TryShape(const ShapeChoice& choice, const QueryFilter& filter);

  // Around a snapshot that is restored: character-archive.cpp.
  std::vector<CharacterContact> TakeContacts() { return std::exchange(mContacts, {}); }
  /// Queues the events that lead from those contacts to its present ones.
  void QueueDifferences(std::span<const CharacterContact> before, Scene& stage,
                        const std::shared_ptr<CharacterContactListener>& listener);

  Gait gait{traits};
  ContactQueue queue;
  Vector3 actualVelocity;
  float stillSeconds = 0;
  std::uint64_t updatedAtTick = 0;  // one more than the world's count of ticks then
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
  Vector3 mVelocity;  // by hand
  Ground mGround;
  GroundLoad mLoad;
  std::optional<Drop> mDrop;
  std::vector<CharacterContact> mContacts;
  std::vector<BodyId> mPassed;  // in the last update: the bodies that let it through, and dynamic ground
  float mSecondsAhead = 0;      // of its kinematic body
  bool mDisplaced = true;       // since its last update, so its ground may be out of date
  bool mLost = false;
  bool mDriven = false;
};

}  // namespace DaliDynamics::Internal
