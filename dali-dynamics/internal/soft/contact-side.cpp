#include <dali-dynamics/internal/soft/contact-side.h>

namespace DaliDynamics::Internal {

ContactSide::ContactSide(const Body& source, const Body& reference)
    : body(source),
      soft(source.FindSoft()),
      mCentre(source.transform.getOrigin() - reference.transform.getOrigin()),
      mInverseInertia(source.GetInverseInertia()),
      mInverseMass(source.inverseMass * (soft != nullptr ? soft->nodeCount : 1)) {}

ContactSide::ContactSide(const Body& source, const Body& reference, const SolverBodies& bodies, std::uint32_t slot,
                         float subStep)
    : ContactSide(source, reference) {
  mSubStep = subStep;
  mSlot = slot;
  mCentre += bodies.Linear(bodies.moved[slot]);
  mVelocity = bodies.Linear(bodies.velocity[slot]);
  if (soft == nullptr) {
    mTurn = bodies.Angular(bodies.moved[slot], bodies.turned[slot]);
    mSpin = bodies.Angular(bodies.velocity[slot], bodies.spin[slot]);
  }
}

void ContactSide::Store(SolverBodies& bodies) const {
  if (soft == nullptr && mInverseMass > 0) {
    bodies.velocity[mSlot] = bodies.PackLinear(mVelocity, mSpin);
    bodies.spin[mSlot] = bodies.PackAngular(mSpin);
  }
}

btMatrix3x3 ContactSide::GetBasis(Moment moment) const {
  const btVector3 turn = GetTurn(moment);
  return turn.isZero() ? body.transform.getBasis() : ToBullet(Turned(body.orientation, FromBullet(turn)));
}

}  // namespace DaliDynamics::Internal
