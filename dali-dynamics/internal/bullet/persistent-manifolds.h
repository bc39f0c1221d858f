#pragma once

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/BroadphaseCollision/btDispatcher.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>

// Conversions between Bullet's btPersistentManifold and the compact Manifold that the rest of the engine reads.
namespace DaliDynamics::Internal {

/// Gives Bullet's solver a pair's own friction and elasticity, and the speed of its surfaces.
void WriteParameters(const ContactParameters& parameters, btPersistentManifold& manifold);

inline std::span<btPersistentManifold*> AsSpan(btManifoldArray& manifolds) {
  return {manifolds.size() > 0 ? &manifolds[0] : nullptr, static_cast<std::size_t>(manifolds.size())};
}

/// Copies the contacts that Bullet's algorithm has found for a pair, with their points relative to the two centres, and
/// returns their separation. Each point's force is its impulse times `impulseToForce`. In a planar world, returns
/// nothing if Bullet would separate the bodies along z.
std::optional<float> ReadManifolds(std::span<btPersistentManifold* const> manifolds, const Body& a,
                                   const btVector3& centreA, const btVector3& centreB, float impulseToForce,
                                   Manifolds& found);

/// Distributes the impulses that our solver gave a pair's contacts among the points of the pair's Bullet manifolds.
/// Call before the bodies move.
void WriteImpulses(std::span<const Manifold> contacts, const Body& a, std::span<btPersistentManifold* const> manifolds);

/// Mirrors each manifold that our algorithms keep for a pair as a btPersistentManifold in the dispatcher, where the
/// program can read it.
void PublishManifolds(PairIndex index, const PairStore& pairs, PairCache& cache, btDispatcher& dispatcher);

/// Like PublishManifolds(), but publishes one manifold, measured where the pair's bodies are nearest at this moment.
void PublishPresentManifold(PairIndex index, const PairStore& pairs, PairCache& cache, btDispatcher& dispatcher);

}  // namespace DaliDynamics::Internal
