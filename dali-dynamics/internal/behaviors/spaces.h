#pragma once

#include <dali-dynamics/internal/dynamics/world-state.h>

/// An actor's "working space" is the space in which behaviours move it: simulation space, or stage coordinates if the
/// actor is outside the simulation. The actors that are passed to these functions must be on a stage.
namespace DaliDynamics::Internal {

/// From the actor's working space to stage coordinates.
Transform GetWorkingToStage(const Node& node, const FrameTime& time = {});
/// The transform from the own space of `placed` to the working space of `worker`, at the last tick.
Transform GetPlaceFor(const Node& placed, const Node& worker);
/// The transform from a position, as given to Actor::SetPosition(), to where that position would put the actor's centre
/// in its working space.
Transform GetParentSpace(const Node& node);
/// The half size of the axis-aligned box around the actor's box, when the actor has the transform `place`.
Vector3 GetHalfBounds(const Node& node, const Transform& place);
/// Converts a direction or a velocity from the outer space to the inner space. `space` maps inner to outer.
Vector3 ToInnerVector(const Transform& space, const Vector3& vector);
/// The inverse of ToInnerVector().
inline Vector3 ToOuterVector(const Transform& space, const Vector3& vector) {
  return space.orientation.Rotate(vector * space.scale);
}
/// The point under a finger on the plane at depth z of the space.
Vector3 GetPointUnder(const Vector2& finger, const Transform& spaceToStage, float z);
/// GetPointUnder() for a finger's displacement or velocity.
inline Vector3 GetWayUnder(const Vector2& way, const Transform& spaceToStage) {
  return GetPointUnder(way, {{}, spaceToStage.orientation, spaceToStage.scale}, 0);
}

/// The actor's body, with its pending changes applied, if a world simulates it. Otherwise null.
BodyState* FindSimulatedBody(const Node& node);
/// FindSimulatedBody(), but null unless the body is dynamic.
BodyState* FindDynamicBody(const Node& node);
/// Whether an actor can be rotated, given its dynamic body or null. A soft body only deforms.
inline bool CanTurn(const BodyState* body) {
  return body == nullptr || !(body->settings.rotationLocked || body->IsSoftBody());
}

}  // namespace DaliDynamics::Internal
