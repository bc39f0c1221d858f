#pragma once

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/BroadphaseCollision/btDispatcher.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>

// Between Bullet's btPersistentManifold and the compact Manifold that the rest of the engine reads.
namespace DaliDynamics::Internal {

/// Gives Bullet's solver a pair's own friction and elasticity, and the speed of its surfaces.
void WriteParameters(const ContactParameters& parameters, btPersistentManifold& manifold);

inline std::span<btPersistentManifold*> AsSpan(btManifoldArray& manifolds) {
  return {manifolds.size() > 0 ? &manifolds[0] : nullptr, static_cast<std::size_t>(manifolds.size())};
}

/// Copies the contacts that Bullet's algorithm has found for a pair, with their arms measured from two centres, and
/// gives their separation. Each point's force is its impulse times `impulseToForce`.
/// In a planar world it gives nothing if Bullet would part the two along z.
std::optional<float> ReadManifolds(std::span<btPersistentManifold* const> manifolds, const Body& a,
                                   const btVector3& centreA, const btVector3& centreB, float impulseToForce,
                                   Manifolds& found);

/// Shares out the impulses that our solver gave a pair's contacts among the points of Bullet's manifolds for it. The
/// bodies have yet to move.
void WriteImpulses(std::span<const Manifold> contacts, const Body& a, std::span<btPersistentManifold* const> manifolds);

/// Lists, in the dispatcher, a true manifold for each of those that our algorithms keep for a pair.
void PublishManifolds(PairIndex index, const PairStore& pairs, PairCache& cache, btDispatcher& dispatcher);

/// The same, but for where its bodies are nearest at this moment.
void PublishPresentManifold(PairIndex index, const PairStore& pairs, PairCache& cache, btDispatcher& dispatcher);

}  // namespace DaliDynamics::Internal
