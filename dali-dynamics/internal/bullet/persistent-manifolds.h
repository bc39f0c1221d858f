#pragma once

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>

// Between Bullet's btPersistentManifold and the compact Manifold that the rest of the engine reads.
namespace DaliDynamics::Internal {

/// Gives Bullet's solver a pair's own friction and elasticity, and the speed of its surfaces. The bodies are in the
/// manifold's order.
void WriteTerms(const ContactResponse& response, const Body& first, const Body& second, btPersistentManifold& manifold);

inline std::span<btPersistentManifold*> AsSpan(btManifoldArray& manifolds) {
  return {manifolds.size() > 0 ? &manifolds[0] : nullptr, static_cast<std::size_t>(manifolds.size())};
}

/// Copies the contacts that Bullet's algorithm has found for a pair, with their arms measured from two centres, and
/// gives their separation. Each point's force is its impulse times `impulseToForce`.
/// In a planar world it gives nothing if Bullet would part the two along z.
std::optional<float> ReadManifolds(const btManifoldArray& manifolds, const btCollisionObject& objectA,
                                   const btVector3& centreA, const btVector3& centreB, bool planar,
                                   float impulseToForce, std::vector<Manifold>& found);

/// Shares out the impulse that our solver gave a pair among the points of Bullet's manifolds for it.
void WriteImpulses(const Pair& pair, const Body& a, const btCollisionObject& objectA,
                   std::span<btPersistentManifold* const> manifolds);

/// Lists, in the dispatcher, a true manifold for each of those that our algorithm keeps for a pair.
void PublishManifolds(PairIndex index, const BodyStore& bodies, PairCache& pairs, btDispatcher& dispatcher);

}  // namespace DaliDynamics::Internal
