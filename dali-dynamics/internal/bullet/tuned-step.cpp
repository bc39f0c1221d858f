#include <dali-dynamics/internal/bullet/deep-overlaps.h>
#include <dali-dynamics/internal/bullet/persistent-manifolds.h>
#include <dali-dynamics/internal/bullet/touches.h>
#include <dali-dynamics/internal/bullet/tuned-step.h>
#include <dali-dynamics/internal/solver/level-islands.h>
#include <dali-dynamics/internal/solver/tuning.h>

namespace DaliDynamics::Internal {
namespace {

std::unique_ptr<Solver> MakeSolver(const Step::Parts& parts) {
  return Solver::New(
      {parts.settings, parts.workers, parts.bodies.motions, parts.pairs.graph, parts.islands, parts.plan});
}

}  // namespace

TunedStep::TunedStep(const Parts& parts) : mParts(parts), mMotions(parts.bodies.motions), mSolver(MakeSolver(parts)) {}

void TunedStep::ReleaseScratch() {
  mSolver = MakeSolver(mParts);
  mContinuous.ReleaseScratch();
  mOutcome = {};
  Release(mRetiered, mLevel, mLevelPairs);
}

void TunedStep::NoteIslands(std::span<const PlacedLoad> loads) {
  Islands& islands = mParts.islands;
  for (const Slot carrier : islands.GetCarriers()) {
    for (const auto [other, pair] : mMotions[carrier].body->GetEdges()) {
      if (mParts.pairs[pair].linked) {
        islands.Of(mMotions.Of(other)).carried = true;
      }
    }
  }
  for (const PairIndex index : mParts.pairs.GetPowered()) {
    islands.Of(mParts.pairs[index].a, mParts.pairs[index].b).powered = true;
  }
  for (const auto& [slot, load] : loads) {
    Island& island = islands.Of(mMotions[slot]);
    island.powered = true;
    island.ownForce += load->mass * load->pull;
  }
}

// The stiffer contacts of a higher tier would throw a column that has sagged into the air. So the sag becomes slack,
// which overlap recovery removes without adding speed.
void TunedStep::TurnSagIntoSlack(const Body& body) {
  for (const ContactEdge& edge : body.GetEdges()) {
    Pair& pair = mParts.pairs[edge.pair];
    if (!pair.IsSolved() || pair.penetrating) {
      continue;
    }
    Manifolds manifolds = mParts.pairs.ReadContacts(pair);
    bool sags = false;
    for (Manifold& manifold : manifolds) {
      sags = sags || manifold.separation < -ROUNDING_DISTANCE;
      manifold.slack = std::max(manifold.slack, -manifold.separation);
    }
    pair.penetrating = sags && mParts.pairs.graph.Overwrite(pair.contacts, AsSpan(manifolds), ContactRefresh());
  }
}

void TunedStep::ChooseTiers() {
  ClearWithRoom(mRetiered, mParts.bodies.CountAwake());
  mSolver->ChooseTiers(mRetiered);
  // A new contact starts in the tier of its body B, and its body A may have been in another tier until this point. So
  // all the contacts of a body whose tier has changed are moved.
  for (const Slot slot : mRetiered) {
    for (const ContactEdge& edge : mMotions[slot].body->GetEdges()) {
      if (const Pair& pair = mParts.pairs[edge.pair]; pair.IsSolved()) {
        mParts.pairs.graph.MoveToTier(pair.contacts, mMotions[slot].tier);
      }
    }
  }
}

// Grips are used for the pairs of carriers, and throughout small carried islands. Deep in a large pile, bodies must be
// free to slip, since that is how they give way.
void TunedStep::ChooseGrips() {
  for (const Slot carrier : mParts.islands.GetCarriers()) {
    mGrips.Add(*mMotions[carrier].body);
  }
  for (const Island& island : mParts.islands.All()) {
    if (island.carried && island.small) {
      for (const Slot slot : mParts.islands.GetMembers(island)) {
        mGrips.Add(*mMotions[slot].body);
      }
    }
  }
}

// Whether all of an island's contacts act within its plane. If so, its pairs are left in `mLevelPairs`.
bool TunedStep::ActsLevel(const Island& island) {
  mLevelPairs.clear();
  for (const Slot slot : mParts.islands.GetMembers(island)) {
    for (const auto [other, index] : mMotions[slot].body->GetEdges()) {
      const Pair& pair = mParts.pairs[index];
      if (!pair.IsSolved() || (mMotions.Of(other).dynamic && other == pair.a)) {
        continue;
      }
      for (const Manifold& manifold : mParts.pairs.ReadContacts(pair)) {
        if (!manifold.suppressed && !Internal::ActsLevel(manifold, mParts.bodies[pair.a], mParts.bodies[pair.b])) {
          return false;
        }
      }
      mLevelPairs.push_back(index);
    }
  }
  return true;
}

void TunedStep::LevelIslands(std::span<const PlacedLoad> loads) {
  ClearWithRoom(mLevel, mParts.bodies.CountAwake());
  for (const Island& island : mParts.islands.All()) {
    const std::span<const Slot> members = mParts.islands.GetMembers(island);
    const auto tilts = [&](const PlacedLoad& placed) {
      return &mParts.islands.Of(mMotions[placed.slot]) == &island &&
             (placed.load->arm.z != 0 || placed.load->down.z != 0);
    };
    if (island.contactEnds == 0 ||
        !std::ranges::all_of(members, [this](Slot slot) { return MovesLevel(mMotions, slot); }) ||
        std::ranges::any_of(loads, tilts) || !ActsLevel(island)) {
      continue;
    }
    mLevel.insert(mLevel.end(), members.begin(), members.end());
    for (const PairIndex index : mLevelPairs) {
      Manifolds manifolds = mParts.pairs.ReadContacts(mParts.pairs[index]);
      std::ranges::for_each(manifolds, MakeLevel);
      mParts.pairs.graph.Overwrite(mParts.pairs[index].contacts, AsSpan(manifolds), std::nullopt);
    }
  }
}

void TunedStep::Solve(ListingWorld& world, std::span<const PlacedLoad> loads) {
  Findings& findings = mParts.dispatcher.findings;
  if (!findings.deep.empty()) {
    AimOutOfDeepOverlaps(findings.deep, mParts.bodies, mParts.pairs, mParts.cache, mParts.broadphase,
                         findings.penetrating);
  }
  mSeams.Smooth();
  NoteIslands(loads);
  ChooseTiers();
  ChooseGrips();
  if (!mParts.settings.planar) {
    LevelIslands(loads);
  }
  mJob.emplace(Solver::Job{mGrips, loads, findings.setDown, mLevel, &mParts.soft, mParts.clock.startsTick});
  world.getConstraintSolver()->solveGroup(nullptr, 0, nullptr, 0, nullptr, 0, world.getSolverInfo(),
                                          world.getDebugDrawer(), &mParts.dispatcher);
}

btScalar TunedStep::solveGroup(btCollisionObject** /*objects*/, int /*objectCount*/,
                               btPersistentManifold** /*manifolds*/, int /*manifoldCount*/,
                               btTypedConstraint** /*constraints*/, int /*constraintCount*/,
                               const btContactSolverInfo& info, btIDebugDraw* /*drawer*/,
                               btDispatcher* /*dispatcher*/) {
  if (!mJob) {
    Call("btConstraintSolver::solveGroup").Refuse("only its own world may call a tuned world's solver");
  }
  const Solver::Job job = *mJob;
  mJob.reset();
  const bool hasProgramRows = mParts.joints.guestCount > 0;
  if (hasProgramRows) {
    mProgramRows.Fetch(info);
  }
  ClearWithRoom(mOutcome.changed, mParts.pairs.CountLive());
  ClearWithRoom(mOutcome.squeezed, mParts.bodies.CountAwake());
  mOutcome.buckling.clear();
  mSolver->Solve(job, mOutcome);
  for (const Slot slot : mOutcome.buckling) {
    TurnSagIntoSlack(*mMotions[slot].body);
  }
  if (hasProgramRows) {
    mProgramRows.Report(info.m_timeStep);
  }
  mGrips.Update();
  ShareResults();
  return 0;
}

void TunedStep::ShareResults() {
  for (const SoftSolver::SoftPair& soft : mParts.soft.GetPairs()) {
    mParts.pairs.ParkContacts(soft.parameters.pair, {&soft.summary, 1}, true);
    mOutcome.changed.push_back(soft.parameters.pair);
    mOutcome.squeezed.push_back(soft.parameters.pair);
  }
  for (const PairIndex index : mParts.dispatcher.findings.byBullet) {
    const Pair& pair = mParts.pairs[index];
    WriteImpulses(AsSpan(mParts.pairs.ReadContacts(pair)), mParts.bodies[pair.a],
                  mParts.dispatcher.GatherManifolds(index));
  }
}

void TunedStep::Move(ListingWorld& /*world*/, std::vector<BodyIndex>& failed) {
  mAdvancing.Run(mParts.workers, mParts.bodies.CountAwake(), LEAST_BODIES_IN_A_CHUNK, mFollowUps,
                 [this](const Chunk& chunk, Motions::FollowUps& followUps) {
                   mMotions.Advance(static_cast<Slot>(FIRST_SLOT + chunk.begin),
                                    static_cast<Slot>(FIRST_SLOT + chunk.end), followUps);
                 });
  MoveToEnd(mFollowUps.failed, failed);
}

void TunedStep::Conclude() {
  const Findings& findings = mParts.dispatcher.findings;
  for (const PairIndex index : mOutcome.changed) {
    JudgeTouch(index, mParts.bodies, mParts.pairs, mParts.clock);
  }
  mParts.recovery.TakeUpSlack(findings.penetrating, mParts.islands);
  mParts.recovery.KeepOutOfStaticBodies(mOutcome.squeezed);
  mContinuous.Run(findings.uncovered);
}

}  // namespace DaliDynamics::Internal
