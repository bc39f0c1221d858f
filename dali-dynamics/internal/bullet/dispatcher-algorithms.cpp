#include <BulletCollision/CollisionDispatch/btCompoundCompoundCollisionAlgorithm.h>
#include <dali-dynamics/internal/bullet/dispatcher.h>
#include <dali-dynamics/internal/bullet/internal-edges.h>
#include <dali-dynamics/internal/bullet/persistent-manifolds.h>
#include <dali-dynamics/internal/collision/tuning.h>

namespace DaliDynamics::Internal {
namespace {

// Bullet's solver slows a body at a contact point that it has not reached yet, which would absorb a bounce before it
// began. So a bouncy pair solves only the points that touch.
void ChooseSolvedPoints(btPersistentManifold& manifold, bool bouncy) {
  manifold.setContactProcessingThreshold(bouncy ? TOUCH_SEPARATION : SPECULATIVE_DISTANCE);
  for (int at = 0; at < manifold.getNumContacts(); ++at) {
    if (btManifoldPoint& point = manifold.getContactPoint(at);
        point.getDistance() > manifold.getContactProcessingThreshold()) {
      point.m_appliedImpulse = point.m_appliedImpulseLateral1 = point.m_appliedImpulseLateral2 = 0;
    }
  }
}

}  // namespace

// Bullet's version skips two resting bodies. But a pair that the filter has just allowed must be tested even if both
// bodies rest.
bool Dispatcher::needsCollision(const btCollisionObject* first, const btCollisionObject* second) {
  return first->checkCollideWith(second) && second->checkCollideWith(first);
}

// Bullet's continuous collision calls this for a moving body and each body that it may hit.
bool Dispatcher::needsResponse(const btCollisionObject* first, const btCollisionObject* second) {
  const BodyIndex one = mBodies.Find(*first);
  const BodyIndex two = mBodies.Find(*second);
  if (!btCollisionDispatcher::needsResponse(first, second)) {
    return false;
  }
  if (one == BodyIndex::NONE || two == BodyIndex::NONE) {
    return true;
  }
  if (const PairIndex pair = mPairs.Find(one, two); pair != PairIndex::NONE && mPairs[pair].letThrough) {
    return false;
  }
  const Body& a = mBodies[one];
  const Body& b = mBodies[two];
  const btVector3 approach = a.motions->GetExpectedPath(a).motion - b.motions->GetExpectedPath(b).motion;
  return !IsSensorPair(a.settings, b.settings) && AreSolidAlong(a, b, FromBullet(approach).Normalized());
}

btPersistentManifold* Dispatcher::getNewManifold(const btCollisionObject* first, const btCollisionObject* second) {
  btPersistentManifold* manifold = btCollisionDispatcher::getNewManifold(first, second);
  if (manifold != nullptr) {
    // Bullet's default is a fraction of the shape's size, and that fraction is global to the process.
    manifold->setContactBreakingThreshold(SPECULATIVE_DISTANCE);
  }
  return manifold;
}

void Dispatcher::ListManifolds(PairIndex pair, btManifoldArray& manifolds) const {
  if (btCollisionAlgorithm* algorithm = mCache.GetBulletPair(pair).m_algorithm) {
    algorithm->getAllContactManifolds(manifolds);
    // If one of two compounds has no tree, this algorithm delegates to its base class, but then does not list the
    // manifolds that the base class found.
    if (auto* compounds = dynamic_cast<btCompoundCompoundCollisionAlgorithm*>(algorithm)) {
      compounds->btCompoundCollisionAlgorithm::getAllContactManifolds(manifolds);
    }
  }
}

std::span<btPersistentManifold*> Dispatcher::GatherManifolds(PairIndex pair) {
  mBulletManifolds.resize(0);
  ListManifolds(pair, mBulletManifolds);
  return AsSpan(mBulletManifolds);
}

std::optional<float> Dispatcher::RunBulletAlgorithm(PairIndex index, const btDispatcherInfo& info, Manifolds& found) {
  const Pair& pair = mPairs[index];
  const ContactParameters parameters = mPairs.GetParameters(index);
  const Body& a = parameters.a;
  const Body& b = parameters.b;
  // Bullet keeps a contact point for as long as it gets deeper, which never ends for a body that is passing through.
  if (!pair.IsSolid() || pair.passing) {
    for (btPersistentManifold* manifold : GatherManifolds(index)) {
      clearManifold(manifold);
    }
  }
  getNearCallback()(mCache.GetBulletPair(index), *this, info);
  const std::span<btPersistentManifold*> manifolds = GatherManifolds(index);
  for (btPersistentManifold* manifold : manifolds) {
    if (a.geometry->IsTerrain() || b.geometry->IsTerrain()) {
      RemoveInternalEdgePoints(*manifold, *(a.geometry->IsTerrain() ? a : b).object);
    }
    if (!mTuned) {
      ChooseSolvedPoints(*manifold, parameters.elasticity > 0);
      if (pair.IsAnswered() || pair.powered) {
        WriteParameters(parameters, *manifold);
      }
    } else if (manifold->getNumContacts() > 0 && (HasMaterialCallback(a) || HasMaterialCallback(b))) {
      const btManifoldPoint& point = manifold->getContactPoint(0);
      mPairs.SetMaterial(index, point.m_combinedFriction, point.m_combinedRestitution);
    }
  }
  return ReadManifolds(manifolds, a, a.GetCentre(), b.GetCentre(), 0, found);
}

}  // namespace DaliDynamics::Internal
