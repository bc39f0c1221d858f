#include <dali-dynamics/internal/solver/solver-bodies.h>

// The extra inertia that keeps a taut link steady.
namespace DaliDynamics::Internal {
namespace {

float GetLargestDiagonal(const btMatrix3x3& matrix) { return std::max({matrix[0][0], matrix[1][1], matrix[2][2]}); }

// The inertia that a pivot adds against a turn of the body, since the turn must move the other body too.
float FindBracing(const Body& body, const btVector3& arm, const Body& other, const btVector3& otherArm) {
  const float give = body.inverseMass * static_cast<float>(body.jointCount) + other.inverseMass +
                     otherArm.length2() * GetLargestDiagonal(other.GetInverseInertia());
  return give > 0 ? arm.length2() / give : 0;
}

// What is added to a flywheel starts at rest, so that it brings no energy.
btVector3 FindSpinLoss(const btVector3& spin, const btMatrix3x3& inverseTensor, float added) {
  return inverseTensor * spin * added;
}

}  // namespace

void SolverBodies::WeighTension(std::span<const Constraint> constraints, std::size_t count) {
  mLinks.assign(constraints.empty() ? 0 : count, {});
  for (const Constraint& constraint : constraints) {
    if (const Joint* joint = constraint.joint) {
      const float tension = joint->force.Length();
      const float bending = planar ? 0 : joint->torque.Length();  // in 3D its axis turns with the link
      const auto add = [&](std::uint32_t place, const btVector3& arm, std::uint32_t other, const btVector3& otherArm) {
        Link& link = mLinks[place < mSlots.size() ? mSlots[place] : 0];
        link.stiffness += tension * arm.length() + bending;
        link.bracing += joint->HoldsPivots() ? FindBracing(mAll[place], arm, mAll[other], otherArm) : 0;
      };
      add(constraint.placeA, joint->frameA.getOrigin(), constraint.placeB, joint->frameB.getOrigin());
      add(constraint.placeB, joint->frameB.getOrigin(), constraint.placeA, joint->frameA.getOrigin());
    }
  }
}

btMatrix3x3 SolverBodies::FitFlywheel(std::size_t slot, float least) {
  Body& body = *bodies[slot];
  const btMatrix3x3 inverse = body.GetInverseInertia();
  const float lightest = GetLargestDiagonal(inverse);
  body.flywheel = 0;
  if (body.jointCount == 0 || mLinks.empty() || lightest == 0) {
    return inverse;
  }
  Link& link = mLinks[slot];
  const float own = 1 / lightest + link.bracing;
  const float needed = std::max(least, link.stiffness * mSubStep * mSubStep / MOST_LINK_RINGING - own);
  body.flywheel = needed * lightest > LIGHTEST_FLYWHEEL ? std::min(needed, HEAVIEST_FLYWHEEL / lightest) : 0;
  link.mostMoment = MOST_LINK_RINGING * (own + body.flywheel) / mSubStep;
  return body.flywheel > 0 ? (btMatrix3x3::getIdentity() + inverse * body.flywheel).inverse() * inverse : inverse;
}

void SolverBodies::RaiseFlywheel(std::uint32_t slot, float stiffness) {
  const Body& body = *bodies[slot];
  const float before = body.flywheel;
  mLinks[slot].stiffness = stiffness;
  const btMatrix3x3 inverseTensor = FitFlywheel(slot, before);
  inverseMass[slot] = PackLinear(Splat(body.inverseMass), inverseTensor[2]);
  if (!planar) {
    inverseInertia[slot] = inverseTensor;
  }
  const auto slow = [&](Float4& linear, Float4& angular) {
    const btVector3 loss = FindSpinLoss(Angular(linear, angular), inverseTensor, body.flywheel - before);
    linear -= PackLinear(Zero(), loss);
    angular -= PackAngular(loss);
  };
  slow(velocity[slot], spin[slot]);
  slow(mFromForces.velocity[slot], mFromForces.spin[slot]);
  slow(mFromConstraints.velocity[slot], mFromConstraints.spin[slot]);
}

btMatrix3x3 SolverBodies::RefitFlywheel(std::size_t slot) {
  Body& body = *bodies[slot];
  const float before = body.flywheel;
  const btMatrix3x3 inverseTensor = FitFlywheel(slot, before * FLYWHEEL_KEPT);
  if (body.flywheel > before) {
    body.spin -= FindSpinLoss(body.spin, inverseTensor, body.flywheel - before);
  }
  return inverseTensor;
}

}  // namespace DaliDynamics::Internal
