#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/behaviors/spaces.h>

namespace DaliDynamics::Internal {

/// Springs a body to its place in its parent, and keeps it there. The spring works on the actor's own position, so the
/// parent may move meanwhile, and the body follows as a kinematic one. It is enlisted only while the actor is away.
class HomeState final : public ActorBehavior {
 public:
  static constexpr Kind KIND = Kind::HOME;

  /// As Actor::SetPosition() and SetOrientation() take it.
  struct Place {
    bool operator==(const Place&) const = default;

    Vector3 position;
    Quaternion orientation;
  };

  HomeState() : ActorBehavior(KIND) {}

  /// Null unless that actor's body has been sent home, and has not left.
  static HomeState* FindActive(const Node* node);

  void SetPlace(BodyState& body, const Place& place);
  /// Null unless that body has one.
  const Place* FindPlace(const BodyState& body) const;
  /// The velocity is in the working space.
  void Start(BodyState& body, const Spring& spring, const Vector3& velocity);
  void Leave();
  /// A finger has taken the actor.
  void Lift() { mArrived = false; }
  /// The finger has let go, at those velocities in the working space.
  void Resume(const Vector3& velocity, const Vector3& spin);
  /// In the parent.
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

  std::weak_ptr<BodyState> mBody;  // a later body of the actor starts without a home
  Place mPlace;
  Spring mSpring{};
  // The spring's own state, in the parent. An offset is finer than a position far from the origin.
  Vector3 mOffset;
  Vector3 mVelocity;
  Vector3 mSpin;
  bool mArrived = false;
};

}  // namespace DaliDynamics::Internal
