#include <dali-dynamics/internal/scene/property-index.h>
#include <dali-dynamics/internal/scene/scene.h>

namespace DaliDynamics {
namespace Internal {
namespace {

struct BuiltInProperty {
  std::string_view name;
  PropertyPart part;
};

// Indexed by Property::Index.
constexpr std::array<BuiltInProperty, Property::OPACITY + 1> BUILT_IN_PROPERTIES{{
    {"positionX", {PropertyGroup::POSITION, X_AXIS}},
    {"positionY", {PropertyGroup::POSITION, Y_AXIS}},
    {"positionZ", {PropertyGroup::POSITION, Z_AXIS}},
    {"rotationZ", {PropertyGroup::ANGLE, Z_AXIS}},
    {"scaleX", {PropertyGroup::SCALE, X_AXIS}},
    {"scaleY", {PropertyGroup::SCALE, Y_AXIS}},
    {"scaleZ", {PropertyGroup::SCALE, Z_AXIS}},
    {"width", {PropertyGroup::SIZE, X_AXIS}},
    {"height", {PropertyGroup::SIZE, Y_AXIS}},
    {"depth", {PropertyGroup::SIZE, Z_AXIS}},
    {"colorRed", {PropertyGroup::COLOR, X_AXIS}},
    {"colorGreen", {PropertyGroup::COLOR, Y_AXIS}},
    {"colorBlue", {PropertyGroup::COLOR, Z_AXIS}},
    {"colorAlpha", {PropertyGroup::ALPHA, X_AXIS}},
    {"opacity", {PropertyGroup::OPACITY, X_AXIS}},
}};

// The gap below this index lets built-in properties be added without changing indices that programs may have stored.
constexpr Property::Index FIRST_CUSTOM_INDEX = 1000;

std::span<const Node::CustomProperty> GetCustomProperties(const Node& node) {
  return node.FindExtras() != nullptr ? node.FindExtras()->properties : std::span<const Node::CustomProperty>();
}

void SetFromUserCode(const Call& call, Node& node, Property::Index index, float value) {
  const PropertyPart part = ResolveProperty(call, node, index);
  const Vector3 all =
      Select(part.axes, Vector3::ONE * CheckPropertyValue(call, part.group, value), node.Read(part.group).vector);
  node.Measure(part.group, [&] { node.Write(part.group, {all}, Timing::AT_ONCE); });
}

}  // namespace

PropertyPart ResolveProperty(const Call& call, const Node& node, Property::Index index) {
  if (index >= 0 && index < std::ssize(BUILT_IN_PROPERTIES)) {
    return BUILT_IN_PROPERTIES[static_cast<std::size_t>(index)].part;
  }
  if (index < FIRST_CUSTOM_INDEX || index - FIRST_CUSTOM_INDEX >= std::ssize(GetCustomProperties(node))) {
    call.Refuse("index is " + std::to_string(index) +
                "; it must be a built-in Property, or an index that this actor has registered");
  }
  return {static_cast<PropertyGroup>(static_cast<int>(PropertyGroup::FIRST_CUSTOM) + index - FIRST_CUSTOM_INDEX),
          X_AXIS};
}

float CheckPropertyValue(const Call& call, PropertyGroup group, float value) {
  switch (group) {
    case PropertyGroup::SCALE:
      return call.Within("value", value, Limits::SCALE);
    case PropertyGroup::SIZE:
      return call.Length("value", value);
    case PropertyGroup::COLOR:
    case PropertyGroup::ALPHA:
    case PropertyGroup::OPACITY:
      return call.Share("value", value);
    default:
      return call.Within("value", value, Limits::COORDINATE);
  }
}

}  // namespace Internal

using Internal::Call;
using Internal::Change;
using Internal::Node;
using Internal::PropertyGroup;

Property::Property(Actor actor, Index index) : mActor(std::move(actor)), mIndex(index) {}

Actor Property::GetActor() const { return Internal::MakeHandle<Actor>(Internal::HandleAccess::Pointer(mActor)); }

Property::Index Actor::RegisterProperty(const std::string& name, float value) const {
  const Change call("Actor::RegisterProperty");
  Node& node = call.Edit<Node>(*this);
  if (const Property::Index known = GetPropertyIndex(name); known != Property::INVALID_INDEX) {
    Internal::SetFromUserCode(call, node, known, value);
    return known;
  }
  if (name.empty()) {
    call.Refuse("name is empty; a property needs a name");
  }
  call.Within("value", value, Limits::COORDINATE);
  const auto count = call.Integer("the number of its properties", std::ssize(Internal::GetCustomProperties(node)) + 1,
                                  1, Limits::PROPERTIES);
  node.EditExtras().properties.push_back({name, Internal::Ticked(value)});
  return Internal::FIRST_CUSTOM_INDEX + static_cast<Property::Index>(count) - 1;
}

Property::Index Actor::GetPropertyIndex(const std::string& name) const {
  const auto own = Internal::GetCustomProperties(Call("Actor::GetPropertyIndex").Get<Node>(*this));
  if (const auto found = std::ranges::find(own, name, &Node::CustomProperty::name); found != own.end()) {
    return Internal::FIRST_CUSTOM_INDEX + static_cast<Property::Index>(found - own.begin());
  }
  const std::span all = Internal::BUILT_IN_PROPERTIES;
  const auto found = std::ranges::find(all, name, &Internal::BuiltInProperty::name);
  return found != all.end() ? static_cast<Property::Index>(found - all.begin()) : Property::INVALID_INDEX;
}

void Actor::SetProperty(Property::Index index, float value) const {
  const Change call("Actor::SetProperty");
  Internal::SetFromUserCode(call, call.Edit<Node>(*this), index, value);
}

float Actor::GetCurrentProperty(Property::Index index) const {
  const Call call("Actor::GetCurrentProperty");
  const Node& node = call.Get<Node>(*this);
  const Internal::PropertyPart part = ResolveProperty(call, node, index);
  return part.Pick(node.Read(part.group, node.GetTime()).vector);
}

void Actor::SetPropertyVelocity(Property::Index index, float perSecond) const {
  const Change call("Actor::SetPropertyVelocity");
  Node& node = call.Edit<Node>(*this);
  const Internal::PropertyPart part = ResolveProperty(call, node, index);
  const Vector3 velocity = Vector3::ONE * call.Within("perSecond", perSecond, Limits::SPEED);
  node.UseExtras().rates.State(part, velocity, node.GetBeat());
  if (node.GetScene() != nullptr) {
    node.GetScene()->RequestTick();  // so that the stated velocity expires even if the stage was idle
  }
}

void Actor::SetOpacity(float opacity) const {
  const Change call("Actor::SetOpacity");
  Internal::SetFromUserCode(call, call.Edit<Node>(*this), Property::OPACITY, call.Share("opacity", opacity));
}

float Actor::GetCurrentOpacity() const {
  const Node& node = Call("Actor::GetCurrentOpacity").Get<Node>(*this);
  return node.Read(PropertyGroup::OPACITY, node.GetTime()).vector.x;
}

float Actor::GetCurrentWorldOpacity() const {
  float opacity = 1;
  for (const Node* node = &Call("Actor::GetCurrentWorldOpacity").Get<Node>(*this); node != nullptr;
       node = node->GetParent()) {
    opacity *= node->Read(PropertyGroup::OPACITY, node->GetTime()).vector.x;
  }
  return opacity;
}

}  // namespace DaliDynamics
