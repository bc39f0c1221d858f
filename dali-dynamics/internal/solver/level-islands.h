#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/solver/motions.h>

// In a 3D world, bodies that move in a plane of constant z, and are pushed only within it, should stay in it. Solving
// contact points one after another would tip them very slightly, and bounces would amplify that to whole pixels. So
// such a "level" island is solved without rotation about x and y.
namespace DaliDynamics::Internal {

/// Whether a body moves in its plane, and would keep doing so without contacts.
bool MovesLevel(const Motions& motions, Slot slot);
/// Whether a contact can carry its load in the plane of its dynamic bodies.
bool ActsLevel(const Manifold& manifold, const Body& a, const Body& b);

/// Removes the rounding error along z from a manifold that ActsLevel(). Of two points that differ only in z, one
/// carries the load of both, since solving both would make the contact too stiff to be stable.
void MakeLevel(Manifold& manifold);

}  // namespace DaliDynamics::Internal
