#include <dali-dynamics/internal/behaviors/animated-actor.h>
#include <dali-dynamics/internal/behaviors/dock.h>
#include <dali-dynamics/internal/behaviors/home-state.h>
#include <dali-dynamics/internal/behaviors/rubber-band.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>

namespace DaliDynamics::Internal {
namespace {

AnimatedActor::Claim* FindEndingAnimation(const Node& node) {
  auto* animated = node.Find<AnimatedActor>();
  AnimatedActor::Claim* claim = animated != nullptr ? &animated->GetClaim(Property::POSITION) : nullptr;
  return claim != nullptr && claim->animation && claim->animation->loopCount != 0 ? claim : nullptr;
}

}  // namespace

std::optional<Quaternion> DragState::GetDockedOrientation() const {
  return snapOrientation ? std::optional(GetSpace().orientation * *snapOrientation) : std::nullopt;
}

DragState::Berth DragState::GetBerthAt(const Node& area, const Vector3& edge, const Vector3& near) const {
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

std::optional<DragState::Berth> DragState::FindNearestBerth(const Vector3& end) const {
  const Transform own = GetSpace();
  std::optional<Berth> nearest;
  float least = UNBOUNDED;
  const auto consider = [&](const Berth& berth) {
    const Vector3 centre = berth.edge == Vector3::ZERO ? WithinLimits(own.Apply(berth.centre)) : berth.centre;
    if (const float distance = (centre - end).GetVectorXY().Length(); distance < least) {
      least = distance;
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

SnapState::Target DragState::MakeTarget(const Vector3& position, const Spring& spring) const {
  SnapState::Target target{position, {}, spring};
  target.inParent = space == DragBehavior::PARENT;
  // One that is aimed beyond the band must not be kept from there.
  if (bounds && AlongBands(*bounds, &RubberBand::Confine, position) == position) {
    target.bounds = bounds;
  }
  return target;
}

void DragState::SnapTo(const Berth& berth, const Vector3& velocity) {
  auto& snap = UseAttachment<SnapState>(*GetNode());
  if (berth.edge == Vector3::ZERO) {
    SnapState::Target target = MakeTarget(berth.centre, snapSpring);
    target.orientation = snapOrientation;
    snap.Start(target, velocity);
    return;
  }
  snap.Start({berth.centre, GetDockedOrientation(), snapSpring}, velocity);
  mDockedEdge = berth.edge;
  mDockedSnap = snap.GetSerial();
  UseAttachment<Dock>(*snapArea.lock()).Admit(*this);
}

Vector3 DragState::Throw(const Vector3& velocity, const Vector3& ahead, const std::optional<Vector3>& spin) {
  Node& node = *GetNode();
  const Vector3 launch = AlongAxis(velocity);
  mMover.LetGo();
  mLastPose = Mover::GetPose(node);
  const Vector3 way = AlongAxis(ahead) + launch / deceleration;
  BodyState* body = FindDynamicBody(node);
  const bool still = GetScene()->reducedMotion;
  auto& snap = UseAttachment<SnapState>(node);
  mCoasting = false;
  const std::optional<SnapState::Target> interrupted = std::exchange(mInterruptedSnap, std::nullopt);
  if (HomeState* home = HomeState::FindActive(&node)) {
    home->Resume(launch, spin.value_or(Vector3::ZERO));
  } else if (interrupted && node.Find<BodyState>() != nullptr) {
    snap.Start(*interrupted, launch);
  } else if (const std::optional<Berth> berth = FindNearestBerth(WithinLimits(mLastPose.centre + way))) {
    SnapTo(*berth, launch);
  } else if (body == nullptr) {
    const bool rests = launch == Vector3::ZERO && spin.value_or(Vector3::ZERO) == Vector3::ZERO;
    SnapState::Target target = MakeTarget(WithinLimits(GetPosition() + ToInnerVector(GetSpace(), way)),
                                          rests ? Spring::FromDuration(0.05F) : CoastingSpring(deceleration));
    target.holds = false;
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
  mInFlight = true;
  mThrownSnap = snap.GetSerial();
  SpringBackIfLeaving();
  if (FindEndingAnimation(node) != nullptr) {
    AbandonThrow();  // a tap or a cancelled drag has not taken the actor over
  }
  // Behind the snap, so that it sees each tick's outcome.
  Delist();
  Activate();
  return launch;
}

void DragState::AbandonThrow() {
  auto* snap = mInFlight ? GetNode()->Find<SnapState>() : nullptr;
  if (snap != nullptr && snap->FindTarget() != nullptr && !snap->FindTarget()->fromSnapTo) {
    snap->Release();
    mCoasting = false;
  }
}

void DragState::TakeOverFromAnimation() const {
  if (AnimatedActor::Claim* claim = FindEndingAnimation(*GetNode())) {
    claim->animation->Yield(claim->channel);
    GetScene()->Use<BehaviorService>().delisted.push_back(std::exchange(*claim, {}).animation);
  }
}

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
  const auto clamp = [&](const Vector3& point) {
    const Vector3 inside = AlongBands(*bounds, &RubberBand::Clamp, point);
    return Vector3(axis == DragBehavior::VERTICAL ? point.x : inside.x,
                   axis == DragBehavior::HORIZONTAL ? point.y : inside.y, point.z);
  };
  // A throw that is slow, or that arrives at once, has ended by the next tick.
  const Vector3 next = coast != nullptr && (GetScene()->reducedMotion || velocity == Vector3::ZERO)
                           ? end
                           : position + pace * static_cast<float>(GetScene()->tickSeconds);
  if (clamp(position) != position || clamp(next) != next) {
    snap.Start(MakeTarget(clamp(end), snapSpring), velocity);
    mCoasting = false;
    Delist();
    Activate();
  }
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
