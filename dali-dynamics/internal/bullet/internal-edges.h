#pragma once

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <dali-dynamics/internal/bullet/pair-store.h>

// Without the code here, a body would catch on the edges between tiles or triangles, although those edges are inside
// the surface that they form.
namespace DaliDynamics::Internal {

/// Within one pair, suppresses each contact with a part that lies wholly beneath the surface of another contact, since
/// that other contact already keeps the moving body above it. The moving body is B if `ofB` is set, and otherwise A.
void SuppressInternalEdges(const ExpectedPath& a, const ExpectedPath& b, bool ofB, std::span<Manifold> manifolds);

/// Removes the internal-edge points that Bullet's algorithm has found on one of Bullet's heightfields or meshes.
void RemoveInternalEdgePoints(btPersistentManifold& manifold, const btCollisionObject& terrain);

/// Suppresses internal edges across the pairs of a body that touches several static or kinematic bodies.
///
/// It also handles ramps. Where a ramp meets the floor that a body slides on, two corners meet head-on, and the ramp's
/// thin end would stop the body like a wall. Such a contact is given the normal of the ramp's face, which keeps the two
/// bodies apart just as well.
class Seams {
 public:
  Seams(const BodyStore& bodies, PairStore& pairs) : mBodies(bodies), mPairs(pairs) {}

  void Smooth();

 private:
  struct Neighbour {
    ExpectedPath path;
    Manifolds manifolds;
  };

  void Smooth(const Body& body);

  const BodyStore& mBodies;
  PairStore& mPairs;
  std::vector<ContactEdge> mEdges;
  std::vector<Neighbour> mNeighbours;
};

}  // namespace DaliDynamics::Internal
