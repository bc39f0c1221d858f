#include <dali-dynamics/internal/solver/extra-inertia.h>

namespace DaliDynamics::Internal {

template <typename Space>
void ExtraInertia<Space>::Weigh(std::span<const PlannedJoint> joints) {
  mLinks.assign(mMotions.GetEndSlot(), {});
  for (const PlannedJoint& planned : joints) {
    if (planned.joint == nullptr) {
      continue;
    }
    const float tension = planned.joint->force.Length();
    const float bending = Space::IS_PLANAR ? 0 : planned.joint->torque.Length();  // in 3D the torque's axis rotates too
    const auto add = [&](Slot slot, float arm, Slot other, float otherArm) {
      // A pivot adds to the body's rotational inertia, since rotating the body must move the other body too.
      const auto& ofOther = mMotions.GetOwnInverseMass(other);
      const float give = mMotions.GetOwnInverseMass(slot).GetLinear() * static_cast<float>(mMotions[slot].joints) +
                         ofOther.GetLinear() + otherArm * otherArm * ofOther.GetLargestAngular();
      mLinks[slot].stiffness += tension * arm + bending;
      mLinks[slot].bracing += planned.holdsPivots && give > 0 ? arm * arm / give : 0;
    };
    const Slot a = mMotions.SlotOf(planned.a);
    const Slot b = mMotions.SlotOf(planned.b);
    add(a, planned.armLengthA, b, planned.armLengthB);
    add(b, planned.armLengthB, a, planned.armLengthA);
  }
}

template <typename Space>
void ExtraInertia<Space>::Refit(Slot slot, float subStep) {
  Fit(slot, mMotions[slot].extraInertia * KEPT_STIFFNESS, subStep);
}

template <typename Space>
void ExtraInertia<Space>::Fit(Slot slot, float least, float subStep) {
  const auto& own = mMotions.GetOwnInverseMass(slot);
  const float lightest = own.GetLargestAngular();
  float& extraInertia = mMotions[slot].extraInertia;
  const float before = std::exchange(extraInertia, 0);
  if (lightest == 0) {
    return;
  }
  Link& link = mLinks[slot];
  const float inertia = 1 / lightest + link.bracing;
  const float needed = std::max(least, link.stiffness * subStep * subStep / MOST_LINK_RINGING - inertia);
  extraInertia = needed * lightest > LEAST_EXTRA_INERTIA ? std::min(needed, MOST_EXTRA_INERTIA / lightest) : 0;
  link.mostMoment = MOST_LINK_RINGING * (inertia + extraInertia) / subStep;
  if (extraInertia == 0) {
    return;
  }

  const btMatrix3x3 inverse = own.GetAngular();
  auto& fitted = mMotions.inverseMasses[slot];
  fitted = Space::InverseMass::From(
      own.GetLinear(), (btMatrix3x3::getIdentity() + inverse * extraInertia).inverse() * inverse, own.GetSpinRadius());

  // Newly added inertia starts at rest, so that it brings no energy.
  const auto slow = [&fitted](typename Space::Twist& twist, float added) {
    twist = twist - (fitted * twist.OnlyAngular()) * added;
  };
  slow(mMotions.velocities[slot], std::max(0.0F, extraInertia - before));
  slow(mMotions.warmStartDeltas[slot], extraInertia - link.fitted);
  slow(mMotions.accelerations[slot], extraInertia - link.fitted);
  link.fitted = extraInertia;
}

template class ExtraInertia<Planar>;
template class ExtraInertia<Spatial>;

}  // namespace DaliDynamics::Internal
