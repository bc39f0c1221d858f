#include <dali-dynamics/internal/bullet/filter-callback.h>

namespace DaliDynamics::Internal {

bool FilterCallback::needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const {
  const Body& a = mBodies[BodyStore::IndexOf(*first)];
  const Body& b = mBodies[BodyStore::IndexOf(*second)];
  if (!ShouldCollide(a.settings.filter, b.settings.filter) || (a.settings.sensor && b.settings.sensor)) {
    return false;
  }
  if (a.motion == Motion::STATIC && b.motion == Motion::STATIC && !IsSensorPair(a.settings, b.settings) && !a.ghost &&
      !b.ghost) {
    return false;
  }
  return !mJoints.AreJointedApart(a, b);
}

}  // namespace DaliDynamics::Internal
