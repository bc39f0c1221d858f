#pragma once

#include <dali-dynamics/internal/common/slot-owner.h>
#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/dynamics-joint.h>

namespace DaliDynamics::Internal {

/// The object behind a DynamicsJoint. Both its bodies hold it until it is cut, and it has an engine joint while both
/// are in one world.
class JointState final : public Object, public SlotOwner {
 public:
  /// Which pivot is worked out from the other, when the two bodies first meet in a world.
  enum class Derived : std::uint8_t { NEITHER, FIRST_PIVOT, SECOND_PIVOT };

  /// Without a second body, the first is tied to a fixed point: the pivot of frame A. It is then the engine's B.
  static std::shared_ptr<JointState> Make(BodyState& first, BodyState* second, const JointSettings& settings,
                                          Derived derived);

  /// One that is yet to be tied to those bodies. `a` is null for a fixed point.
  static std::shared_ptr<JointState> MakeUntied(const BodyState* a, const BodyState& b);
  /// Has both bodies hold it: for the first time, or again after a snapshot was restored.
  void Tie(BodyState* a, BodyState& b);
  void Serialize(Archive& archive);

  StageContext* GetContext() override;
  bool IsActive() const { return mIndex != JointIndex::NONE; }
  JointIndex GetIndex() const { return mIndex; }
  /// Itself, once its actors' changes have reached the engine.
  JointState& Flushed();
  /// Along one axis; 0 while it is not active.
  float ReadPosition(std::size_t axis);
  /// Null for a fixed point.
  BodyState* GetBodyA() const { return mA; }
  /// Null once it is cut.
  BodyState* GetBodyB() const { return mB; }
  /// Its force and torque in the last step, in N and N·m.
  std::pair<Vector3, Vector3> GetLoad() const;
  Actor GetActor(bool first) const { return (first ? mFirstActor : mSecondActor).GetHandle(); }
  bool Involves(const BodyState* body) const { return body != nullptr && (body == mA || body == mB); }

  const JointSettings& GetSettings() const { return mSettings; }
  /// On the actor that added it, or on the other end.
  Vector3 GetPivot(bool first) const { return (first != mToPoint ? mSettings.frameA : mSettings.frameB).pivot; }
  void SetPivot(bool first, const Vector3& pivot);
  /// Edits the settings, and wakes the bodies if that changed anything.
  template <typename Editor>
  void Edit(const Editor& edit) {
    const JointSettings before = mSettings;
    edit(mSettings);
    if (mSettings != before) {
      Reconfigure();
    }
  }

  void TryToActivate();
  void Deactivate();
  /// The caller holds a reference, and drops the slots.
  void Cut();
  void Silence() override { signalBroken.DisconnectAll(); }

  Signal<void(DynamicsJoint)> signalBroken;
  bool broken = false;
  std::pair<Vector3, Vector3> breakingLoad;  // until that has been signalled

 private:
  Engine& GetEngine() const;
  void Reconfigure();
  void FixFrames();
  /// Fixes its new anchors where their vertices are.
  void PlaceAnchors();

  JointSettings mSettings;
  BodyState* mA = nullptr;  // null for a fixed point
  BodyState* mB = nullptr;  // null once it is cut
  WeakHandle<Actor> mFirstActor;
  WeakHandle<Actor> mSecondActor;
  JointIndex mIndex = JointIndex::NONE;
  Derived mDerived = Derived::NEITHER;
  bool mToPoint = false;
  bool mFramesFixed = false;
};

}  // namespace DaliDynamics::Internal
