#pragma once

#include <dali-dynamics/internal/dynamics/world-state.h>

/// A behaviour works in simulation space, or in stage coordinates if its actor is outside the simulation. That is the
/// actor's working space. All of these need actors that are on a stage.
namespace DaliDynamics::Internal {

/// From the actor's working space to stage coordinates.
Transform GetWorkingToStage(const Node& node, const FrameTime& time = {});
/// From one actor's own space to another's working space, at the last tick.
Transform GetPlaceFor(const Node& placed, const Node& worker);
/// Takes a position, as Actor::SetPosition() does, to where that would put the actor's centre in its working space.
Transform GetParentSpace(const Node& node);
/// Half the size of the upright box around an actor's own.
Vector3 GetHalfBounds(const Node& node, const Transform& place);
/// A direction or a velocity, from the outer space to the inner one.
Vector3 ToInnerVector(const Transform& space, const Vector3& vector);
/// The other way.
inline Vector3 ToOuterVector(const Transform& space, const Vector3& vector) {
  return space.orientation.Rotate(vector * space.scale);
}
/// The point under a finger on the plane at depth z of the space.
Vector3 GetPointUnder(const Vector2& finger, const Transform& spaceToStage, float z);
/// The same for a finger's way, or its velocity.
inline Vector3 GetWayUnder(const Vector2& way, const Transform& spaceToStage) {
  return GetPointUnder(way, {{}, spaceToStage.orientation, spaceToStage.scale}, 0);
}

/// The actor's body, up to date, if a world simulates it.
BodyState* FindSimulatedBody(const Node& node);
/// The same, if it is dynamic too.
BodyState* FindDynamicBody(const Node& node);
/// Whether the actor with that dynamic body, or with none, can be turned. A soft body only deforms.
inline bool CanTurn(const BodyState* body) {
  return body == nullptr || !(body->settings.rotationLocked || body->IsSoftBody());
}

}  // namespace DaliDynamics::Internal
