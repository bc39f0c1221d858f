#include <dali-dynamics/internal/soft/contact-side.h>

namespace DaliDynamics::Internal {

ContactSide::ContactSide(const Body& source, const Body& reference)
    : body(source),
      soft(source.FindSoft()),
      mPose(source.motions->GetCentrePose(source)),
      mCentre(ToBullet(mPose.centre) - reference.GetCentre()),
      mInverseInertia(source.GetInverseInertia()),
      mInverseMass(source.inverseMass * (soft != nullptr ? soft->nodeCount : 1)) {}

ContactSide::ContactSide(const Body& source, const Body& reference, float subStep) : ContactSide(source, reference) {
  const Slot slot = body.motions->SlotOf(body.index);
  const Velocity moved = body.motions->GetMoved(slot);
  const Velocity velocity = body.motions->GetVelocity(slot);
  mSubStep = subStep;
  mCentre += moved.linear;
  mVelocity = velocity.linear;
  if (soft == nullptr) {
    mTurn = moved.angular;
    mSpin = velocity.angular;
  }
}

void ContactSide::Store() const {
  if (soft == nullptr && mInverseMass > 0 && body.IsAwake()) {
    body.motions->SetVelocity(body.motions->SlotOf(body.index), {mVelocity, mSpin});
  }
}

btMatrix3x3 ContactSide::GetBasis(Moment moment) const {
  const btVector3 turn = GetTurn(moment);
  return ToBullet(turn.isZero() ? mPose.orientation : Turned(mPose.orientation, FromBullet(turn)));
}

}  // namespace DaliDynamics::Internal
