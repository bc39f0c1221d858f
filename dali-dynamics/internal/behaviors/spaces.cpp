#include <dali-dynamics/internal/behaviors/spaces.h>

namespace DaliDynamics::Internal {

Transform GetWorkingToStage(const Node& node, const FrameTime& time) {
  return node.IsInSimulation() ? node.GetScene()->GetSimulationToStage(time) : Transform();
}

Transform GetPlaceFor(const Node& placed, const Node& worker) {
  return worker.IsInSimulation() ? placed.GetSimulationTransform() : placed.GetWorldTransform({});
}

Transform GetParentSpace(const Node& node) {
  Transform space = node.GetParent() != nullptr ? GetPlaceFor(*node.GetParent(), node) : Transform();
  space.position = GetPlaceFor(node, node).position - ToOuterVector(space, node.Position().Get());
  return space;
}

Vector3 GetHalfBounds(const Node& node, const Transform& place) {
  const Vector3 half = node.Size().Get() * place.scale / 2;
  Vector3 bounds;
  for (const Vector3& axis : {Vector3::XAXIS, Vector3::YAXIS, Vector3::ZAXIS}) {
    const Vector3 edge = place.orientation.Rotate(axis * half);
    bounds += {std::abs(edge.x), std::abs(edge.y), std::abs(edge.z)};
  }
  return bounds;
}

Vector3 ToInnerVector(const Transform& space, const Vector3& vector) {
  return Transform{{}, space.orientation, space.scale}.ApplyInverse(vector);
}

Vector3 GetPointUnder(const Vector2& finger, const Transform& spaceToStage, float z) {
  Vector3 point = spaceToStage.ApplyInverse(Vector3(finger));
  const Vector3 sight = ToInnerVector(spaceToStage, Vector3::ZAXIS).Normalized();
  if (std::abs(sight.z) > 1e-3F) {
    point += sight * ((z - point.z) / sight.z);
  }
  return WithinLimits({point.x, point.y, z});
}

BodyState* FindSimulatedBody(const Node& node) {
  auto* body = node.Find<BodyState>();
  return body != nullptr && body->Flushed().IsInWorld() ? body : nullptr;
}

BodyState* FindDynamicBody(const Node& node) {
  BodyState* body = FindSimulatedBody(node);
  return body != nullptr && body->IsDynamic() ? body : nullptr;
}

}  // namespace DaliDynamics::Internal
