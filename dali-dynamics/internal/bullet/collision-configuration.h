#pragma once

#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletCollision/CollisionDispatch/btEmptyCollisionAlgorithm.h>
#include <LinearMath/btPoolAllocator.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/common/settings.h>

namespace DaliDynamics::Internal {

/// Bullet's own collision algorithms, for a stock world and for shapes that a program has made with Bullet.
class FullConfiguration final : public btDefaultCollisionConfiguration {
 public:
  explicit FullConfiguration(const WorldSettings& settings) : btDefaultCollisionConfiguration(ChoosePools(settings)) {
    // Without this, Bullet finds only one new corner of a box against a plane in each step, and the box rocks
    // meanwhile.
    setPlaneConvexMultipointIterations(3, 3);
  }

 private:
  // Bullet's pools take 4 MB by default. Smaller pools are safe, since Bullet falls back on the heap once they are
  // full.
  static btDefaultCollisionConstructionInfo ChoosePools(const WorldSettings& settings) {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize =
        settings.IsTuned() ? 1 : STOCK_POOLED_PAIRS;
    return info;
  }
};

/// For a slim build, in which no pair can reach Bullet's algorithms.
class EmptyConfiguration final : public btCollisionConfiguration {
 public:
  explicit EmptyConfiguration(const WorldSettings& /*settings*/) {}

  btPoolAllocator* getPersistentManifoldPool() override { return &mPool; }
  btPoolAllocator* getCollisionAlgorithmPool() override { return &mPool; }
  btCollisionAlgorithmCreateFunc* getCollisionAlgorithmCreateFunc(int /*a*/, int /*b*/) override { return &mNone; }
  btCollisionAlgorithmCreateFunc* getClosestPointsAlgorithmCreateFunc(int /*a*/, int /*b*/) override { return &mNone; }

 private:
  btPoolAllocator mPool{sizeof(btPersistentManifold), 1};
  btEmptyAlgorithm::CreateFunc mNone;
};

using CollisionConfiguration = std::conditional_t<IS_SLIM, EmptyConfiguration, FullConfiguration>;

}  // namespace DaliDynamics::Internal
