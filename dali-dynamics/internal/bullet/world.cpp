#include <dali-dynamics/internal/bullet/stock-step.h>
#include <dali-dynamics/internal/bullet/tuned-step.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/common/assert.h>

namespace DaliDynamics::Internal {

WorldParts::WorldParts(const WorldSettings& source, EngineListener& listener) : settings(source), changeLock(listener) {
  const Step::Parts parts{settings, workers, clock,      bodies,     joints, awakeJoints.plan, islands,
                          pairs,    cache,   broadphase, dispatcher, soft,   recovery};
  if (settings.IsTuned()) {
    step = std::make_unique<TunedStep>(parts);
  } else {
    step = std::make_unique<StockStep>(parts);
  }
}

World::World(const WorldSettings& source, EngineListener& listener)
    : WorldParts(source, listener), ListingWorld(dispatcher, broadphase, step->GetSolver(), configuration) {
  m_gravity = ToBullet(settings.gravity) / settings.unit;
  getDispatchInfo().m_allowedCcdPenetration = 0;
  getSolverInfo().m_restitutionVelocityThreshold = STOCK_SLOWEST_BOUNCE;
  getSolverInfo().m_splitImpulsePenetrationThreshold = 0;  // so that undoing an overlap never adds speed
  getSolverInfo().m_solverMode |= SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;  // or the solver ignores belts
  if (!settings.IsTuned()) {
    bodies.WriteBackInFull();
  }
}

World::~World() { RemoveGuests(); }

bool World::NeedsTicks() const {
  return bodies.CountAwake() > 0 || editor.HasChanges() || editor.HasPairsToTest() || pairs.OwesEvents() ||
         m_actions.size() > 0;
}

void World::Tick(float seconds) {
  broadphase.UpdateTrees();
  clock.BeginTick(settings.subSteps);
  mLastTick = {};
  lostBodies.clear();
  if (NeedsTicks() || !kinematics.Empty() || watcher.IsWatchingAll()) {
    stopwatch.Lap();
    editor.ApplyChanges();
    editor.NotePairsTested();
    guests.PlanKinematicMoves();
    kinematics.BeginTick(seconds);
    watcher.ApplyFrameForces();
    changeLock.moment = ChangeLock::Moment::BETWEEN_STEPS;
    // The stage keeps the time, not Bullet. Starting with half a step to spare keeps rounding from changing Bullet's
    // count of steps.
    m_localTime = settings.GetStep() / 2;
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): the override refuses the program's calls
    btDiscreteDynamicsWorld::stepSimulation(seconds, settings.subSteps, settings.GetStep());
    changeLock.moment = ChangeLock::Moment::BETWEEN_TICKS;
    kinematics.EndTick();
    editor.RelieveOvercrowding();
    if constexpr (ASSERTIONS_ENABLED) {
      Validate();
    }
  }
  mLastTick.filterTests = cache.TakeFilterTests();
  mLastTick.narrowphaseTests = dispatcher.TakeTestCount();
}

void World::Validate() const {
  if (motions->CountBodies() < MOST_BODIES_ALWAYS_VALIDATED || clock.tick % TICKS_BETWEEN_VALIDATIONS == 0) {
    bodies.Validate();
    cache.Validate();
    contacts->Validate();
  }
}

void World::AdoptGravity() {
  m_gravity = ToBullet(settings.gravity) / settings.unit;
  for (const AwakeBody& body : motions->Awake()) {
    motions->Refresh(*body.body);
  }
}

void World::GiveGravity(btRigidBody& guest) const {
  if (!guest.isStaticOrKinematicObject() && (guest.getFlags() & BT_DISABLE_WORLD_GRAVITY) == 0) {
    guest.setGravity(m_gravity);
  }
}

void World::SetGravity(const Vector3& metresPerSecondSquared) {
  if (std::exchange(settings.gravity, metresPerSecondSquared) == metresPerSecondSquared) {
    return;
  }
  AdoptGravity();
  // A tiny change of gravity, such as sensor noise, must not cost a visit to every sleeping body, unless the program
  // can read their gravity through Bullet.
  if (sleep.FollowGravity() || watcher.IsWatching()) {
    WriteGravity();
  }
}

void World::SetGravityTolerance(float tolerance) {
  if (std::exchange(settings.gravityTolerance, tolerance) > tolerance && sleep.FollowGravity()) {
    WriteGravity();
  }
}

void World::SetSettleTime(float seconds) {
  if (std::exchange(settings.settleTime, seconds) != seconds) {
    for (const AwakeBody& awake : motions->Awake()) {
      awake.body->disturbedAt = clock.tick;
    }
  }
}

void World::WriteGravity() {
  for (const Body& body : motions->GetBodies()) {
    if (body.IsDynamic()) {
      body.role == Role::GUEST ? GiveGravity(static_cast<btRigidBody&>(bodies.ObjectOf(body.index)))
                               : editor.WriteSettings(body.index);
    }
  }
}

DynamicsStatistics World::GetStatistics() const {
  DynamicsStatistics statistics = mLastTick;
  statistics.awakeBodies = bodies.CountAwake();
  statistics.pairs = pairs.Count();
  statistics.contacts = pairs.CountContacts();
  statistics.joints = joints.Count();
  return statistics;
}

bool World::ReleaseScratchIfCalm() {
  if (!sleep.ReleaseScratchIfCalm()) {
    return false;
  }
  mSettling.ReleaseScratch();
  islands.ReleaseScratch();
  dispatcher.ReleaseScratch();
  step->ReleaseScratch();
  recovery.ReleaseScratch();
  editor.ReleaseScratch();
  pairs.ReleaseScratch();
  broadphase.ReleaseScratch();
  contacts->ReleaseScratch();
  motions->ReleaseScratch();
  mFollowUps = {};
  mPredicting = {};
  return true;
}

}  // namespace DaliDynamics::Internal
