#include <dali-dynamics/internal/common/serialize-values.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/internal/soft/soft-body.h>

namespace DaliDynamics::Internal {

std::shared_ptr<JointState> JointState::Make(BodyState& first, BodyState* second, const JointSettings& settings,
                                             Derived derived) {
  BodyState* a = second != nullptr ? &first.Flushed() : nullptr;
  BodyState& b = (second != nullptr ? *second : first).Flushed();
  auto joint = MakeUntied(a, b);
  joint->mSettings = settings;
  joint->mDerived = derived;
  joint->Tie(a, b);
  joint->TryToActivate();
  return joint;
}

std::shared_ptr<JointState> JointState::MakeUntied(const BodyState* a, const BodyState& b) {
  auto joint = std::make_shared<JointState>();
  joint->mToPoint = a == nullptr;
  joint->mFirstActor = WeakHandle((a != nullptr ? *a : b).GetActor()->Handle());
  joint->mSecondActor = WeakHandle(a != nullptr ? b.GetActor()->Handle() : Actor());
  return joint;
}

void JointState::Tie(BodyState* a, BodyState& b) {
  broken = false;
  mA = a;
  mB = &b;
  for (BodyState* end : {mA, mB}) {
    if (end != nullptr) {
      auto& joints = end->EditExtras().joints;
      joints.insert(mSettings.anchors.empty() ? joints.end() : joints.begin(), Share(*this));
    }
  }
}

StageContext* JointState::GetContext() { return mB != nullptr ? mB->GetContext() : nullptr; }

Engine& JointState::GetEngine() const { return mB->GetWorld()->engine; }

JointState& JointState::Flushed() {
  for (BodyState* body : {mA, mB}) {
    if (body != nullptr) {
      body->Flushed();
    }
  }
  return *this;
}

float JointState::ReadPosition(std::size_t axis) {
  return Flushed().IsActive() ? GetEngine().ReadJointPosition(mIndex, axis) : 0;
}

std::pair<Vector3, Vector3> JointState::GetLoad() const {
  if (!IsActive()) {
    return breakingLoad;
  }
  const float unit = mB->GetWorld()->config.unit;
  const Joint& joint = GetEngine().GetJoint(mIndex);
  return {joint.force * unit, joint.torque * unit * unit};
}

void JointState::SetPivot(bool first, const Vector3& pivot) {
  const bool onA = first != mToPoint;
  if (Flushed().mDerived == (onA ? Derived::FIRST_PIVOT : Derived::SECOND_PIVOT)) {
    mDerived = Derived::NEITHER;
  }
  Edit([&](JointSettings& settings) { (onA ? settings.frameA : settings.frameB).pivot = pivot; });
}

// Completes the joint's frames, so that its angles are zero in the bodies' current poses.
void JointState::FixFrames() {
  const Transform a = mA != nullptr ? mA->ReadTransform() : Transform();
  const Transform b = mB->ReadTransform();
  JointSettings::Frame& inA = mSettings.frameA;
  JointSettings::Frame& inB = mSettings.frameB;
  inB.orientation = (b.orientation.Inverse() * a.orientation * inA.orientation).Normalized();
  if (mDerived == Derived::SECOND_PIVOT) {
    inB.pivot = b.ApplyInverse(a.Apply(inA.pivot));
  } else if (mDerived == Derived::FIRST_PIVOT) {
    inA.pivot = a.ApplyInverse(b.Apply(inB.pivot));
  }
}

void JointState::PlaceAnchors() {
  for (JointSettings::Anchor& anchor : mSettings.anchors) {
    if (!anchor.point) {
      const Vector3 vertex = mB->GetGeometry().soft->GetVertex(anchor.vertex);
      anchor.point = mA->ReadTransform().ApplyInverse(mB->ReadTransform().Apply(vertex));
    }
  }
}

void JointState::TryToActivate() {
  if (IsActive() || !mB->IsInWorld() || (mA != nullptr && (!mA->IsInWorld() || mA->GetWorld() != mB->GetWorld()))) {
    return;
  }
  if (!std::exchange(mFramesFixed, true)) {
    FixFrames();
  }
  PlaceAnchors();
  mIndex = GetEngine().AddJoint(mA != nullptr ? mA->GetIndex() : GROUND_INDEX, mB->GetIndex(), mSettings);
  mB->GetWorld()->jointOwners.Add(mIndex, *this);
  mB->GetWorld()->RequestFrame();
}

void JointState::Reconfigure() {
  if (IsActive()) {
    PlaceAnchors();
    GetEngine().ConfigureJoint(mIndex, mSettings);
    mB->GetWorld()->RequestFrame();
  }
}

void JointState::Deactivate() {
  if (IsActive()) {
    GetEngine().RemoveJoint(mIndex);
    mB->GetWorld()->jointOwners.Remove(std::exchange(mIndex, JointIndex::NONE));
    mB->GetWorld()->RequestFrame();
  }
}

void JointState::Cut() {
  Deactivate();
  for (BodyState* body : {std::exchange(mA, nullptr), std::exchange(mB, nullptr)}) {
    if (body != nullptr) {
      std::erase_if(body->EditExtras().joints, [this](const auto& joint) { return joint.get() == this; });
    }
  }
}

void JointState::Serialize(Archive& archive) {
  Internal::Serialize(archive, "settings", mSettings);
  const auto& anchors = mSettings.anchors;
  if (archive.IsReadingFile()) {
    archive.Require(anchors.empty() != mB->IsSoftBody(), "settings",
                    "have anchors without a soft body, or none for one");
    for (const JointSettings::Anchor& anchor : anchors) {
      archive.Require(anchor.vertex < mB->GetMesh().vertices.size(), "settings", "anchor a vertex that the mesh lacks");
    }
  }
  archive.Choice("derivedPivot", mDerived, {"neither", "first", "second"});
  archive.Flag("framesFixed", mFramesFixed);
  if (archive.IsLoading() && mB != nullptr) {
    TryToActivate();
  }
  archive.Maybe("simulated", IsActive(), [&] {
    archive.Require(IsActive(), "settings", "are those of a joint outside the simulation");
    GetEngine().SerializeJoint(archive, mIndex);
  });
}

}  // namespace DaliDynamics::Internal
