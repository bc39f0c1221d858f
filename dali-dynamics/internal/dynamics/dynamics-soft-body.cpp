#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>

// All the anchors between a soft body and one rigid body are held by a single hidden joint that leaves every axis free.
// So waking, sleeping, collision filtering and removal work for anchors as they do for joints.
namespace DaliDynamics {

using Internal::BodyState;
using Internal::Call;
using Internal::Change;
using Internal::JointSettings;
using Internal::JointState;

namespace {

BodyState& RequireSoft(const Call& call, BodyState& body) {
  if (!body.IsSoftBody()) {
    call.Refuse("this body is rigid; it must be made from a config of type SOFT");
  }
  return body;
}

void RequireActor(const Call& call, const BodyState& body, const std::string& argument) {
  if (body.GetNode() == nullptr || body.GetNode()->Find<BodyState>() != &body) {
    call.Refuse(argument +
                " is disabled, or belongs to a boundary or a character; it must be an ordinary actor's body");
  }
}

void SetConservation(const Change& call, const DynamicsBody& handle, bool Internal::SoftSettings::* which, bool value) {
  auto& body = call.Edit<BodyState>(handle);
  if (!value && !body.IsSoftBody()) {
    return;  // DALi accepts this
  }
  if (std::exchange((*RequireSoft(call, body).FindExtras()->soft).*which, value) != value) {
    body.WakeUp();
  }
}

void DropAnchor(BodyState& body, std::uint32_t vertex) {
  for (const auto& joint : std::vector(body.FindExtras()->joints)) {
    joint->Edit([vertex](JointSettings& settings) {
      std::erase_if(settings.anchors,
                    [vertex](const JointSettings::Anchor& anchor) { return anchor.vertex == vertex; });
      settings.collide = std::ranges::all_of(settings.anchors, &JointSettings::Anchor::collides);
    });
    if (joint->GetSettings().anchors.empty()) {
      joint->Cut();
    }
  }
}

}  // namespace

void DynamicsBody::AddAnchor(unsigned vertexIndex, DynamicsBody to, bool collisions) const {
  const Change call("DynamicsBody::AddAnchor");
  BodyState& body = RequireSoft(call, call.Edit<BodyState>(*this));
  auto& holder = call.Edit<BodyState>(to, "to");
  call.Index("vertexIndex", vertexIndex, body.GetMesh().vertices.size());
  RequireActor(call, body, "the handle");
  RequireActor(call, holder, "to");
  if (holder.IsSoftBody()) {
    call.Refuse("to is a soft body; it must be a rigid one");
  }
  if (body.GetContext() != nullptr && holder.GetContext() != nullptr && body.GetContext() != holder.GetContext()) {
    call.Refuse("to is on another stage; it must be on this one or on none");
  }

  DropAnchor(body, vertexIndex);
  const auto add = [&](JointSettings& settings) {
    settings.collide = collisions && (settings.collide || settings.anchors.empty());
    settings.anchors.push_back({vertexIndex, collisions, std::nullopt});
  };
  const auto& joints = body.FindExtras()->joints;
  const auto known = std::ranges::find_if(joints, [&holder](const auto& joint) { return joint->Involves(&holder); });
  if (known != joints.end()) {
    (*known)->Flushed().Edit(add);
    return;
  }
  JointSettings settings;
  std::ranges::for_each(settings.axes, &JointSettings::Axis::Free);
  add(settings);
  JointState::Make(holder, &body, settings, JointState::Derived::NEITHER);
}

void DynamicsBody::RemoveAnchor(unsigned vertexIndex) const {
  const Change call("DynamicsBody::RemoveAnchor");
  BodyState& body = RequireSoft(call, call.Edit<BodyState>(*this));
  call.Index("vertexIndex", vertexIndex, body.GetMesh().vertices.size());
  DropAnchor(body, vertexIndex);
}

std::vector<unsigned> DynamicsBody::GetAnchors() const {
  const Call call("DynamicsBody::GetAnchors");
  std::vector<unsigned> vertices;
  for (const auto& joint : RequireSoft(call, call.Get<BodyState>(*this)).FindExtras()->joints) {
    for (const JointSettings::Anchor& anchor : joint->GetSettings().anchors) {
      vertices.push_back(anchor.vertex);
    }
  }
  Internal::Sort(vertices);
  return vertices;
}

void DynamicsBody::ConserveVolume(bool conserve) const {
  SetConservation(Change("DynamicsBody::ConserveVolume"), *this, &Internal::SoftSettings::conservesVolume, conserve);
}

bool DynamicsBody::IsVolumeConserved() const {
  const Call call("DynamicsBody::IsVolumeConserved");
  return RequireSoft(call, call.Get<BodyState>(*this)).FindExtras()->soft->conservesVolume;
}

void DynamicsBody::ConserveShape(bool conserve) const {
  SetConservation(Change("DynamicsBody::ConserveShape"), *this, &Internal::SoftSettings::conservesShape, conserve);
}

bool DynamicsBody::IsShapeConserved() const {
  const Call call("DynamicsBody::IsShapeConserved");
  return RequireSoft(call, call.Get<BodyState>(*this)).FindExtras()->soft->conservesShape;
}

std::vector<Vector3> DynamicsBody::GetSoftVertices() const {
  const Call call("DynamicsBody::GetSoftVertices");
  return RequireSoft(call, call.Get<BodyState>(*this)).GetSoftVertices();
}

}  // namespace DaliDynamics
