#pragma once

#include <dali-dynamics/internal/common/slot-owner.h>
#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/dynamics-joint.h>

namespace DaliDynamics::Internal {

/// The object behind a DynamicsJoint. Both bodies own it until Cut() is called. It is active, which means that it has a
/// joint in the engine, while both bodies are in the same world.
class JointState final : public Object, public SlotOwner {
 public:
  /// Which pivot is computed from the other, when both bodies are first in the same world.
  enum class Derived : std::uint8_t { NEITHER, FIRST_PIVOT, SECOND_PIVOT };

  /// If `second` is null, `first` is tied to a fixed point, which is the pivot of frame A. `first` is then body B.
  static std::shared_ptr<JointState> Make(BodyState& first, BodyState* second, const JointSettings& settings,
                                          Derived derived);

  /// Makes a joint for these bodies, on which Tie() must still be called. `a` is null for a fixed point.
  static std::shared_ptr<JointState> MakeUntied(const BodyState* a, const BodyState& b);
  /// Adds the joint to both bodies' lists: for the first time, or again when a snapshot is restored.
  void Tie(BodyState* a, BodyState& b);
  void Serialize(Archive& archive);

  StageContext* GetContext() override;
  bool IsActive() const { return mIndex != JointIndex::NONE; }
  JointIndex GetIndex() const { return mIndex; }
  /// Applies both actors' pending changes to the engine, and returns this joint.
  JointState& Flushed();
  /// The joint's position along one axis, or 0 while the joint is not active.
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
  /// The pivot on the actor that added the joint if `first` is true, and otherwise the pivot at the other end.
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
  /// Removes the joint from the engine and from both bodies. The caller must keep it alive meanwhile, and is
  /// responsible for disconnecting its slots.
  void Cut();
  void DisconnectSlots() override { signalBroken.DisconnectAll(); }

  Signal<void(DynamicsJoint)> signalBroken;
  bool broken = false;
  std::pair<Vector3, Vector3> breakingLoad;  // what GetLoad() returns until SignalBroken has been emitted

 private:
  Engine& GetEngine() const;
  void Reconfigure();
  void FixFrames();
  /// Gives each new anchor a point on body A, at the current position of its vertex.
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
