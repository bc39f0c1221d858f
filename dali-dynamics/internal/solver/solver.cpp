#include <dali-dynamics/internal/solver/grip.h>
#include <dali-dynamics/internal/solver/solver.h>

namespace DaliDynamics::Internal {
namespace {

// One implicit step of a damped spring, as factors on a rigid constraint's update.
Softness MakeSoftness(float dampingRatio, float subStep, float stiffnessShare = STIFFNESS_SHARE) {
  const float phase = SIMD_2_PI * stiffnessShare;
  const float resistance = 2 * dampingRatio + phase;
  const float give = 1 / (1 + phase * resistance);
  return {phase / (resistance * subStep), 1 - give, give};
}

}  // namespace

Solver::Solver(const WorldSettings& settings, const Workers& workers)
    : mWorkers(workers),
      mPlanar(settings.planar),
      mUnit(settings.unit),
      mPlanarContacts(settings.wideVectors, workers),
      mSpatialContacts(settings.wideVectors, workers) {}

void Solver::Solve(std::span<Body> bodies, SolverGroup& group, float step, std::span<Displacement> displacements,
                   SubStepper* extra) {
  const float subStep = step / static_cast<float>(group.subSteps);
  mBodies.Load(bodies, displacements.size(), group, mPlanar, subStep, mWorkers);
  for (Contact& contact : group.contacts) {
    contact.slotA = mBodies.SlotOf(contact.placeA);
    contact.slotB = mBodies.SlotOf(contact.placeB);
  }
  if (extra != nullptr) {
    extra->Prepare(mBodies, group.constraints, subStep);
  }
  mDriven.clear();
  for (std::uint32_t slot = 1; group.hasDrives && slot < mBodies.bodies.size(); ++slot) {
    if (mBodies.bodies[slot]->drive != nullptr) {
      mDriven.push_back({slot, Zero(), Zero()});
    }
  }
  // A heavy linkage is as stiff at any number of sub-steps, or a change in that would release the stretch of a whole
  // chain.
  const float heavyShare = STIFFNESS_SHARE * FEWEST_SUB_STEPS / static_cast<float>(group.subSteps);
  mJoints.Prepare(group, {MakeSoftness(JOINT_DAMPING_RATIO, subStep),
                          MakeSoftness(JOINT_DAMPING_RATIO, subStep, heavyShare), subStep, group.subSteps, mUnit});
  mRows.Prepare(group.constraints, group.subSteps);
  mLoads.Prepare(group.loads, subStep, step);
  mRolling.Prepare(group.contacts, subStep);
  mBounces.Prepare(group);
  if (mPlanar) {
    Run(mPlanarContacts, group, subStep, extra);
  } else {
    Run(mSpatialContacts, group, subStep, extra);
  }
  mJoints.Finish();
  mLoads.Finish();
  mRolling.Finish(group.contacts);
  if (group.isCarried) {
    UpdateGrips(group.contacts, mBodies, step);
  }
  if (extra != nullptr) {
    extra->Finish();
  }
  mWorkers.ForEachChunk(group.places.size(), LEAST_BODIES_IN_A_CHUNK, [&](const Chunk& chunk) {
    for (std::size_t slot = chunk.begin + 1; slot <= chunk.end; ++slot) {
      Body& body = *mBodies.bodies[slot];
      body.velocity = mBodies.Linear(mBodies.velocity[slot]);
      body.spin = mBodies.Angular(mBodies.velocity[slot], mBodies.spin[slot]);
      displacements[group.places[slot - 1]] = {mBodies.Linear(mBodies.moved[slot]),
                                               mBodies.Angular(mBodies.moved[slot], mBodies.turned[slot])};
    }
  });
}

template <typename Contacts>
void Solver::Run(Contacts& contacts, const SolverGroup& group, float subStep, SubStepper* extra) {
  contacts.Prepare(group.contacts, mBodies, MakeSoftness(CONTACT_DAMPING_RATIO, subStep), subStep,
                   subStep * static_cast<float>(group.subSteps));
  const bool bouncy = mBounces.HasCandidates();
  for (int done = 0; done < group.subSteps; ++done) {
    if (bouncy) {
      mBounces.Solve(subStep);
    }
    mJoints.BeginSubStep();
    mBodies.IntegrateVelocities();
    mLoads.BeginSubStep();
    if (extra != nullptr) {
      extra->Solve();
    }
    mBodies.BeginWarmStart(done > 0);
    if (done == 0) {
      mJoints.WarmStart();
      mLoads.WarmStart();
      mRolling.WarmStart();
      contacts.Run(ContactPass::WARM_START);
    }

    SolveDrives(subStep);
    mLoads.Solve();
    mJoints.SolveBiased();
    mRows.Solve();
    mRolling.Solve(contacts);
    contacts.Run(bouncy ? ContactPass::MEASURE_AND_BIASED : ContactPass::BIASED);
    mBodies.IntegratePositions(subStep);

    mLoads.Solve();
    mJoints.SolveRelaxed();
    mRows.Solve();
    mRolling.Solve(contacts);
    contacts.Run(ContactPass::RELAXATION);
    mRows.Tally();
    mBodies.EndSubStep();
  }
  contacts.Finish(group.contacts);
}

void Solver::SolveDrives(float subStep) {
  for (Driven& driven : mDriven) {
    const Body& body = *mBodies.bodies[driven.slot];
    const Drive& drive = *body.drive;
    Float4& velocity = mBodies.velocity[driven.slot];
    Float4& spin = mBodies.spin[driven.slot];
    const btVector3 linear =
        AddWithin(driven.linear, (ToBullet(drive.velocity) - mBodies.Linear(velocity)) * body.GetLinearFactor(),
                  drive.maxAcceleration * subStep);
    const btVector3 angular =
        AddWithin(driven.angular, (ToBullet(drive.spin) - mBodies.Angular(velocity, spin)) * body.GetAngularFactor(),
                  drive.maxAngularAcceleration * subStep);
    velocity += mBodies.PackLinear(linear, angular);
    spin += mBodies.PackAngular(angular);
  }
}

}  // namespace DaliDynamics::Internal
