#pragma once

#include <dali-dynamics/internal/scene/node.h>

// Each of an actor's numbers has a value, a velocity and at most one driver: a finger, a throw or a snap, an animation,
// or the simulation. A new driver starts from that value and velocity, and the old one hears of it.
namespace DaliDynamics::Internal {

/// Of a group, whatever drives it, as of the last tick. A position's and an orientation's are in the parent's space.
Vector3 GetVelocity(const Node& node, PropertyGroup group);

/// The axes of its position that a finger holds.
Axes GetHeldAxes(const Node& node);

/// Those that an animation is changing, and will stop changing.
Axes GetAnimatedAxes(const Node& node);

/// For a throw or a snap. An endless animation is left to go on.
void TakePositionFromAnimations(const Node& node, Axes axes);

/// The same for all of it. Gives its velocity in its working space; none where that is its dynamic body's own.
std::optional<Vector3> TakeOverPosition(const Node& node);

/// For an animation.
void TakePositionFromThrow(const Node& node, Axes axes);

}  // namespace DaliDynamics::Internal
