#include <BulletDynamics/ConstraintSolver/btContactSolverInfo.h>
#include <dali-dynamics/internal/bullet/solver/solver.h>

namespace DaliDynamics::Internal {
namespace {

constexpr float CONTACT_DAMPING_RATIO = 10;
constexpr float JOINT_DAMPING_RATIO = 2;

// One implicit step of a damped spring, as factors on a rigid constraint's update.
Softness MakeSoftness(float dampingRatio, float subStep) {
  const float phase = SIMD_2_PI * STIFFNESS_SHARE;
  const float resistance = 2 * dampingRatio + phase;
  const float give = 1 / (1 + phase * resistance);
  return {phase / (resistance * subStep), 1 - give, give};
}

// Moves `applied` toward what the drive wants, within its strength, and gives the change.
btVector3 Steer(const std::optional<Steering::Drive>& drive, const btVector3& velocity, const btVector3& dofs,
                float subStep, btVector3& applied) {
  if (!drive) {
    return Zero();
  }
  const btVector3 wanted = applied + (ToBullet(drive->velocity) - velocity) * dofs;
  const float most = drive->maxAcceleration * subStep;
  const btVector3 before = std::exchange(applied, wanted.length() > most ? wanted * (most / wanted.length()) : wanted);
  return applied - before;
}

}  // namespace

Solver::Solver(const WorldSettings& settings)
    : mSettings(settings), mPlanarContacts(settings.wideVectors), mSpatialContacts(settings.wideVectors) {}

void Solver::reset() {
  mBodies = {};
  mJoints.ReleaseScratch();
  mBounces.ReleaseScratch();
  mPlanarContacts = ContactSolver<true>(mSettings.wideVectors);
  mSpatialContacts = ContactSolver<false>(mSettings.wideVectors);
}

btScalar Solver::solveGroup(btCollisionObject** objects, int objectCount, btPersistentManifold** /*manifolds*/,
                            int /*manifoldCount*/, btTypedConstraint** constraints, int constraintCount,
                            const btContactSolverInfo& info, btIDebugDraw* /*drawer*/, btDispatcher* /*dispatcher*/) {
  const float subStep = info.m_timeStep / static_cast<float>(info.m_numIterations);
  mBodies.Load({objects, static_cast<std::size_t>(objectCount)}, mSettings.planar, subStep);
  for (Contact& contact : mContacts) {
    contact.slotA = mBodies.SlotOf(*contact.pair->a);
    contact.slotB = mBodies.SlotOf(*contact.pair->b);
  }
  if (mSettings.type == DynamicsWorldConfig::SOFT) {
    mSoft.Prepare(subStep);
  }
  mDriven.clear();
  for (std::uint32_t slot = 1; slot < mBodies.bodies.size(); ++slot) {
    if (mBodies.bodies[slot]->IsDriven()) {
      mDriven.push_back({slot, Zero(), Zero()});
    }
  }
  mJoints.Prepare({constraints, static_cast<std::size_t>(constraintCount)},
                  {MakeSoftness(JOINT_DAMPING_RATIO, subStep), subStep, info.m_numIterations, mSettings.unit});
  mBounces.Prepare(mContacts);
  if (mSettings.planar) {
    Run(mPlanarContacts, info.m_numIterations, subStep);
  } else {
    Run(mSpatialContacts, info.m_numIterations, subStep);
  }
  mJoints.Finish();
  mSoft.Finish();
  return 0;
}

template <typename Contacts>
void Solver::Run(Contacts& contacts, int subSteps, float subStep) {
  contacts.Prepare(mContacts, mBodies, MakeSoftness(CONTACT_DAMPING_RATIO, subStep), subStep);
  const bool bouncy = mBounces.HasCandidates();
  for (int done = 0; done < subSteps; ++done) {
    if (bouncy) {
      mBounces.Solve(subStep);
    }
    mBodies.IntegrateVelocities();
    mSoft.Solve();
    mBodies.BeginWarmStart(done > 0);
    if (done == 0) {
      mJoints.WarmStart();
      contacts.Run(ContactPass::WARM_START);
    }
    SolveDrives(subStep);
    mJoints.SolveBiased();
    contacts.Run(bouncy ? ContactPass::MEASURE_AND_BIASED : ContactPass::BIASED);
    mBodies.IntegratePositions(subStep);

    mJoints.SolveRelaxed();
    contacts.Run(ContactPass::RELAXATION);

    mBodies.EndSubStep();
  }
  contacts.Finish(mContacts);
}

void Solver::SolveDrives(float subStep) {
  for (Driven& driven : mDriven) {
    const Body& body = *mBodies.bodies[driven.slot];
    Float4& velocity = mBodies.velocity[driven.slot];
    Float4& spin = mBodies.spin[driven.slot];
    const btVector3 linear =
        Steer(body.steering->linearDrive, mBodies.Linear(velocity), body.getLinearFactor(), subStep, driven.linear);
    const btVector3 angular = Steer(body.steering->angularDrive, mBodies.Angular(velocity, spin),
                                    body.getAngularFactor(), subStep, driven.angular);
    velocity += mBodies.PackLinear(linear, angular);
    spin += mBodies.PackAngular(angular);
  }
}

}  // namespace DaliDynamics::Internal
