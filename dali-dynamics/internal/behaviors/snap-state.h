#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/behaviors/mover.h>
#include <dali-dynamics/public-api/drag-behavior.h>

namespace DaliDynamics::Internal {

/// Queues SignalSnapped of the actor's body, if it has a body. The actor must be on a stage.
void AnnounceSnapped(const Node& node);

/// Springs an actor to a place and holds it there. It is enlisted only while something moves.
class SnapState final : public ActorBehavior {
 public:
  static constexpr Kind KIND = Kind::SNAP;

  struct Target {
    void Serialize(Archive& archive);

    Vector3 centre;
    std::optional<Quaternion> orientation;
    Spring spring;
    bool holds = true;      // false for coasting, which ends on arrival or when a dynamic body can take over
    bool inParent = false;  // whether the target is in the parent's space, and not in the working space
    std::optional<DragBounds> bounds{};  // the spring does not overshoot the stretch limit of these bounds
    bool fromSnapTo = false;             // started by SnapTo(), and not by a throw
    Axes freeAxes = 0;                   // the axes that the snap leaves to other drivers
    Axes coastingAxes = 0;  // the axes on which a throw has yet to meet its bounds, and slows by `deceleration`
    float deceleration = 0;
    bool thrown = false;  // a finger started this glide, so reduced motion does not skip it
  };

  SnapState() : ActorBehavior(KIND) {}

  /// Enlists the snaps of the bodies that something has woken.
  static void ResumeWoken(Scene& scene);

  /// Where that actor is springing to or is held, in its working space.
  static std::optional<Vector3> GetTargetOf(const Node* node);

  /// If no velocity is given, the actor keeps its current velocity.
  void Start(const Target& target, const std::optional<Vector3>& velocity = {});
  /// Sets the angular velocity of an actor without a dynamic body. Call it after Start().
  void SetSpin(const Vector3& spin) { mSpin = spin; }
  const Vector3& GetVelocity() const { return mVelocity; }
  const Vector3& GetSpin() const { return mSpin; }
  void FreeAxes(Axes axes) { mTarget->freeAxes |= axes; }
  /// Moves the target. An actor that had arrived is put there at once, and stays at rest.
  void Relocate(const Vector3& centre);
  void Release();
  /// Null once the snap has been released, or the body that it began with has been disabled.
  const Target* FindTarget() const;
  /// Whether the actor has arrived, or something keeps it from getting any nearer.
  bool IsAtRest() const { return mArrived || GetEnlistedScene() == nullptr; }
  /// Changes with each Start().
  std::uint64_t GetSerial() const { return mSerial; }

  void Drive(float seconds) override;
  void Observe(float seconds) override;
  bool NeedsFrames() const override { return true; }
  void OnMembershipChanged() override;
  void Serialize(StageArchive& archive) override;

 private:
  /// Updates the spring's state with what collisions and user code have done to the actor.
  void Adopt(const Pose& pose, const BodyState* body);
  void PlanTurn(const Pose& pose, const BodyState* body, float seconds);
  void AdvanceSpring(float seconds);
  bool ArrivesAtOnce() const { return GetScene()->reducedMotion && !mTarget->thrown; }
  void KeepWithinBounds();
  void Arrive(BodyState* body);
  void NoteRest(const BodyState& body);
  /// From the target's space to the working space.
  Transform FindSpace() const { return mTarget->inParent ? GetParentSpace(*GetNode()) : Transform(); }
  Vector3 GetCentre(const Pose& pose, const BodyState* body) const;

  std::optional<Target> mTarget;
  std::optional<std::weak_ptr<BodyState>> mStartedWith;
  Mover mMover;
  // The spring's own state. Far from the origin, an offset from the target is more precise than a position.
  Vector3 mOffset;
  Vector3 mVelocity;
  Vector3 mSpin;
  Transform mSpace;  // FindSpace(), as this tick began
  Pose mFrom;
  Pose mGoal;
  std::optional<Vector3> mBlockedAt;  // the body's offset from the target when it was reported as blocked
  float mWidestSwing = 0;
  std::uint64_t mSerial = 0;
  bool mStepping = false;  // between Drive() and Observe()
  bool mLastStep = false;
  bool mArrived = false;
};

}  // namespace DaliDynamics::Internal
