#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/solver/motions.h>

// In a 3D world, bodies that move in a plane of one z, and are pushed only within it, stay in it. Solving one point
// after the other would tip them by a hair, and bounces would make that into pixels. So such an island is solved as a
// level one.
namespace DaliDynamics::Internal {

/// Whether a body moves in its plane, and would go on so by itself.
bool MovesLevel(const Motions& motions, Slot slot);
/// Whether a contact can carry its load in the plane of its dynamic bodies.
bool ActsLevel(const Manifold& manifold, const Body& a, const Body& b);

/// Takes the rounding out of one that does. Of two points that lie behind each other, one carries the load of both,
/// since solving both would make the contact too stiff to be steady.
void MakeLevel(Manifold& manifold);

}  // namespace DaliDynamics::Internal
