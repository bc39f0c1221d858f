#include <dali-dynamics/internal/behaviors/drag-state.h>

namespace DaliDynamics::Internal {

Gesture::Admission DragState::Admit(const PointerEvent& other) {
  if (!pinchSettings || mPinch) {
    return Admission::REFUSED;
  }
  const Node& node = *GetNode();
  PinchSettings settings = *pinchSettings;
  settings.rotates = settings.rotates && CanTurn(FindDynamicBody(node));
  mPinch = std::make_unique<Pinch>(node, settings, Mover::GetPose(node).orientation, mFinger, other);
  HoldBy(mPinch->GetMiddle(), -mPinch->GetReach(node, mFinger.id));
  mUpright = mPinch->GetOrientation();
  return Admission::PINCHES;
}

void DragState::FollowPinch(const PointerEvent& event) {
  const bool moved = event.position != mPinch->GetFinger(event.id).position;
  mPinch->Follow(*GetNode(), event);
  mUpright = mPinch->GetOrientation();
  mWantedScale = mPinch->GetScale();
  Aim(mPinch->GetMiddle(), moved);
}

void DragState::FollowOther(const PointerEvent& other) {
  if (other.state != PointerEvent::INTERRUPTED) {
    FollowPinch(other);
  }
  if (other.state != PointerEvent::MOTION) {
    PassTo(PointerEvent(mPinch->GetFinger(mFinger.id)));
  }
}

void DragState::PassTo(const PointerEvent& other) {
  HoldBy(other, mPinch->GetReach(*GetNode(), other.id));
  mPinchMotion = mPinch->GetMotion();
  mPinch.reset();
}

void DragState::HoldBy(const PointerEvent& finger, const Vector3& shift) {
  mHeldPoint += shift;
  mSampledFinger += finger.position - mFinger.position;
  mFinger = finger;
}

void DragState::TakeWantedScale(Timing timing) {
  Node& node = *GetNode();
  const BodyState* body = FindDynamicBody(node);
  const float width = std::abs(node.Scale().Get().x);
  if (body != nullptr && std::abs(mWantedScale->x) > width && !mMover.HasRoomToGrow(*body)) {
    return;
  }
  node.SetScale(*std::exchange(mWantedScale, std::nullopt), timing);
}

}  // namespace DaliDynamics::Internal
