#pragma once

#include <dali-dynamics/internal/scene/node.h>

// Each component of an actor's properties has a value, a velocity and at most one driver: a finger, a throw or a snap,
// an animation, or the simulation. A new driver starts from that value and velocity, and the old driver is notified.
namespace DaliDynamics::Internal {

/// The velocity of a property group as of the last tick, whatever drives it. The velocities of the position and the
/// orientation are in the parent's space.
Vector3 GetVelocity(const Node& node, PropertyGroup group);

/// The axes of the actor's position that a finger holds.
Axes GetHeldAxes(const Node& node);

/// The axes of the actor's position that an animation is changing, not counting animations that loop for ever.
Axes GetAnimatedAxes(const Node& node);

/// Takes those axes from the actor's animations, for a throw or a snap. An animation that loops for ever keeps them.
void TakePositionFromAnimations(const Node& node, Axes axes);

/// TakePositionFromAnimations() for all axes. Returns the velocity that the actor had, in its working space. Returns
/// nothing if the actor is on no stage, or if its dynamic body has that velocity already.
std::optional<Vector3> TakeOverPosition(const Node& node);

/// Takes those axes from a throw that is in flight, for an animation.
void TakePositionFromThrow(const Node& node, Axes axes);

}  // namespace DaliDynamics::Internal
