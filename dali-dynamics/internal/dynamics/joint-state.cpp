#include <dali-dynamics/internal/bullet/soft/soft-body.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

std::shared_ptr<JointState> JointState::Make(BodyState& first, BodyState* second, const JointSettings& settings,
                                             Derived derived) {
  auto joint = std::make_shared<JointState>();
  joint->mSettings = settings;
  joint->mDerived = derived;
  joint->mA = second != nullptr ? &first : nullptr;
  joint->mB = second != nullptr ? second : &first;
  joint->mFirstActor = WeakHandle(first.GetActor()->Handle());
  joint->mSecondActor = WeakHandle(second != nullptr ? second->GetActor()->Handle() : Actor());
  for (BodyState* body : {&first, second}) {
    if (body != nullptr) {
      auto& joints = body->Flushed().EditExtras().joints;
      joints.insert(settings.anchors.empty() ? joints.end() : joints.begin(), joint);
    }
  }
  joint->TryToActivate();
  return joint;
}

StageContext* JointState::GetContext() { return mB != nullptr ? mB->GetContext() : nullptr; }

Joint* JointState::FindActive() {
  for (BodyState* body : {mA, mB}) {
    if (body != nullptr) {
      body->Flushed();
    }
  }
  return mActive.get();
}

std::pair<Vector3, Vector3> JointState::GetLoad() const {
  if (!mActive) {
    return breakingLoad;
  }
  const float unit = mB->GetWorld()->config.unit;
  return {mActive->force * unit, mActive->torque * unit * unit};
}

// The joint's angles are zero in the poses that the two have now.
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
    if (mActive && !anchor.point) {
      const Vector3 vertex = mB->geometry->soft->GetVertex(anchor.vertex);
      anchor.point = mA->ReadTransform().ApplyInverse(mB->ReadTransform().Apply(vertex));
    }
  }
}

void JointState::TryToActivate() {
  if (mActive || !mB->IsInWorld() || (mA != nullptr && (!mA->IsInWorld() || mA->GetWorld() != mB->GetWorld()))) {
    return;
  }
  if (!std::exchange(mFramesFixed, true)) {
    FixFrames();
  }
  World& engine = mB->GetWorld()->engine;
  mActive = std::make_unique<Active>(mA != nullptr ? *mA : engine.GetGround(), *mB, *this);
  PlaceAnchors();
  engine.AddJoint(*mActive);
  mB->GetWorld()->RequestFrame();
}

void JointState::Reconfigure() {
  if (mActive) {
    mB->GetWorld()->engine.ReconfigureJoint(*mActive);
    mB->GetWorld()->RequestFrame();
  }
}

void JointState::Deactivate() {
  if (mActive) {
    mB->GetWorld()->engine.RemoveJoint(*mActive);
    mB->GetWorld()->RequestFrame();
    mActive.reset();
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

}  // namespace DaliDynamics::Internal
