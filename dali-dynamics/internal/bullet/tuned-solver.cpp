#include <BulletDynamics/ConstraintSolver/btContactSolverInfo.h>
#include <dali-dynamics/internal/bullet/tuned-solver.h>

namespace DaliDynamics::Internal {
namespace {

// As btSequentialImpulseConstraintSolver asks for them.
void FillRows(btTypedConstraint& constraint, std::span<ConstraintRow> rows, const btContactSolverInfo& info) {
  std::ranges::fill(rows, ConstraintRow{Zero(), Zero(), Zero(), Zero(), 0, 0, 1, -SIMD_INFINITY, SIMD_INFINITY, 0});
  ConstraintRow& first = rows[0];
  first.forceMixing = info.m_globalCfm;
  btTypedConstraint::btConstraintInfo2 asked{};
  asked.fps = 1 / info.m_timeStep;
  asked.erp = info.m_erp;
  asked.m_damping = info.m_damping;
  asked.m_numIterations = info.m_numIterations;
  asked.rowskip = sizeof(ConstraintRow) / sizeof(btScalar);  // NOLINT(bugprone-sizeof-expression): Bullet's stride
  asked.m_J1linearAxis = first.linearA;
  asked.m_J1angularAxis = first.angularA;
  asked.m_J2linearAxis = first.linearB;
  asked.m_J2angularAxis = first.angularB;
  asked.m_constraintError = &first.targetSpeed;
  asked.cfm = &first.forceMixing;
  asked.m_lowerLimit = &first.lowestImpulse;
  asked.m_upperLimit = &first.highestImpulse;
  constraint.getInfo2(&asked);
  for (ConstraintRow& row : rows) {
    row.damping = asked.m_damping;
    row.lowestImpulse = std::max(row.lowestImpulse, -constraint.getBreakingImpulseThreshold());
    row.highestImpulse = std::min(row.highestImpulse, constraint.getBreakingImpulseThreshold());
  }
}

void ReportRows(btTypedConstraint& constraint, std::span<const ConstraintRow> rows, float step) {
  btJointFeedback sum{Zero(), Zero(), Zero(), Zero()};
  constraint.internalSetAppliedImpulse(rows.empty() ? 0 : rows.back().impulse);
  for (const ConstraintRow& row : rows) {
    const float force = row.impulse / step;
    sum.m_appliedForceBodyA += row.linearA * force;
    sum.m_appliedTorqueBodyA += row.angularA * force;
    sum.m_appliedForceBodyB += row.linearB * force;
    sum.m_appliedTorqueBodyB += row.angularB * force;
    // The limit was shared out among the sub-steps, so their sum may fall short of it by rounding.
    if (std::abs(row.impulse) >= 0.999F * constraint.getBreakingImpulseThreshold()) {
      constraint.setEnabled(false);
    }
  }
  if (btJointFeedback* feedback = constraint.getJointFeedback()) {
    *feedback = sum;
  }
}

}  // namespace

TunedSolver::TunedSolver(const WorldSettings& settings, BodyStore& bodies, const PairCache& pairs, Islands& islands,
                         SoftSolver& soft, const Workers& workers)
    : mSettings(settings),
      mBodies(bodies),
      mPairs(pairs),
      mIslands(islands),
      mSoft(soft),
      mWorkers(workers),
      mSolver(std::in_place, settings, workers) {}

void TunedSolver::reset() {
  mSolver.emplace(mSettings, mWorkers);
  mBalance = {};
  Release(displacements, mRows, mRowCounts);
}

btScalar TunedSolver::solveGroup(btCollisionObject** objects, int objectCount, btPersistentManifold** manifolds,
                                 int manifoldCount, btTypedConstraint** constraints, int constraintCount,
                                 const btContactSolverInfo& info, btIDebugDraw* /*drawer*/,
                                 btDispatcher* /*dispatcher*/) {
  if (objects != mBodies.AwakeObjects().data()) {
    Call("btConstraintSolver::solveGroup").Refuse("a tuned world's solver serves that world's steps alone");
  }
  const float step = info.m_timeStep;
  const std::span all(constraints, static_cast<std::size_t>(constraintCount));
  displacements.resize(static_cast<std::size_t>(objectCount));
  mWorkers.ForEachChunk(mIslands.unconstrained.size(), LEAST_BODIES_IN_A_CHUNK, [&](const Chunk& chunk) {
    for (const std::uint32_t place : chunk.From(std::span(mIslands.unconstrained))) {
      displacements[place] = Fly(mBodies.All()[place], step);
    }
  });
  for (SolverGroup& group : mIslands.groups) {
    if (group.places.empty()) {
      continue;
    }
    MakeRows(group, all, info);
    mSolver->Solve(mBodies.All(), group, step, displacements,
                   mSettings.type == DynamicsWorldConfig::SOFT ? &mSoft : nullptr);
    for (const Constraint& constraint : group.constraints) {
      if (constraint.joint == nullptr) {
        ReportRows(*all[constraint.number], constraint.rows, step);
      }
    }
  }
  mBalance.Enforce(mBodies.Awake(), mIslands, displacements);
  ShareImpulses({manifolds, static_cast<std::size_t>(manifoldCount)});
  return 0;
}

void TunedSolver::MakeRows(SolverGroup& group, std::span<btTypedConstraint* const> constraints,
                           const btContactSolverInfo& info) {
  mRowCounts.clear();
  std::size_t total = 0;
  for (const Constraint& constraint : group.constraints) {
    if (constraint.joint == nullptr) {
      btTypedConstraint::btConstraintInfo1 size{};
      constraints[constraint.number]->buildJacobian();
      constraints[constraint.number]->getInfo1(&size);
      total += static_cast<std::size_t>(mRowCounts.emplace_back(size.m_numConstraintRows));
    }
  }
  if (total == 0) {
    return;
  }
  mRows.resize(total);
  std::span<ConstraintRow> rest = mRows;
  auto count = mRowCounts.begin();
  for (Constraint& constraint : group.constraints) {
    if (constraint.joint == nullptr) {
      constraint.rows = rest.first(static_cast<std::size_t>(*count++));
      rest = rest.subspan(constraint.rows.size());
      if (!constraint.rows.empty()) {
        FillRows(*constraints[constraint.number], constraint.rows, info);
      }
    }
  }
}

// Those of one pair come together.
void TunedSolver::ShareImpulses(std::span<btPersistentManifold* const> manifolds) const {
  const auto pairOf = [this](const btPersistentManifold* manifold) {
    return mPairs.Find(mBodies.Find(*manifold->getBody0()), mBodies.Find(*manifold->getBody1()));
  };
  while (!manifolds.empty()) {
    const std::optional<PairIndex> index = pairOf(manifolds[0]);
    std::size_t count = 1;
    while (count < manifolds.size() && pairOf(manifolds[count]) == index) {
      ++count;
    }
    const Pair& pair = mPairs[*index];
    WriteImpulses(pair, mBodies[pair.a], mBodies.ObjectOf(pair.a), manifolds.first(count));
    manifolds = manifolds.subspan(count);
  }
}

}  // namespace DaliDynamics::Internal
