#include <dali-dynamics/internal/behaviors/drivers.h>
#include <dali-dynamics/internal/behaviors/home-state.h>
#include <dali-dynamics/internal/behaviors/snap-state.h>

namespace DaliDynamics {

using Internal::BodyState;
using Internal::Call;
using Internal::Change;
using Internal::HomeState;

namespace {

// Returns the HomeState of the body's actor, made on first use. Returns null if the body has been disabled.
HomeState* UseHome(const Call& call, const BodyState& body) {
  body.RequireOwnedByUser(call);
  if (body.IsSoftBody()) {
    call.Refuse("this body is soft, and only a rigid one can have a home; use SnapTo()");
  }
  return body.GetNode() != nullptr ? &Internal::UseAttachment<HomeState>(*body.GetNode()) : nullptr;
}

const HomeState::Place* FindHome(const BodyState& body) {
  const auto* home = body.GetNode() != nullptr ? body.GetNode()->Find<HomeState>() : nullptr;
  return home != nullptr ? home->FindPlace(body) : nullptr;
}

}  // namespace

void DynamicsBody::SetHome(const Vector3& position, const Quaternion& orientation) const {
  const Change call("DynamicsBody::SetHome");
  auto& body = call.Edit<BodyState>(*this);
  const HomeState::Place place{call.Point("position", position), call.Orientation("orientation", orientation)};
  if (HomeState* home = UseHome(call, body)) {
    home->SetPlace(body, place);
  }
}

std::optional<Vector3> DynamicsBody::GetHomePosition() const {
  const HomeState::Place* place = FindHome(Call("DynamicsBody::GetHomePosition").Get<BodyState>(*this));
  return place != nullptr ? std::optional(place->position) : std::nullopt;
}

std::optional<Quaternion> DynamicsBody::GetHomeOrientation() const {
  const HomeState::Place* place = FindHome(Call("DynamicsBody::GetHomeOrientation").Get<BodyState>(*this));
  return place != nullptr ? std::optional(place->orientation) : std::nullopt;
}

void DynamicsBody::GoHome(Spring spring) const {
  const Change call("DynamicsBody::GoHome");
  auto& body = call.Edit<BodyState>(*this);
  if (call.ValidSpring(spring).damping == 0) {
    call.Refuse("spring.damping is 0, so it would never arrive; it must be above 0");
  }
  if (HomeState* home = UseHome(call, body)) {
    const Vector3 velocity = Internal::TakeOverPosition(*body.GetNode())
                                 .value_or(body.Flushed().IsDynamic() ? body.GetLinearVelocity() : Vector3::ZERO);
    if (auto* snap = body.GetNode()->Find<Internal::SnapState>()) {
      snap->Release();
    }
    home->Start(body, spring, velocity);
  }
}

void DynamicsBody::LeaveHome() const {
  const Change call("DynamicsBody::LeaveHome");
  if (HomeState* home = HomeState::FindActive(call.Edit<BodyState>(*this).GetNode())) {
    home->Leave();
  }
}

bool DynamicsBody::IsHome() const {
  const HomeState* home = HomeState::FindActive(Call("DynamicsBody::IsHome").Get<BodyState>(*this).GetNode());
  return home != nullptr && home->HasArrived();
}

}  // namespace DaliDynamics
