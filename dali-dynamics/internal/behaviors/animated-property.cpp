#include <dali-dynamics/internal/behaviors/animated-property.h>
#include <dali-dynamics/internal/behaviors/spaces.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>

namespace DaliDynamics::Internal {
namespace {

Vector3 FromZeroTo(float highest, const Vector3& vector) {
  const Vector3 tame = Tamed(vector, highest);
  return {std::max(tame.x, 0.0F), std::max(tame.y, 0.0F), std::max(tame.z, 0.0F)};
}

}  // namespace

PropertyValue PropertyValue::Plus(Property property, const Vector3& way) const {
  if (property == Property::ORIENTATION) {
    return {{}, Quaternion::FromRotationVector(WithinLimits(way)) * orientation};
  }
  return {vector + way};
}

Vector3 PropertyValue::WayTo(Property property, const PropertyValue& other) const {
  return property == Property::ORIENTATION ? GetTurn(orientation, other.orientation) : other.vector - vector;
}

PropertyValue ReadProperty(const Node& node, Property property) {
  const Vector4& color = node.Color().Get();
  switch (property) {
    case Property::POSITION:
      return {node.Position().Get()};
    case Property::ORIENTATION:
      return {{}, node.Orientation().Get()};
    case Property::SCALE:
      return {node.Scale().Get()};
    case Property::SIZE:
      return {node.Size().Get()};
    case Property::COLOR:
      return {{color.r, color.g, color.b}};
    case Property::OPACITY:
      break;
  }
  return {{color.a, 0, 0}};
}

void WriteProperty(Node& node, Property property, const PropertyValue& value, Timing timing) {
  const Vector4 color = node.Color().Get();
  const Vector3 shares = FromZeroTo(1, value.vector);
  // A dynamic body must not gather speed while it is being placed.
  auto* body = node.Find<BodyState>();
  switch (property) {
    case Property::POSITION:
      node.SetPosition(WithinLimits(value.vector), timing);
      return body != nullptr ? body->SetMotion(Vector3::ZERO, std::nullopt) : void();
    case Property::ORIENTATION:
      node.SetOrientation(value.orientation, timing);
      return body != nullptr ? body->SetMotion(std::nullopt, Vector3::ZERO) : void();
    case Property::SCALE:
      return node.SetScale(Tamed(value.vector, Limits::SCALE), timing);
    case Property::SIZE:
      return node.SetSize(FromZeroTo(Limits::COORDINATE, value.vector), timing);
    case Property::COLOR:
      return node.SetColor({shares.x, shares.y, shares.z, color.a}, timing);
    case Property::OPACITY:
      return node.SetColor({color.r, color.g, color.b, shares.x}, timing);
  }
}

float GetLeastChange(Property property) {
  return property == Property::POSITION || property == Property::SIZE ? UNSEEN_DISTANCE : RESTING_ANGLE;
}

}  // namespace DaliDynamics::Internal
