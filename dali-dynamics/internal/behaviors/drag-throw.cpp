#include <dali-dynamics/internal/behaviors/dock.h>
#include <dali-dynamics/internal/behaviors/drivers.h>
#include <dali-dynamics/internal/behaviors/home-state.h>
#include <dali-dynamics/internal/behaviors/rubber-band.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>

namespace DaliDynamics::Internal {

std::optional<Quaternion> DragState::GetDockedOrientation() const {
  return snapOrientation ? std::optional(GetSpace().orientation * *snapOrientation) : std::nullopt;
}

DragState::SnapPlace DragState::GetSnapPlaceAt(const Node& area, const Vector3& edge, const Vector3& near) const {
  const Node& node = *GetNode();
  const Transform place = GetPlaceFor(area, node);
  Transform own = GetPlaceFor(node, node);
  const BodyState* body = FindSimulatedBody(node);
  const bool round = body != nullptr && body->GetGeometry().spinRadius == 0;
  own.orientation = round ? Quaternion() : GetDockedOrientation().value_or(own.orientation);
  const Vector3 room = GetHalfBounds(area, place) - GetHalfBounds(node, own);
  const auto along = [this](float middle, float halfRoom, float outward, float wanted) {
    const float reach = std::max(halfRoom - snapEdges.margin, 0.0F);
    return outward != 0 ? middle + outward * reach : std::min(std::max(wanted, middle - reach), middle + reach);
  };
  return {WithinLimits({along(place.position.x, room.x, edge.x, near.x),
                        along(place.position.y, room.y, edge.y, near.y), own.position.z}),
          edge};
}

std::optional<DragState::SnapPlace> DragState::FindNearestSnapPlace(const Vector3& end) const {
  const Transform own = GetSpace();
  std::optional<SnapPlace> nearest;
  float least = UNBOUNDED;
  const auto consider = [&](const SnapPlace& spot) {
    const Vector3 centre = spot.edge == Vector3::ZERO ? WithinLimits(own.Apply(spot.centre)) : spot.centre;
    if (const float distance = (centre - end).GetVectorXY().Length(); distance < least) {
      least = distance;
      nearest = spot;
    }
  };
  for (const Vector3& point : snapPoints) {
    consider({point});
  }
  if (const auto area = snapArea.lock(); area && area->GetScene() == GetScene()) {
    for (const auto& [wanted, edge] :
         {std::pair(snapEdges.left, -Vector3::XAXIS), std::pair(snapEdges.right, Vector3::XAXIS),
          std::pair(snapEdges.top, -Vector3::YAXIS), std::pair(snapEdges.bottom, Vector3::YAXIS)}) {
      if (wanted) {
        consider(GetSnapPlaceAt(*area, edge, end));
      }
    }
  }
  return nearest;
}

std::optional<DragState::SnapPlace> DragState::ChooseSnapPlace(const Vector3& end, const Vector3& velocity) {
  if (!snapChooser) {
    return FindNearestSnapPlace(end);
  }
  const Transform own = GetSpace();
  const StageContext::ReadOnly readOnly(*GetScene());
  std::optional<SnapPlace> spot;
  GetScene()->Guard([&] {
    if (const std::optional<Vector3> chosen =
            snapChooser(WithinLimits(own.ApplyInverse(end)), ToInnerVector(own, velocity))) {
      spot = {Call("DragBehavior::SetSnapChooser").Point("the function's result", *chosen)};
    }
  });
  return spot;
}

SnapState::Target DragState::MakeTarget(const Vector3& position, const Spring& spring) const {
  SnapState::Target target{position, {}, spring};
  target.inParent = space == DragBehavior::PARENT;
  target.bounds = bounds;
  target.freeAxes = mOtherAxisMoved ? Without(ALL_AXES, GetAxes()) : 0;
  return target;
}

void DragState::SnapTo(const SnapPlace& spot, const Vector3& velocity) {
  auto& snap = UseAttachment<SnapState>(*GetNode());
  if (spot.edge == Vector3::ZERO) {
    SnapState::Target target = MakeTarget(spot.centre, snapSpring);
    target.orientation = snapOrientation;
    snap.Start(target, velocity);
    return;
  }
  snap.Start({spot.centre, GetDockedOrientation(), snapSpring}, velocity);
  mDockedEdge = spot.edge;
  mDockedSnap = snap.GetSerial();
  UseAttachment<Dock>(*snapArea.lock()).Admit(*this);
}

Vector3 DragState::Throw(const Vector3& velocity, const std::optional<Vector3>& ahead,
                         const std::optional<Vector3>& spin) {
  Node& node = *GetNode();
  const Vector3 launch = AlongAxis(velocity);
  mMover.LetGo();
  mLastPose = Mover::GetPose(node);
  mLastPosition = node.Position().Get();
  const Vector3 way = AlongAxis(ahead.value_or(Vector3::ZERO)) + launch / deceleration;
  BodyState* body = FindDynamicBody(node);
  const bool still = GetScene()->reducedMotion;
  auto& snap = UseAttachment<SnapState>(node);
  mCoasting = false;
  const std::optional<SnapState::Target> interrupted = std::exchange(mInterruptedSnap, std::nullopt);
  if (HomeState* home = HomeState::FindActive(&node)) {
    home->Resume(launch, spin.value_or(Vector3::ZERO));
  } else if (interrupted && node.Find<BodyState>() != nullptr) {
    snap.Start(*interrupted, launch);
  } else if (const std::optional<SnapPlace> spot = ChooseSnapPlace(WithinLimits(mLastPose.centre + way), launch)) {
    SnapTo(*spot, launch);
  } else if (body == nullptr) {
    const bool rests = launch == Vector3::ZERO && spin.value_or(Vector3::ZERO) == Vector3::ZERO;
    SnapState::Target target = MakeTarget(WithinLimits(GetPosition() + ToInnerVector(GetSpace(), way)),
                                          rests ? Spring::FromDuration(0.05F) : CoastingSpring(deceleration));
    target.holds = false;
    target.thrown = ahead && !rests;
    target.freeAxes = Without(ALL_AXES, GetAxes());
    snap.Start(target, launch);
    mCoasting = true;
  } else {
    snap.Release();
    body->SetMotion(still ? Vector3::ZERO : launch,
                    still || launch == Vector3::ZERO ? std::optional(Vector3::ZERO) : std::nullopt);
    mCoasting = true;
  }
  if (spin && !still && body != nullptr) {
    body->SetMotion(std::nullopt, spin);
  } else if (spin && snap.FindTarget() != nullptr) {
    snap.SetSpin(*spin);
  }
  BeginFlight();
  SpringBackIfLeaving();
  YieldThrow(GetAnimatedAxes(node));  // a tap or a cancelled drag has not taken the actor from its animations
  mOtherAxisMoved = false;
  return launch;
}

void DragState::BeginFlight() {
  mInFlight = true;
  mThrownSnap = GetNode()->Find<SnapState>()->GetSerial();
  // Enlisting again puts the drag after the snap in the list, so that Observe() sees the snap's result for each tick.
  Delist();
  Activate();
}

void DragState::SetSnapPoints(std::vector<Vector3> points) {
  const std::vector<Vector3> old = std::exchange(snapPoints, std::move(points));
  if (GetScene() == nullptr || holder != 0 || snapPoints.empty() || snapChooser ||
      HomeState::FindActive(GetNode()) != nullptr) {
    return;
  }
  auto& snap = UseAttachment<SnapState>(*GetNode());
  const SnapState::Target* target = snap.FindTarget();
  const bool snapped = target != nullptr && target->holds && !target->fromSnapTo && snap.GetSerial() != mDockedSnap;
  const bool held = snapped && (mInFlight || FindDynamicBody(*GetNode()) != nullptr);
  if (!held && (mInFlight || (target != nullptr && !snapped) || FindDynamicBody(*GetNode()) != nullptr ||
                GetAnimatedAxes(*GetNode()) != 0)) {
    return;  // something other than a snap point controls the actor's position
  }
  const Axes free = snapped ? target->freeAxes : 0;
  const Vector3 place = held ? target->centre : GetPosition();
  const auto measure = [&](const Vector3& point) { return Select(free, {}, point - place).GetVectorXY().Length(); };
  const auto from = std::ranges::min_element(old, {}, measure);
  if (from == old.end() || measure(*from) > VISIBLE_DISTANCE / 2 || std::ranges::is_permutation(old, snapPoints)) {
    return;
  }
  const Vector3 to = old.size() == snapPoints.size() ? snapPoints[static_cast<std::size_t>(from - old.begin())]
                                                     : *std::ranges::min_element(snapPoints, {}, measure);
  if (to != *from) {
    SnapState::Target moved = MakeTarget(to, snapSpring);
    moved.orientation = snapOrientation;
    moved.freeAxes = free;
    snap.Start(moved);
    BeginFlight();
  }
}

void DragState::YieldThrow(Axes axes) {
  auto* snap = mInFlight && (axes & (X_AXIS | Y_AXIS)) != 0 ? GetNode()->Find<SnapState>() : nullptr;
  const SnapState::Target* target = snap != nullptr ? snap->FindTarget() : nullptr;
  if (target == nullptr || target->fromSnapTo) {
    return;
  }
  const bool aligned = target->inParent || GetParentSpace(*GetNode()).orientation == Quaternion::IDENTITY;
  if (aligned && FindDynamicBody(*GetNode()) == nullptr && Without(GetAxes(), axes | target->freeAxes | Z_AXIS) != 0) {
    snap->FreeAxes(axes);
  } else {
    snap->Release();
    mCoasting = false;
  }
}

// Each axis that meets its bounds springs back by itself, while the other axis keeps coasting.
void DragState::SpringBackIfLeaving() {
  Node& node = *GetNode();
  auto& snap = UseAttachment<SnapState>(node);
  if (!bounds || !mCoasting || snap.GetSerial() != mThrownSnap || HomeState::FindActive(&node) != nullptr) {
    return;
  }
  const BodyState* body = FindDynamicBody(node);
  const Vector3 velocity = body != nullptr ? body->GetLinearVelocity() : snap.GetVelocity();
  const Vector3 position = GetPosition();
  const Vector3 pace = WithinLimits(ToInnerVector(GetSpace(), velocity));
  const SnapState::Target* coast = snap.FindTarget();
  const Vector3 end = coast != nullptr ? coast->centre : WithinLimits(position + pace / deceleration);
  const Axes free = coast != nullptr ? coast->freeAxes : 0;
  const Axes coasting = Without(coast != nullptr && coast->holds ? coast->coastingAxes : GetAxes(), free | Z_AXIS);
  const auto clamp = [&](const Vector3& point) {
    return Select(coasting, AlongBands(*bounds, &RubberBand::Clamp, point), point);
  };
  // A throw without velocity, or one that reduced motion cuts short, is judged by where it ends.
  const bool thrown = coast != nullptr && coast->thrown;
  const bool ends = coast != nullptr && ((GetScene()->reducedMotion && !thrown) || velocity == Vector3::ZERO);
  const Vector3 next = ends ? end : position + pace * static_cast<float>(GetScene()->GetTickSeconds());
  const Axes leaving = GetDifferingAxes(clamp(position), position) | GetDifferingAxes(clamp(next), next);
  if (leaving == 0) {
    return;
  }
  SnapState::Target target = MakeTarget(Select(leaving, clamp(end), end), snapSpring);
  target.freeAxes = free;
  target.coastingAxes = Without(coasting, leaving);
  target.deceleration = deceleration;
  target.thrown = thrown;
  snap.Start(target, velocity);
  mCoasting = target.coastingAxes != 0;
  BeginFlight();
}

std::optional<Vector3> DragState::GetSnapTarget() const {
  const std::optional<Vector3> centre = SnapState::GetTargetOf(GetNode());
  if (!centre || space != DragBehavior::PARENT) {
    return centre;
  }
  const SnapState::Target& target = *GetNode()->Find<SnapState>()->FindTarget();
  return target.inParent ? target.centre : GetSpace().ApplyInverse(*centre);
}

bool DragState::FollowEdge(const Node& movedArea) {
  auto* snap = GetScene() == movedArea.GetScene() ? GetNode()->Find<SnapState>() : nullptr;
  if (snap == nullptr || snap->FindTarget() == nullptr || snap->GetSerial() != mDockedSnap ||
      snapArea.lock().get() != &movedArea) {
    return false;
  }
  const Vector3 present = snap->FindTarget()->centre;
  if (const SnapPlace spot = GetSnapPlaceAt(movedArea, mDockedEdge, present); spot.centre != present) {
    snap->Relocate(spot.centre);
  }
  return true;
}

void DragState::OnNodeChanged(NodeChange change) {
  if (change == NodeChange::TELEPORTED) {
    FollowNewParent();
  }
  const auto area = change == NodeChange::ADJUSTED && mDockedSnap != 0 ? snapArea.lock() : nullptr;
  if (Dock* dock = area ? area->Find<Dock>() : nullptr) {
    dock->Invalidate();
  }
}

bool DragState::HasSettled() const {
  if (const HomeState* home = HomeState::FindActive(GetNode())) {
    return home->HasArrived();
  }
  if (const auto* snap = GetNode()->Find<SnapState>(); snap != nullptr && snap->FindTarget() != nullptr) {
    return snap->IsAtRest();
  }
  const BodyState* body = FindDynamicBody(*GetNode());
  return body == nullptr || !body->IsAwake();
}

}  // namespace DaliDynamics::Internal
