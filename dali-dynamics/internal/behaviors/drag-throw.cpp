#include <dali-dynamics/internal/behaviors/dock.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>

namespace DaliDynamics::Internal {

DragState::Berth DragState::GetBerthAt(const Node& area, const Vector3& edge, const Vector3& near) const {
  const Node& node = *GetNode();
  const Transform place = GetPlaceFor(area, node);
  Transform own = GetPlaceFor(node, node);
  const BodyState* body = FindSimulatedBody(node);
  const bool round = body != nullptr && body->GetGeometry().spinRadius == 0;
  own.orientation = round ? Quaternion() : snapOrientation.value_or(own.orientation);
  const Vector3 room = GetHalfBounds(area, place) - GetHalfBounds(node, own);
  const auto along = [this](float middle, float halfRoom, float outward, float wanted) {
    const float reach = std::max(halfRoom - snapEdges.margin, 0.0F);
    return outward != 0 ? middle + outward * reach : std::min(std::max(wanted, middle - reach), middle + reach);
  };
  return {WithinLimits({along(place.position.x, room.x, edge.x, near.x),
                        along(place.position.y, room.y, edge.y, near.y), own.position.z}),
          edge};
}

std::optional<DragState::Berth> DragState::FindNearestBerth(const Vector3& end) const {
  std::optional<Berth> nearest;
  const auto consider = [&](const Berth& berth) {
    if (!nearest || (berth.centre - end).GetVectorXY().Length() < (nearest->centre - end).GetVectorXY().Length()) {
      nearest = berth;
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
        consider(GetBerthAt(*area, edge, end));
      }
    }
  }
  return nearest;
}

Vector3 DragState::Throw(const Vector3& velocity, const Vector3& ahead) {
  Node& node = *GetNode();
  const Vector3 launch = AlongAxis(velocity);
  mMover.LetGo();
  mLastPose = Mover::GetPose(node);
  const Vector3 end = WithinLimits(mLastPose.centre + AlongAxis(ahead) + launch / deceleration);
  BodyState* body = FindDynamicBody(node);
  auto& snap = UseAttachment<SnapState>(node);
  if (const std::optional<Berth> berth = FindNearestBerth(end)) {
    snap.Start({berth->centre, snapOrientation, snapSpring}, launch);
    if (berth->edge != Vector3::ZERO) {
      mDockedEdge = berth->edge;
      mDockedSnap = snap.GetSerial();
      UseAttachment<Dock>(*snapArea.lock()).Admit(*this);
    }
  } else if (body == nullptr) {
    const Spring coasting = launch == Vector3::ZERO ? Spring::FromDuration(0.05F) : CoastingSpring(deceleration);
    snap.Start({end, {}, coasting, false}, launch);
  } else {
    snap.Release();
    const bool still = GetScene()->reducedMotion;
    body->SetMotion(still ? Vector3::ZERO : launch,
                    still || launch == Vector3::ZERO ? std::optional(Vector3::ZERO) : std::nullopt);
  }
  mInFlight = true;
  // Behind the snap, so that it sees each tick's outcome.
  Delist();
  Activate();
  return launch;
}

bool DragState::FollowEdge(const Node& movedArea) {
  auto* snap = GetScene() == movedArea.GetScene() ? GetNode()->Find<SnapState>() : nullptr;
  if (snap == nullptr || snap->FindTarget() == nullptr || snap->GetSerial() != mDockedSnap ||
      snapArea.lock().get() != &movedArea) {
    return false;
  }
  const Vector3 present = snap->FindTarget()->centre;
  if (const Berth berth = GetBerthAt(movedArea, mDockedEdge, present); berth.centre != present) {
    snap->Relocate(berth.centre);
  }
  return true;
}

void DragState::OnNodeChanged(NodeChange change) {
  const auto area = change == NodeChange::ADJUSTED && mDockedSnap != 0 ? snapArea.lock() : nullptr;
  if (Dock* dock = area ? area->Find<Dock>() : nullptr) {
    dock->Invalidate();
  }
}

bool DragState::HasSettled() const {
  if (const auto* snap = GetNode()->Find<SnapState>(); snap != nullptr && snap->FindTarget() != nullptr) {
    return snap->IsAtRest();
  }
  const BodyState* body = FindDynamicBody(*GetNode());
  return body == nullptr || !body->IsAwake();
}

}  // namespace DaliDynamics::Internal
