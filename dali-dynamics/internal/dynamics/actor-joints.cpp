#include <dali-dynamics/internal/dynamics/joint-state.h>

namespace DaliDynamics {

using Internal::BodyState;
using Internal::Call;
using Internal::Change;
using Internal::JointSettings;
using Internal::JointState;
using Internal::Node;
using Derived = JointState::Derived;

namespace {

constexpr std::size_t SLIDER_AXIS = 0;
constexpr std::size_t HINGE_AXIS = 5;

BodyState& RequireBody(const Change& call, const Actor& actor, const char* argument) {
  const Node& node = call.Edit<Node>(actor, argument);
  auto* body = node.Find<BodyState>();
  if (body == nullptr) {
    call.Refuse("actor \"" + node.name + "\" has no body; call EnableDynamics first");
  }
  if (body->IsSoftBody()) {
    call.Refuse("actor \"" + node.name + "\" has a soft body; hold it with DynamicsBody::AddAnchor");
  }
  return *body;
}

DynamicsJoint Tie(const Change& call, const Actor& actor, const Actor& attached, const JointSettings& settings,
                  Derived derived = Derived::NEITHER) {
  BodyState& first = RequireBody(call, actor, "the handle");
  BodyState& second = RequireBody(call, attached, "attached");
  if (&first == &second) {
    call.Refuse("attached is this actor itself; it must be another");
  }
  if (first.GetContext() != nullptr && second.GetContext() != nullptr && first.GetContext() != second.GetContext()) {
    call.Refuse("attached \"" + attached.GetName() + "\" is on another stage; it must be on this one or on none");
  }
  return Internal::MakeHandle<DynamicsJoint>(JointState::Make(first, &second, settings, derived));
}

DynamicsJoint TieToPoint(const Change& call, const Actor& actor, const JointSettings& settings) {
  return Internal::MakeHandle<DynamicsJoint>(
      JointState::Make(RequireBody(call, actor, "the handle"), nullptr, settings, Derived::NEITHER));
}

JointSettings Between(const Vector3& pivotA, const Vector3& pivotB) {
  JointSettings settings;
  settings.frameA.pivot = pivotA;
  settings.frameB.pivot = pivotB;
  return settings;
}

JointSettings Loose(JointSettings settings, float length) {
  for (JointSettings::Axis& axis : settings.axes) {
    axis.Free();
  }
  settings.length = length;
  return settings;
}

JointSettings Rope(const JointSettings& pivots, float length) {
  JointSettings settings = Loose(pivots, length);
  settings.axes[JointSettings::DISTANCE].lower = -Limits::COORDINATE;
  settings.axes[JointSettings::DISTANCE].upper = length;
  return settings;
}

JointSettings Tether(const JointSettings& pivots, const Spring& spring, float length) {
  JointSettings settings = Loose(pivots, length);
  settings.tether = spring;
  return settings;
}

// The shortest rotation from one direction to another. For opposite directions it is 180° about `across`.
Quaternion TurnBetween(const Vector3& from, const Vector3& to, const Vector3& across) {
  const Vector3 axis = from.Cross(to);
  const float real = 1 + from.Dot(to);
  return real > 1e-6F ? Quaternion(real, axis.x, axis.y, axis.z).Normalized()
                      : Quaternion(0, across.x, across.y, across.z);
}

std::span<const std::shared_ptr<JointState>> JointsOf(const Node& node) {
  const auto* body = node.Find<BodyState>();
  if (body == nullptr || body->FindExtras() == nullptr) {
    return {};
  }
  const auto& joints = body->FindExtras()->joints;
  return {std::ranges::find_if(joints, [](const auto& joint) { return joint->GetSettings().anchors.empty(); }),
          joints.end()};
}

}  // namespace

DynamicsJoint Actor::AddDynamicsJoint(Actor attached, const Vector3& offset) const {
  const Change call("Actor::AddDynamicsJoint");
  return Tie(call, *this, attached, Between(call.Point("offset", offset), {}), Derived::SECOND_PIVOT);
}

DynamicsJoint Actor::AddDynamicsJoint(Actor attached, const Vector3& offsetA, const Vector3& offsetB) const {
  const Change call("Actor::AddDynamicsJoint");
  return Tie(call, *this, attached, Between(call.Point("offsetA", offsetA), call.Point("offsetB", offsetB)));
}

DynamicsJoint Actor::AddHingeJoint(Actor attached, const Vector3& pivot, const Vector3& axis) const {
  const Change call("Actor::AddHingeJoint");
  JointSettings settings = Between(call.Point("pivot", pivot), {});
  settings.frameA.orientation = TurnBetween(Vector3::ZAXIS, call.Direction("axis", axis), Vector3::XAXIS);
  settings.axes[HINGE_AXIS].Free();
  return Tie(call, *this, attached, settings, Derived::SECOND_PIVOT);
}

DynamicsJoint Actor::AddSliderJoint(Actor attached, const Vector3& axis, float lower, float upper) const {
  const Change call("Actor::AddSliderJoint");
  JointSettings settings;
  settings.frameA.orientation = TurnBetween(Vector3::XAXIS, call.Direction("axis", axis), Vector3::ZAXIS);
  settings.axes[SLIDER_AXIS].lower = call.Within("lower", lower, Limits::COORDINATE);
  settings.axes[SLIDER_AXIS].upper = call.Within("upper", upper, Limits::COORDINATE);
  return Tie(call, *this, attached, settings, Derived::FIRST_PIVOT);
}

DynamicsJoint Actor::AddWheelJoint(Actor wheel, const Vector3& axis, Spring suspension) const {
  const Change call("Actor::AddWheelJoint");
  JointSettings settings;
  settings.frameA.orientation = TurnBetween(Vector3::XAXIS, call.Direction("axis", axis), Vector3::ZAXIS);
  settings.axes[SLIDER_AXIS].Free();
  settings.axes[HINGE_AXIS].Free();
  settings.tether = call.ValidSpring(suspension);
  settings.suspension = true;
  return Tie(call, *this, wheel, settings, Derived::FIRST_PIVOT);
}

DynamicsJoint Actor::AddRopeJoint(Actor attached, float length, const Vector3& offsetA, const Vector3& offsetB) const {
  const Change call("Actor::AddRopeJoint");
  const JointSettings pivots = Between(call.Point("offsetA", offsetA), call.Point("offsetB", offsetB));
  return Tie(call, *this, attached, Rope(pivots, call.Length("length", length)));
}

DynamicsJoint Actor::AddRopeJoint(const Vector3& point, float length, const Vector3& offset) const {
  const Change call("Actor::AddRopeJoint");
  const JointSettings pivots = Between(call.Point("point", point), call.Point("offset", offset));
  return TieToPoint(call, *this, Rope(pivots, call.Length("length", length)));
}

DynamicsJoint Actor::AddSpringJoint(Actor attached, Spring spring, float restLength, const Vector3& offsetA,
                                    const Vector3& offsetB) const {
  const Change call("Actor::AddSpringJoint");
  const JointSettings pivots = Between(call.Point("offsetA", offsetA), call.Point("offsetB", offsetB));
  return Tie(call, *this, attached, Tether(pivots, call.ValidSpring(spring), call.Length("restLength", restLength)));
}

DynamicsJoint Actor::AddSpringJoint(const Vector3& point, Spring spring, float restLength,
                                    const Vector3& offset) const {
  const Change call("Actor::AddSpringJoint");
  const JointSettings pivots = Between(call.Point("point", point), call.Point("offset", offset));
  return TieToPoint(call, *this, Tether(pivots, call.ValidSpring(spring), call.Length("restLength", restLength)));
}

int Actor::GetNumberOfJoints() const {
  return static_cast<int>(JointsOf(Call("Actor::GetNumberOfJoints").Get<Node>(*this)).size());
}

DynamicsJoint Actor::GetDynamicsJointByIndex(int index) const {
  const Call call("Actor::GetDynamicsJointByIndex");
  const auto joints = JointsOf(call.Get<Node>(*this));
  return Internal::MakeHandle<DynamicsJoint>(joints[call.Index("index", index, joints.size())]);
}

DynamicsJoint Actor::GetDynamicsJoint(Actor attached) const {
  const Call call("Actor::GetDynamicsJoint");
  const Node* few = &call.Get<Node>(*this);
  const Node* many = &call.Get<Node>(attached, "attached");
  // Both lists are in order of creation, so searching the shorter one finds the same joint.
  if (JointsOf(*few).size() > JointsOf(*many).size()) {
    std::swap(few, many);
  }
  const auto joints = JointsOf(*few);
  const auto* other = many->Find<BodyState>();
  const auto found = std::ranges::find_if(joints, [other](const auto& joint) { return joint->Involves(other); });
  return found != joints.end() && attached != *this ? Internal::MakeHandle<DynamicsJoint>(*found) : DynamicsJoint();
}

void Actor::RemoveDynamicsJoint(DynamicsJoint joint) const {
  const Change call("Actor::RemoveDynamicsJoint");
  const auto* body = call.Edit<Node>(*this).Find<BodyState>();
  auto& state = call.Edit<JointState>(joint, "joint");
  if (state.Involves(body)) {
    state.Cut();
    state.RetireSlots();
  }
}

}  // namespace DaliDynamics
