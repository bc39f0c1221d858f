#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/behaviors/spaces.h>

namespace DaliDynamics::Internal {

/// Springs a body to its home, which is a place in its parent, and keeps it there. The spring moves the actor within
/// its parent, so the parent may move meanwhile. The body is kinematic all that time, and follows the actor. This
/// behaviour is enlisted only while the actor is away from home.
class HomeState final : public ActorBehavior {
 public:
  static constexpr Kind KIND = Kind::HOME;

  /// A pose in the parent, as Actor::SetPosition() and SetOrientation() take it.
  struct Place {
    bool operator==(const Place&) const = default;

    Vector3 position;
    Quaternion orientation;
  };

  HomeState() : ActorBehavior(KIND) {}

  /// Null unless that actor's body has been sent home, and has not left.
  static HomeState* FindActive(const Node* node);

  void SetPlace(BodyState& body, const Place& place);
  /// Null unless that body has been given a home.
  const Place* FindPlace(const BodyState& body) const;
  /// The velocity is in the working space.
  void Start(BodyState& body, const Spring& spring, const Vector3& velocity);
  void Leave();
  /// Called when a finger grabs the actor.
  void Lift() { mArrived = false; }
  /// Called when the finger lets go. The velocities are in the working space.
  void Resume(const Vector3& velocity, const Vector3& spin);
  /// Both are in the parent's space.
  std::pair<Vector3, Vector3> GetVelocityAndSpin() const { return {mVelocity, mSpin}; }
  bool HasArrived() const { return mArrived; }

  void Drive(float seconds) override;
  bool NeedsFrames() const override { return true; }
  void OnNodeChanged(NodeChange change) override;
  void OnMembershipChanged() override;
  void Serialize(StageArchive& archive) override;

 private:
  Place GetPresentPlace() const { return {GetNode()->Position().Get(), GetNode()->Orientation().Get()}; }
  bool IsHeld() const;
  void TakeVelocity(const Vector3& velocity, const Vector3& spin);
  void ReturnIfAway();

  std::weak_ptr<BodyState> mBody;  // the body that has this home; a later body of the same actor starts without one
  Place mPlace;
  Spring mSpring{};
  // The spring's own state, in the parent's space. Far from the origin, an offset from home is more precise than a
  // position.
  Vector3 mOffset;
  Vector3 mVelocity;
  Vector3 mSpin;
  bool mArrived = false;
};

}  // namespace DaliDynamics::Internal
