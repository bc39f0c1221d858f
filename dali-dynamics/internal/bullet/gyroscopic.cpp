#include <dali-dynamics/internal/bullet/gyroscopic.h>

namespace DaliDynamics::Internal {

Quaternion TurnGyroscopically(Body& body, const btVector3& turned) {
  const Geometry& geometry = *body.geometry;
  if ((body.steering && body.steering->weightless) || body.FindSoft() != nullptr) {
    return Turned(body.orientation, FromBullet(turned));
  }
  const btMatrix3x3& before = body.getWorldTransform().getBasis();
  const btVector3 ownSpin = body.getAngularVelocity() * before;
  if (!body.joints.empty()) {
    // The joints have placed it exactly, so its spin only turns with it, which keeps its energy.
    const Quaternion next = Turned(body.orientation, FromBullet(turned));
    body.setAngularVelocity(ToBullet(next) * ownSpin);
    return next;
  }

  // A spin about its own axis and a turn about its momentum: exact for a bar or a disc, however fast.
  const btVector3 aboutMomentum = before * (geometry.inertia * (turned * before)) / geometry.middleInertia;
  const Quaternion next =
      Turned(Turned(body.orientation, FromBullet(turned - aboutMomentum)), FromBullet(aboutMomentum));
  const btMatrix3x3 after = ToBullet(next);
  const btVector3 ownMomentum = geometry.inertia * ownSpin;
  const btVector3 nextMomentum = (before * ownMomentum) * after;
  const btVector3 nextSpin = geometry.inverseInertia * nextMomentum;
  const float energy = ownSpin.dot(ownMomentum);
  const float nextEnergy = nextSpin.dot(nextMomentum);
  body.setAngularVelocity(after * nextSpin * (energy > 0 && nextEnergy > 0 ? std::sqrt(energy / nextEnergy) : 0));
  return next;
}

}  // namespace DaliDynamics::Internal
