#include <dali-dynamics/internal/bullet/touches.h>
#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/solver/tuning.h>

#include <algorithm>

// btDiscreteDynamicsWorld::internalSingleStepSimulation() calls these, in the order in which they stand here.
namespace DaliDynamics::Internal {

// NOLINTBEGIN(bugprone-parent-virtual-call): ListingWorld overrides none of these
void World::internalSingleStepSimulation(btScalar seconds) {
  const auto run = [this, seconds] { btDiscreteDynamicsWorld::internalSingleStepSimulation(seconds); };
  if (!watcher.IsWatchingAll()) {
    run();
    return;
  }
  mStepBegun = false;
  changeLock.listener.RunGuarded(run);
  if (!mStepBegun) {
    // The pre-tick callback threw. The bodies must still get their step, so run it again without the callback.
    const btInternalTickCallback thrower = std::exchange(m_internalPreTickCallback, nullptr);
    changeLock.listener.RunGuarded(run);
    m_internalPreTickCallback = thrower;
  }
  changeLock.moment = ChangeLock::Moment::BETWEEN_STEPS;
  mStepping = false;
}

void World::predictUnconstraintMotion(btScalar /*seconds*/) {
  mStepBegun = true;
  if (RunsProgramCode()) {
    ReadProgramChanges();
    editor.ApplyChangesWithinTick();
  }
  changeLock.moment = ChangeLock::Moment::IN_A_PHASE;
  mStepping = true;
  PredictFrom(FIRST_SLOT);
}

void World::PredictFrom(Slot first) {
  ClearWithRoom(mFollowUps.strayed, bodies.CountAwake());
  mPredicting.Run(workers, motions->GetEndSlot() - first, LEAST_BODIES_IN_A_CHUNK, mFollowUps,
                  [this, first](const Chunk& chunk, Motions::FollowUps& followUps) {
                    motions->Predict(static_cast<Slot>(first + chunk.begin), static_cast<Slot>(first + chunk.end),
                                     followUps);
                  });
  LoseFailedBodies();
}

void World::LoseFailedBodies() {
  for (const BodyIndex body : mFollowUps.failed) {
    editor.Lose(body);
    if (bodies[body].role != Role::GUEST) {
      lostBodies.push_back(body);
    }
  }
  mFollowUps.failed.clear();
}

void World::performDiscreteCollisionDetection() {
  if (!IsInPhase()) {
    DetectCollisionsNow();
    return;
  }
  dispatcher.ForgetOldAnswers();
  // Sleeping bodies that are reached wake and join the step. They may reach others, so repeat until none is left.
  for (Findings& findings = dispatcher.findings;;) {
    dispatcher.Arm();
    btDiscreteDynamicsWorld::performDiscreteCollisionDetection();
    if (findings.IsComplete()) {
      break;
    }
    AskContactModifiers();
    const Slot known = motions->GetEndSlot();
    sleep.Rouse(findings.toWake);
    PredictFrom(known);
  }
  for (const PairIndex index : pairs.GetBesideCharacters()) {
    sleep.Alert(bodies.IsAwake(pairs[index].a) ? pairs[index].b : pairs[index].a);
  }
  mLastTick.narrowphaseSeconds += stopwatch.Lap();
}

void World::AskContactModifiers() {
  std::vector<PairIndex>& coming = dispatcher.findings.toAsk;
  Sort(coming, {}, [this](PairIndex pair) { return std::pair(bodies[pairs[pair].a].id, bodies[pairs[pair].b].id); });
  for (const PairIndex index : coming) {
    Pair& pair = pairs[index];
    const ContactParameters usual = pairs.GetParameters(index);
    Manifolds manifolds = pairs.ReadContacts(pair);
    const PairReport foreseen = ForeseeTouch(usual.a, usual.b, AsSpan(manifolds));
    ContactSettings parameters{true, usual.friction, usual.elasticity};
    changeLock.listener.OnPreSolve(foreseen, parameters);
    pairs.SetModifierAnswer(index, parameters);
    cache.Refresh(index);
    // A body that is let through and already touches may be gone by the end of the step, so record the touch here.
    if (!parameters.solid && pair.separation <= TOUCH_SEPARATION && !pair.IsTouching()) {
      pairs.NoteTouch(pair, foreseen.touch).impactSpeed = foreseen.impactSpeed;
      pairs.SetTouching(index, true);
    }
  }
}

// Besides being a phase of the step, this is called by a program that has moved objects, so that its next rayTest()
// sees them.
void World::updateAabbs() {
  if (IsInPhase()) {
    broadphase.CoverPaths(mFollowUps.strayed);
    mFollowUps.strayed.clear();
  } else {
    changeLock.RequireUnlocked("btCollisionWorld::updateAabbs");
    ReadProgramChanges();
    guests.CoverKinematicBodies(*this);
  }
}

void World::computeOverlappingPairs() {
  if (IsInPhase()) {
    btDiscreteDynamicsWorld::computeOverlappingPairs();
    mLastTick.broadphaseSeconds += stopwatch.Lap();
  }
}
// NOLINTEND(bugprone-parent-virtual-call)

void World::calculateSimulationIslands() {
  awakeJoints.Prepare();
  islands.Gather(clock.tick, [this](const Body& body) {
    for (const auto [other, pair] : body.GetEdges()) {
      if (other > body.index && pairs[pair].linked) {
        islands.Join(body.index, other);
      }
    }
    awakeJoints.Link(body);
  });
}

void World::solveConstraints(btContactSolverInfo& /*info*/) {
  if (!IsInPhase()) {
    Call("btDiscreteDynamicsWorld::solveConstraints").Refuse("the stage steps this world; call Stage::Update");
  }
  step->Solve(*this, loads.Place(bodies));
}

void World::integrateTransforms(btScalar /*seconds*/) {
  step->Move(*this, mFollowUps.failed);
  kinematics.Step();
  awakeJoints.Review();
  if (settings.settleTime > 0) {
    mSettling.Run(awakeJoints.plan);
  }
  step->Conclude();
  dispatcher.UseUpClearances();
  FinishBodies();
  LoseFailedBodies();
  mLastTick.solverSeconds += stopwatch.Lap();

  dispatcher.TestOverlaps(getDispatchInfo());
  if (watcher.IsWatchingAll()) {
    PublishManifolds();
  }
  mLastTick.narrowphaseSeconds += stopwatch.Lap();
  clock.EndStep();
  mStepping = false;
  changeLock.moment = ChangeLock::Moment::BETWEEN_STEPS;
}

void World::FinishBodies() {
  workers.ForEachChunk(bodies.CountAwake(), LEAST_BODIES_IN_A_CHUNK, [this](const Chunk& chunk) {
    motions->Finish(static_cast<Slot>(FIRST_SLOT + chunk.begin), static_cast<Slot>(FIRST_SLOT + chunk.end));
  });
  if (bodies.WritesInFull()) {
    for (const Body& body : motions->GetAwakeBodies()) {
      bodies.WriteBack(body);
    }
  }
}

void World::clearForces() {
  if (RunsProgramCode() && changeLock.moment == ChangeLock::Moment::BETWEEN_STEPS) {
    ReadProgramChanges();
    editor.ApplyChangesWithinTick();
  }
  motions->ClearWrenches();
}

}  // namespace DaliDynamics::Internal
