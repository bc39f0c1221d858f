#include <dali-dynamics/internal/solver/joint-solver.h>

// What a sub-step does because joints move along arcs, where their rows know only straight lines.
namespace DaliDynamics::Internal {

// The second-order terms of the linear axes: the pivots go along arcs, and the axes turn.
void JointSolver::FindDrifts(Entry& entry) {
  const auto spinOf = [this](std::uint32_t slot) {
    return mBodies.Angular(mBodies.velocity[slot], mBodies.spin[slot]);
  };
  const btVector3 spinA = spinOf(entry.slotA);
  const btVector3 spinB = spinOf(entry.slotB);
  const btVector3 swingA = spinA.cross(entry.armA);
  const btVector3 swingB = spinB.cross(entry.armB);
  const btVector3 parting =
      mBodies.Linear(mBodies.velocity[entry.slotB] - mBodies.velocity[entry.slotA]) + swingB - swingA;
  const btVector3 inward = spinB.cross(swingB) - spinA.cross(swingA);
  const btVector3 lead = entry.plan.swingsFreely ? entry.b->acceleration - entry.a->acceleration : Zero();
  const auto dofs = DofsOf(entry);
  float fastest = std::max(swingA.isZero() ? 0 : spinA.length2(), swingB.isZero() ? 0 : spinB.length2());
  for (DegreeOfFreedom& dof : dofs) {
    dof.drift = Joint::IsAngular(dof.axis) ? 0 : inward.dot(dof.direction);
    if (dof.axis == Joint::DISTANCE) {
      const float length = std::max(entry.offset.length(), PARTING_SEPARATION);
      const float across = parting.cross(dof.direction).length2() / length;
      dof.drift += across;
      fastest = std::max(fastest, across / length);
    } else if (!Joint::IsAngular(dof.axis) && !entry.joint->HoldsPivots()) {
      const btVector3 turning = spinA.cross(dof.direction);
      dof.drift += 2 * turning.dot(parting) + spinA.cross(turning).dot(entry.offset);
      fastest = std::max(fastest, turning.length2());
    }
  }
  entry.losslessShare = GetLosslessShare(std::sqrt(fastest) * mSetup.subStep);
  for (std::size_t i = 0; i < dofs.size(); ++i) {
    DegreeOfFreedom& dof = dofs[i];
    const float early = Joint::IsAngular(dof.axis) ? 0 : lead.dot(dof.direction);
    dof.drift = (dof.drift * entry.losslessShare - early) * mSetup.subStep / 2;
    for (std::size_t lock = 0; lock < std::min<std::size_t>(i, entry.locks); ++lock) {
      dof.drift -= dof.shares[lock] * dofs[lock].drift;
    }
  }
}

// A jerk can raise the tension within a step far past what the flywheels were fitted for.
bool JointSolver::SteadyLinks() {
  bool changed = mPins.SteadyLinks();
  for (const Entry& entry : mEntries) {
    if (entry.IsLinked()) {
      float squared = 0;
      float bending = 0;
      for (const DegreeOfFreedom& dof : DofsOf(entry)) {
        (Joint::IsAngular(dof.axis) ? bending : squared) += dof.impulses.Total() * dof.impulses.Total();
      }
      bending = mBodies.planar ? 0 : bending;
      changed = mBodies.Steady(entry.slotA, squared * entry.armA.length2() + bending) || changed;
      changed = mBodies.Steady(entry.slotB, squared * entry.armB.length2() + bending) || changed;
    }
  }
  return changed;
}

// A body that swings freely moves by the mean of its velocities, as in Verlet's method, so its energy does not waver.
void JointSolver::BeginSubStep() {
  if (SteadyLinks()) {
    mPins.Rebuild();
    for (Entry& entry : mEntries) {
      ConvertImpulses(entry, false);
      Build(entry);
    }
    mLinkages.NoteMoved();
  }
  for (const std::uint32_t slot : mLinkages.GetSwingingSlots()) {
    mBodies.moved[slot] -=
        (ToFloat4(mBodies.bodies[slot]->acceleration) - mBodies.flight[slot]) * (mSetup.subStep * mSetup.subStep / 2);
  }
  mPins.BeginSubStep();
  for (Entry& entry : mEntries) {
    if (entry.plan.keepsEnergy) {
      FindDrifts(entry);
    }
  }
}

void JointSolver::TurnImpulses(const Entry& entry, float sign) {
  ScalarRow::Vector change{};
  for (const DegreeOfFreedom& dof : DofsOf(entry)) {
    change.AddScaled(dof.row.response, sign * dof.impulses.Total());
  }
  const float later = entry.losslessShare;
  mBodies.Apply(ScalarRow{ScalarRow::Vector{}, change, entry.slotA, entry.slotB, 0}, 1 - later);
  mBodies.AddToWarmStart(entry.slotA, change.linearA * later, change.angularA * later);
  mBodies.AddToWarmStart(entry.slotB, change.linearB * later, change.angularB * later);
}

}  // namespace DaliDynamics::Internal
