#include <dali-dynamics/internal/behaviors/drag-state.h>
#include <dali-dynamics/internal/behaviors/drivers.h>
#include <dali-dynamics/internal/behaviors/home-state.h>

namespace DaliDynamics {

using Internal::BodyState;
using Internal::Call;
using Internal::Change;
using Internal::SnapState;

namespace {

void StartSnap(const Call& call, BodyState& body, SnapState::Target target) {
  body.RequireOwnedByUser(call);
  target.fromSnapTo = true;
  if (Internal::Node* node = body.GetNode()) {
    const std::optional<Vector3> velocity = TakeOverPosition(*node);
    if (auto* home = Internal::HomeState::FindActive(node)) {
      home->Leave();
    }
    if (auto* drag = node->Find<Internal::DragState>()) {
      drag->Cancel();
    }
    Internal::UseAttachment<SnapState>(*node).Start(target, velocity);
  }
}

}  // namespace

void DynamicsBody::SnapTo(const Vector3& position, Spring spring) const {
  const Change call("DynamicsBody::SnapTo");
  StartSnap(call, call.Edit<BodyState>(*this), {call.Point("position", position), {}, call.ValidSpring(spring)});
}

void DynamicsBody::SnapTo(const Vector3& position, const Quaternion& orientation, Spring spring) const {
  const Change call("DynamicsBody::SnapTo");
  StartSnap(call, call.Edit<BodyState>(*this),
            {call.Point("position", position), call.Orientation("orientation", orientation), call.ValidSpring(spring)});
}

void DynamicsBody::ReleaseSnap() const {
  const Change call("DynamicsBody::ReleaseSnap");
  const Internal::Node* node = call.Edit<BodyState>(*this).GetNode();
  if (auto* snap = node != nullptr ? node->Find<SnapState>() : nullptr) {
    snap->Release();
  }
  if (auto* drag = node != nullptr ? node->Find<Internal::DragState>() : nullptr) {
    drag->ForgetInterruptedSnap();
  }
}

std::optional<Vector3> DynamicsBody::GetSnapTarget() const {
  return SnapState::GetTargetOf(Call("DynamicsBody::GetSnapTarget").Get<BodyState>(*this).GetNode());
}

Signal<void(DynamicsBody)>& DynamicsBody::SignalSnapped() const {
  return Call("DynamicsBody::SignalSnapped").Get<BodyState>(*this).EditExtras().signalSnapped;
}

Signal<void(DynamicsBody)>& DynamicsBody::SignalSnapBlocked() const {
  return Call("DynamicsBody::SignalSnapBlocked").Get<BodyState>(*this).EditExtras().signalSnapBlocked;
}

}  // namespace DaliDynamics
