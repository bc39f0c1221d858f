#include <dali-dynamics/internal/behaviors/drag-state.h>
#include <dali-dynamics/internal/behaviors/drivers.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::DragState;
using Internal::Node;

DragBehavior DragBehavior::New(Actor actor) {
  const Change call("DragBehavior::New");
  return Internal::HandleTo<DragBehavior>(&Internal::UseAttachment<DragState>(call.Edit<Node>(actor, "actor")));
}

DragBehavior DragBehavior::Find(Actor actor) {
  return Internal::HandleTo<DragBehavior>(Call("DragBehavior::Find").Get<Node>(actor, "actor").Find<DragState>());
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

void DragBehavior::SetSpace(Space space) const {
  const Change call("DragBehavior::SetSpace");
  auto& drag = call.Edit<DragState>(*this);
  if (call.Integer("space", space, SIMULATION, PARENT) != drag.space) {
    drag.Cancel();
    drag.space = space;
  }
}

DragBehavior::Space DragBehavior::GetSpace() const {
  return Call("DragBehavior::GetSpace").Get<DragState>(*this).space;
}

void DragBehavior::SetHoldDelay(float seconds) const {
  const Change call("DragBehavior::SetHoldDelay");
  call.Edit<DragState>(*this).holdDelay = call.InRange("seconds", seconds, 0, Limits::HOLD_DELAY);
}

float DragBehavior::GetHoldDelay() const { return Call("DragBehavior::GetHoldDelay").Get<DragState>(*this).holdDelay; }

void DragBehavior::SetAutoScroll(bool scrolls) const {
  Change("DragBehavior::SetAutoScroll").Edit<DragState>(*this).autoScroll = scrolls;
}

bool DragBehavior::GetAutoScroll() const {
  return Call("DragBehavior::GetAutoScroll").Get<DragState>(*this).autoScroll;
}

void DragBehavior::SetBounds(const Vector2& lower, const Vector2& upper, float stretch) const {
  const Change call("DragBehavior::SetBounds");
  call.Point("lower", Vector3(lower));
  call.InRange("upper.x", upper.x, lower.x, Limits::COORDINATE);
  call.InRange("upper.y", upper.y, lower.y, Limits::COORDINATE);
  call.Edit<DragState>(*this).bounds = {lower, upper, call.Length("stretch", stretch)};
}

void DragBehavior::ClearBounds() const { Change("DragBehavior::ClearBounds").Edit<DragState>(*this).bounds.reset(); }

std::optional<DragBounds> DragBehavior::GetBounds() const {
  return Call("DragBehavior::GetBounds").Get<DragState>(*this).bounds;
}

void DragBehavior::SetPinch(const std::optional<PinchSettings>& pinch) const {
  const Change call("DragBehavior::SetPinch");
  if (pinch) {
    call.InRange("pinch.minScale", pinch->minScale, 1 / Limits::SCALE, Limits::SCALE);
    call.InRange("pinch.maxScale", pinch->maxScale, pinch->minScale, Limits::SCALE);
  }
  call.Edit<DragState>(*this).pinchSettings = pinch;
}

std::optional<PinchSettings> DragBehavior::GetPinch() const {
  return Call("DragBehavior::GetPinch").Get<DragState>(*this).pinchSettings;
}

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
  call.Edit<DragState>(*this).SetSnapPoints(std::move(points));
}

std::vector<Vector3> DragBehavior::GetSnapPoints() const {
  return Call("DragBehavior::GetSnapPoints").Get<DragState>(*this).snapPoints;
}

void DragBehavior::SetSnapChooser(SnapChooser chooser) const {
  const Change call("DragBehavior::SetSnapChooser");
  // Swapped, so that the old chooser dies after the new one is in place: its destructor may call into the library.
  std::swap(call.Edit<DragState>(*this).snapChooser, chooser);
}

DragBehavior::SnapChooser DragBehavior::GetSnapChooser() const {
  return Call("DragBehavior::GetSnapChooser").Get<DragState>(*this).snapChooser;
}

void DragBehavior::SetSnapEdges(Actor area, const SnapEdges& edges) const {
  const Change call("DragBehavior::SetSnapEdges");
  auto& drag = call.Edit<DragState>(*this);
  call.Within("edges.margin", edges.margin, Limits::COORDINATE);
  for (const Node* above = Internal::Peek<Node>(area); above != nullptr; above = above->GetParent()) {
    if (above == drag.GetNode()) {
      call.Refuse(
          "area is the dragged actor or one of its descendants; it must be an actor that the drag does not move");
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
  TakePositionFromAnimations(*drag.GetNode(), drag.GetAxesInParent());
  drag.Throw(velocity);
}

bool DragBehavior::IsDragging() const { return Call("DragBehavior::IsDragging").Get<DragState>(*this).holder != 0; }

std::optional<Vector2> DragBehavior::GetDropPoint() const {
  return Call("DragBehavior::GetDropPoint").Get<DragState>(*this).dropPoint;
}

std::optional<Vector3> DragBehavior::GetSnapTarget() const {
  return Call("DragBehavior::GetSnapTarget").Get<DragState>(*this).GetSnapTarget();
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
