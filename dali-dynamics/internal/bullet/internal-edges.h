#pragma once

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <dali-dynamics/internal/bullet/pair-store.h>

// A body would catch on the edges between tiles and between triangles, which are inside the surface that they make.
namespace DaliDynamics::Internal {

/// Suppresses the contacts of one pair with parts that lie wholly beneath a surface that another of its contacts
/// already keeps the body above. That body is B, or else A.
void SuppressInternalEdges(const ExpectedPath& a, const ExpectedPath& b, bool ofB, std::span<Manifold> manifolds);

/// The same for the points that Bullet's algorithm has found on a heightfield or a mesh of its own.
void RemoveInternalEdgePoints(btPersistentManifold& manifold, const btCollisionObject& terrain);

/// Does the same across the pairs of a body that meets several fixed ones.
///
/// Where a ramp meets the floor that a body slides on, two corners meet head-on, and the ramp's thin end would stop the
/// body like a wall. So it also turns such a contact to the face of the ramp, which keeps the two apart just as well.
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
