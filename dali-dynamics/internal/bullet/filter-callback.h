#pragma once

#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <dali-dynamics/internal/bullet/body-store.h>
#include <dali-dynamics/internal/bullet/joint-store.h>

namespace DaliDynamics::Internal {

/// Bullet's broadphase filter callback, which tests groups and masks. A pair that it refuses is never made, so it never
/// reaches the narrowphase.
class FilterCallback final : public btOverlapFilterCallback {
 public:
  FilterCallback(const BodyStore& bodies, const JointStore& joints) : mBodies(bodies), mJoints(joints) {}

  bool needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override;

 private:
  const BodyStore& mBodies;
  const JointStore& mJoints;
};

}  // namespace DaliDynamics::Internal
