#pragma once

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>

// A body would catch on the edges between tiles and between triangles, which are inside the surface that they make.
namespace DaliDynamics::Internal {

/// Where a ramp meets the floor that a body slides on, two corners meet head-on, and the ramp's thin end would stop the
/// body like a wall. This turns such a contact to the face of the ramp, which keeps the two apart just as well.
void GlanceOffFlushCorners(BodyIndex body, const BodyStore& bodies, PairCache& pairs);

/// Suppresses a body's contacts with fixed parts that lie wholly beneath a surface that it is already kept above.
void SuppressInternalEdges(BodyIndex body, const BodyStore& bodies, PairCache& pairs);
/// The same between two dynamic bodies of several parts.
void SuppressInternalEdges(Pair& pair, const BodyStore& bodies);

/// The same for the points that Bullet's algorithm has found on a heightfield or a mesh of its own.
void RemoveInternalEdgePoints(btPersistentManifold& manifold, const btCollisionObject& terrain);

}  // namespace DaliDynamics::Internal
