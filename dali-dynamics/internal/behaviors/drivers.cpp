#include <dali-dynamics/internal/behaviors/animated-actor.h>
#include <dali-dynamics/internal/behaviors/drag-state.h>
#include <dali-dynamics/internal/behaviors/drivers.h>
#include <dali-dynamics/internal/behaviors/home-state.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/scene/property-index.h>

namespace DaliDynamics {
namespace Internal {
namespace {

// The body that moves the actor: a dynamic body, or a character's body, which does so although it is kinematic.
const BodyState* FindDrivingBody(const Node& node) {
  const auto* character = static_cast<const BodyState*>(node.FindAttachment(Attachment::Kind::CHARACTER));
  return character != nullptr && character->IsInWorld() ? character : FindDynamicBody(node);
}

// The actor's linear and angular velocity in its parent's space, if the simulation, a snap or a home is moving it.
std::optional<std::pair<Vector3, Vector3>> FindPoseVelocity(const Node& node) {
  if (const HomeState* home = HomeState::FindActive(&node); home != nullptr && home->GetEnlistedScene() != nullptr) {
    return home->GetVelocityAndSpin();
  }
  const auto inParent = [&node](const Vector3& velocity, const Vector3& spin) {
    const Transform space = GetParentSpace(node);
    return std::pair(ToInnerVector(space, velocity), space.orientation.Inverse().Rotate(spin));
  };
  if (const BodyState* body = FindDrivingBody(node)) {
    return inParent(body->GetLinearVelocity(), body->GetAngularVelocity());
  }
  if (const auto* snap = node.Find<SnapState>(); snap != nullptr && snap->GetEnlistedScene() != nullptr) {
    return inParent(snap->GetVelocity(), snap->GetSpin());
  }
  return std::nullopt;
}

bool IsEnding(const AnimatedActor::Claim& claim) { return claim.animation->loopCount != 0; }

}  // namespace

Vector3 GetVelocity(const Node& node, PropertyGroup group) {
  group = GetSharedGroup(group);
  const bool ofPosition = group == PropertyGroup::POSITION;
  const PropertyRates* rates = node.FindExtras() != nullptr ? &node.FindExtras()->rates : nullptr;
  Vector3 velocity = rates != nullptr ? rates->GetMeasured(group, node.GetBeat()) : Vector3::ZERO;
  if (const auto pose = group <= PropertyGroup::ORIENTATION ? FindPoseVelocity(node) : std::nullopt) {
    velocity = ofPosition ? pose->first : pose->second;
  }
  if (const auto* scroller =
          ofPosition && node.GetParent() != nullptr ? node.GetParent()->Find<ScrollerState>() : nullptr) {
    velocity = scroller->HasContent(&node) ? scroller->GetContentVelocity(velocity) : velocity;
  }
  for (const AnimatedActor::Claim& claim : AnimatedActor::GetClaims(node)) {
    if (const Channel& channel = claim.GetChannel(); channel.begun && GetSharedGroup(channel.part.group) == group) {
      const Axes axes = Without(channel.part.axes, ofPosition ? GetHeldAxes(node) : 0);
      velocity = Select(axes, claim.animation->GetVelocity(claim.channel), velocity);
    }
  }
  return ClampedFinite(rates != nullptr ? rates->ApplyStated(group, velocity, node.GetBeat()) : velocity,
                       Limits::SPEED);
}

Axes GetHeldAxes(const Node& node) {
  const auto* drag = node.Find<DragState>();
  return drag != nullptr && drag->holder != 0 ? drag->GetAxesInParent() : 0;
}

Axes GetAnimatedAxes(const Node& node) {
  Axes axes = 0;
  for (const AnimatedActor::Claim& claim : AnimatedActor::GetClaims(node)) {
    if (const Channel& channel = claim.GetChannel();
        channel.begun && channel.part.group == PropertyGroup::POSITION && IsEnding(claim)) {
      axes |= channel.part.axes;
    }
  }
  return axes;
}

void TakePositionFromAnimations(const Node& node, Axes axes) {
  AnimatedActor::TakeFrom(node, {PropertyGroup::POSITION, axes}, IsEnding);
}

std::optional<Vector3> TakeOverPosition(const Node& node) {
  std::optional<Vector3> velocity;
  if (node.GetScene() != nullptr) {
    const Vector3 own = GetVelocity(node, PropertyGroup::POSITION);
    const BodyState* body = FindDynamicBody(node);
    if (body == nullptr || own != ToInnerVector(GetParentSpace(node), body->GetLinearVelocity())) {
      velocity = ClampedFinite(ToOuterVector(GetParentSpace(node), own), Limits::SPEED);
    }
  }
  TakePositionFromAnimations(node, ALL_AXES);
  return velocity;
}

void TakePositionFromThrow(const Node& node, Axes axes) {
  if (auto* drag = node.Find<DragState>()) {
    drag->YieldThrow(axes);
  }
}

}  // namespace Internal

float Actor::GetCurrentPropertyVelocity(Property::Index index) const {
  const Internal::Call call("Actor::GetCurrentPropertyVelocity");
  const auto& node = call.Get<Internal::Node>(*this);
  const Internal::PropertyPart part = ResolveProperty(call, node, index);
  return part.Pick(GetVelocity(node, part.group));
}

}  // namespace DaliDynamics
