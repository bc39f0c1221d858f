#include <dali-dynamics/internal/bullet/deep-overlaps.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/bullet/world.h>

// btDiscreteDynamicsWorld::internalSingleStepSimulation() calls these, in the order in which they stand here.
namespace DaliDynamics::Internal {

// NOLINTBEGIN(bugprone-parent-virtual-call): ListingWorld overrides none of these
void World::internalSingleStepSimulation(btScalar step) {
  const auto run = [this, step] { btDiscreteDynamicsWorld::internalSingleStepSimulation(step); };
  if (!guests.IsWatchingAll()) {
    run();
    return;
  }
  mStepBegun = false;
  gate.listener.RunGuarded(run);
  if (!mStepBegun) {
    // The pre-tick callback threw, which must not rob the bodies of their step.
    const btInternalTickCallback thrower = std::exchange(m_internalPreTickCallback, nullptr);
    gate.listener.RunGuarded(run);
    m_internalPreTickCallback = thrower;
  }
  gate.moment = Gate::Moment::BETWEEN_STEPS;
  mStepping = false;
}

void World::predictUnconstraintMotion(btScalar /*step*/) {
  mStepBegun = true;
  if (RunsProgramCode()) {
    ReadProgramChanges();
    editor.SettleWithinTick();
  }
  gate.moment = Gate::Moment::IN_A_PHASE;
  mStepping = true;
  PredictFrom(0);
}

template <typename Step>
void World::StepBodies(std::size_t firstPlace, const Step& step) {
  const std::span<Body> awake = bodies.Awake().subspan(firstPlace);
  mFailures.Run(workers, awake.size(), LEAST_BODIES_IN_A_CHUNK, mFailed, [&](const Chunk& chunk, auto& failed) {
    for (std::size_t at = chunk.begin; at < chunk.end; ++at) {
      if (at + BODIES_AHEAD < chunk.end) {
        Prefetch(&awake[at + BODIES_AHEAD]);
      }
      if (!step(awake[at], firstPlace + at)) {
        failed.push_back(awake[at].index);
      }
    }
  });
}

void World::PredictFrom(std::size_t firstPlace) {
  StepBodies(firstPlace, [this, step = GetStep()](Body& body, std::size_t /*place*/) {
    return Predict(body, m_gravity, settings.unit, step);
  });
  LoseFailedBodies();
}

void World::LoseFailedBodies() {
  for (const BodyIndex body : mFailed) {
    editor.Lose(body);
    if (bodies[body].role != Role::GUEST) {
      lostBodies.push_back(body);
    }
  }
  mFailed.clear();
}

void World::performDiscreteCollisionDetection() {
  if (!IsInPhase()) {
    updateAabbs();
    return;
  }
  dispatcher.BeginStep();
  btDiscreteDynamicsWorld::performDiscreteCollisionDetection();
  AskContactModifiers();
  // The sleepers that were reached join the step, and may reach others.
  Findings& findings = dispatcher.findings;
  for (std::size_t known = bodies.Awake().size(); !findings.toWake.empty(); known = bodies.Awake().size()) {
    sleep.Rouse(findings.toWake);
    PredictFrom(known);
    broadphase.CoverPaths(known);
    broadphase.calculateOverlappingPairs(&dispatcher);
    dispatcher.dispatchAllCollisionPairs(&pairs, getDispatchInfo(), &dispatcher);
    AskContactModifiers();
  }
  dispatcher.EndStep();
  sleep.Rouse(findings.toAlert);
  mLastTick.narrowphaseSeconds += stopwatch.Lap();
}

void World::AskContactModifiers() {
  std::vector<PairIndex>& coming = dispatcher.findings.toAsk;
  std::ranges::sort(coming, {},
                    [this](PairIndex pair) { return std::pair(bodies[pairs[pair].a].id, bodies[pairs[pair].b].id); });
  for (const PairIndex index : coming) {
    const Pair& pair = pairs[index];
    ContactSettings terms{true, pair.response.friction, pair.response.elasticity};
    const PairReport foreseen = ForeseeTouch(pair, bodies[pair.a], bodies[pair.b]);
    gate.listener.OnComing(foreseen, terms);
    pairs.SetTerms(index, terms);
    // One that has arrived already may be gone by the step's end.
    if (!terms.solid && pair.separation <= TOUCH_SEPARATION && !pair.IsTouching()) {
      pairs[index].response.impactSpeed = foreseen.impactSpeed;
      pairs.SetTouching(index, true);
    }
    dispatcher.ExamineAnswered(index, getDispatchInfo());
  }
  coming.clear();
}

// A program calls this after it has moved objects, so that its next rayTest() sees them.
void World::updateAabbs() {
  if (IsInPhase()) {
    broadphase.CoverPaths(0);
  } else {
    gate.RequireOpen("btCollisionWorld::updateAabbs");
    ReadProgramChanges();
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
  AimOutOfDeepOverlaps(dispatcher.findings.deep, bodies, pairs, broadphase);
  mGraph.Collect(dispatcher.findings, bodies, joints, pairs, mTick, workers);
  loads.Collect(bodies, mGraph.loads);

  islands.Build(bodies.All(), bodies.Awake().size(), mGraph.contacts, mGraph.constraints, mGraph.loads, GetStep());
  if (settings.settleTime > 0) {
    mSettling.Prepare(bodies, mGraph, islands, mTick);
  }
  for (const auto& [index, run] : dispatcher.findings.soft) {
    Pair& pair = pairs[index];
    Contact contact(*pair.manifolds.All().data(), pair.response, bodies.PlaceOf(pair.a), bodies.PlaceOf(pair.b));
    contact.touching = pair.IsTouching();
    contact.soft = true;
    soft.AddPair(contact, run);
  }
}

void World::solveConstraints(btContactSolverInfo& info) {
  if (!IsInPhase()) {
    Call("btDiscreteDynamicsWorld::solveConstraints").Refuse("the stage steps this world; call Stage::Update");
  }
  if (!settings.IsTuned()) {
    mStock.Solve(*getConstraintSolver(), mGraph, islands, *bodies.LinksOf(editor.GetGround()).own, info, m_debugDrawer);
    return;
  }
  mStepManifolds.resize(0);
  for (const PairIndex pair : mGraph.bulletPairs) {
    dispatcher.ListManifolds(pair, mStepManifolds);
  }
  mStepConstraints.clear();
  for (const JointIndex joint : mGraph.jointOf) {
    mStepConstraints.push_back(joints[joint].constraint);
  }
  const std::span<btCollisionObject*> awake = bodies.AwakeObjects();
  recovery.HideInitialPenetrations(mGraph);
  getConstraintSolver()->solveGroup(awake.data(), static_cast<int>(awake.size()), AsSpan(mStepManifolds).data(),
                                    mStepManifolds.size(), mStepConstraints.data(),
                                    static_cast<int>(mStepConstraints.size()), info, m_debugDrawer, &dispatcher);
  recovery.RevealInitialPenetrations(mGraph);
}

void World::integrateTransforms(btScalar step) {
  MoveBodies(step);
  kinematics.Step(step);
  ReviewJoints(step);
  if (settings.settleTime > 0) {
    mSettling.Slow(bodies, mGraph, islands, step);
  }
  mTouches.Update(mGraph.solved);
  if (settings.IsTuned()) {
    recovery.Recover(mGraph, islands, step);
  }
  LoseFailedBodies();  // not before, since the graph names bodies by their places
  if (settings.IsTuned()) {
    mContinuous.Run(dispatcher.findings, step);
  }
  FinishBodies(step);
  mLastTick.solverSeconds += stopwatch.Lap();
  dispatcher.TestOverlaps(getDispatchInfo());
  if (guests.IsWatchingAll()) {
    PublishManifolds(pairs.CountLive());
  }
  mLastTick.narrowphaseSeconds += stopwatch.Lap();
  mStepping = false;
  gate.moment = Gate::Moment::BETWEEN_STEPS;
}

void World::MoveBodies(float step) {
  const std::span<Body> awake = bodies.Awake();
  if (settings.IsTuned()) {
    StepBodies(0, [this, step](Body& body, std::size_t place) {
      return !body.IsDynamic() || Advance(body, solver.displacements[place], step);
    });
  } else {
    const std::span<btRigidBody*> moving = mStock.BeginIntegration(step, mFailed);
    integrateTransformsInternal(moving.data(), static_cast<int>(moving.size()), step);
    mStock.EndIntegration(step);
    for (const PairIndex pair : mGraph.bulletPairs) {
      dispatcher.ReadImpulses(pair, step);
    }
  }
  for (const BodyIndex body : mFailed) {
    bodies[body].SetVelocity({}, {});
  }
  const float faintest = std::max(FAINTEST_FALL / step, settings.GetFaintestPull());
  for (const std::uint32_t place : islands.unconstrained) {
    // However slowly, it is falling.
    if (Body& body = awake[place]; body.settings.linearDamping == 0 && body.acceleration.length() > faintest) {
      body.stillness = {.heldSteps = body.stillness.heldSteps};
    }
  }
}

void World::FinishBodies(float step) {
  const std::span<Body> awake = bodies.Awake();
  workers.ForEachChunk(awake.size(), LEAST_BODIES_IN_A_CHUNK, [&](const Chunk& chunk) {
    for (std::size_t place = chunk.begin; place < chunk.end; ++place) {
      if (place + BODIES_AHEAD < chunk.end) {
        Prefetch(&awake[place + BODIES_AHEAD]);
        bodies.PrefetchObject(place + BODIES_AHEAD / 2);
      }
      JudgeStillness(awake[place], step);
      bodies.WriteBack(awake[place]);
    }
  });
}

void World::ReviewJoints(float step) {
  for (const Constraint& constraint : mGraph.constraints) {
    Joint* joint = constraint.joint;
    Body& a = bodies.All()[constraint.placeA];
    Body& b = bodies.All()[constraint.placeB];
    if (joint == nullptr) {
      a.supported = b.supported = true;  // the program's constraints need not tell their load
      continue;
    }
    const float force = joint->force.Length();
    for (Body* body : {&a, &b}) {
      const float pull = force * body->inverseMass / LEAST_SUPPORT;
      body->supported = body->supported || pull * pull > body->acceleration.length2();
    }
    joint->FollowMotors(a, b, step);
    joint->displaced = joint->displaced && joint->IsTorn();
    if (joint->IsTorn()) {
      DampTornJoint(a, b, step);
    }
    if (force * settings.unit > joint->settings.breakingForce) {
      JointRecord& record = joints[brokenJoints.emplace_back(mGraph.jointOf[constraint.number])];
      record.broken = true;
      record.constraint->setEnabled(false);
    }
  }
}

void World::clearForces() {
  if (RunsProgramCode() && gate.moment == Gate::Moment::BETWEEN_STEPS) {
    ReadProgramChanges();
    editor.SettleWithinTick();
  }
  workers.ForEachChunk(bodies.Awake().size(), LEAST_BODIES_IN_A_CHUNK, [this](const Chunk& chunk) {
    for (Body& body : chunk.From(bodies.Awake())) {
      body.ClearForces();
    }
  });
}

}  // namespace DaliDynamics::Internal
