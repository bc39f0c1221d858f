#include <dali-dynamics/internal/behaviors/drag-state.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::DragState;
using Internal::Node;

DragBehavior DragBehavior::New(Actor actor) {
  const Change call("DragBehavior::New");
  return Internal::HandleTo<DragBehavior>(&Internal::UseAttachment<DragState>(call.Edit<Node>(actor, "actor")));
}

Actor DragBehavior::GetActor() const {
  return Internal::HandleTo<Actor>(Call("DragBehavior::GetActor").Get<DragState>(*this).GetNode());
}

void DragBehavior::SetEnabled(bool enabled) const {
  Change("DragBehavior::SetEnabled").Edit<DragState>(*this).SetEnabled(enabled);
}

bool DragBehavior::IsEnabled() const { return Call("DragBehavior::IsEnabled").Get<DragState>(*this).IsEnabled(); }

void DragBehavior::SetAxis(Axis axis) const {
  const Change call("DragBehavior::SetAxis");
  call.Edit<DragState>(*this).axis = static_cast<Axis>(call.Integer("axis", axis, BOTH, VERTICAL));
}

DragBehavior::Axis DragBehavior::GetAxis() const { return Call("DragBehavior::GetAxis").Get<DragState>(*this).axis; }

void DragBehavior::SetTurning(bool turning) const {
  Change("DragBehavior::SetTurning").Edit<DragState>(*this).turning = turning;
}

bool DragBehavior::IsTurning() const { return Call("DragBehavior::IsTurning").Get<DragState>(*this).turning; }

void DragBehavior::SetDeceleration(float deceleration) const {
  const Change call("DragBehavior::SetDeceleration");
  call.Edit<DragState>(*this).deceleration =
      call.InRange("deceleration", deceleration, Limits::MIN_DECELERATION, Limits::DECELERATION);
}

float DragBehavior::GetDeceleration() const {
  return Call("DragBehavior::GetDeceleration").Get<DragState>(*this).deceleration;
}

void DragBehavior::SetSnapPoints(std::vector<Vector3> points) const {
  const Change call("DragBehavior::SetSnapPoints");
  for (const Vector3& point : points) {
    call.Point("a point", point);
  }
  call.Edit<DragState>(*this).snapPoints = std::move(points);
}

std::vector<Vector3> DragBehavior::GetSnapPoints() const {
  return Call("DragBehavior::GetSnapPoints").Get<DragState>(*this).snapPoints;
}

void DragBehavior::SetSnapEdges(Actor area, const SnapEdges& edges) const {
  const Change call("DragBehavior::SetSnapEdges");
  auto& drag = call.Edit<DragState>(*this);
  call.Within("edges.margin", edges.margin, Limits::COORDINATE);
  for (const Node* above = Internal::Peek<Node>(area); above != nullptr; above = above->GetParent()) {
    if (above == drag.GetNode()) {
      call.Refuse("area is the dragged actor or below it; it must stay put while that moves");
    }
  }
  drag.snapArea = area ? Share(*Internal::Peek<Node>(area)) : nullptr;
  drag.snapEdges = edges;
}

Actor DragBehavior::GetSnapArea() const {
  return Internal::MakeHandle<Actor>(Call("DragBehavior::GetSnapArea").Get<DragState>(*this).snapArea.lock());
}

SnapEdges DragBehavior::GetSnapEdges() const {
  return Call("DragBehavior::GetSnapEdges").Get<DragState>(*this).snapEdges;
}

void DragBehavior::SetSnapSpring(Spring spring) const {
  const Change call("DragBehavior::SetSnapSpring");
  call.Edit<DragState>(*this).snapSpring = call.ValidSpring(spring);
}

Spring DragBehavior::GetSnapSpring() const {
  return Call("DragBehavior::GetSnapSpring").Get<DragState>(*this).snapSpring;
}

void DragBehavior::SetSnapOrientation(const std::optional<Quaternion>& orientation) const {
  const Change call("DragBehavior::SetSnapOrientation");
  call.Edit<DragState>(*this).snapOrientation =
      orientation ? std::optional(call.Orientation("orientation", *orientation)) : std::nullopt;
}

std::optional<Quaternion> DragBehavior::GetSnapOrientation() const {
  return Call("DragBehavior::GetSnapOrientation").Get<DragState>(*this).snapOrientation;
}

void DragBehavior::Throw(const Vector3& velocity) const {
  const Change call("DragBehavior::Throw");
  auto& drag = call.Edit<DragState>(*this);
  call.Within("velocity", velocity, Limits::SPEED);
  if (drag.GetScene() == nullptr) {
    call.Refuse("its actor is on no stage; add it to one first");
  }
  drag.Cancel();
  drag.Throw(velocity);
}

bool DragBehavior::IsDragging() const { return Call("DragBehavior::IsDragging").Get<DragState>(*this).holder != 0; }

std::optional<Vector3> DragBehavior::GetSnapTarget() const {
  return Internal::SnapState::GetTargetOf(Call("DragBehavior::GetSnapTarget").Get<DragState>(*this).GetNode());
}

Signal<void(DragBehavior)>& DragBehavior::SignalStarted() const {
  return Call("DragBehavior::SignalStarted").Get<DragState>(*this).signalStarted;
}

Signal<void(DragBehavior)>& DragBehavior::SignalMoved() const {
  return Call("DragBehavior::SignalMoved").Get<DragState>(*this).signalMoved;
}

Signal<void(DragBehavior, Vector3)>& DragBehavior::SignalReleased() const {
  return Call("DragBehavior::SignalReleased").Get<DragState>(*this).signalReleased;
}

Signal<void(DragBehavior)>& DragBehavior::SignalSettled() const {
  return Call("DragBehavior::SignalSettled").Get<DragState>(*this).signalSettled;
}

}  // namespace DaliDynamics
