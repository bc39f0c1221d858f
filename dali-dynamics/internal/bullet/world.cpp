#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/common/assert.h>

namespace DaliDynamics::Internal {
namespace {

// Bullet's pools take 4 MB by default, and it goes to the heap once they are full.
btDefaultCollisionConstructionInfo ChoosePools(const WorldSettings& settings) {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize =
      settings.IsTuned() ? 1 : STOCK_POOLED_PAIRS;
  return info;
}

}  // namespace

WorldParts::WorldParts(const WorldSettings& source, EngineListener& listener)
    : settings(source), configuration(ChoosePools(source)), gate(listener) {
  // Without this a box finds its corners on a wall one step at a time, and rocks meanwhile.
  configuration.setPlaneConvexMultipointIterations(3, 3);
}

World::World(const WorldSettings& source, EngineListener& listener)
    : WorldParts(source, listener),
      ListingWorld(dispatcher, broadphase, source.IsTuned() ? &solver : nullptr, configuration) {
  m_gravity = ToBullet(settings.gravity) / settings.unit;
  getDispatchInfo().m_allowedCcdPenetration = 0;
  getSolverInfo().m_restitutionVelocityThreshold = STOCK_SLOWEST_BOUNCE;
  getSolverInfo().m_splitImpulsePenetrationThreshold = 0;  // so that undoing an overlap never adds speed
  getSolverInfo().m_solverMode |= SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;  // without which it ignores a belt
  if (!settings.IsTuned()) {
    bodies.WriteBackInFull();
  }
}

World::~World() { RemoveGuests(); }

bool World::NeedsTicks() const {
  return !bodies.Awake().empty() || editor.HasChanges() || editor.HasPairsToTest() || pairs.OwesEvents() ||
         m_actions.size() > 0;
}

void World::Tick(float seconds) {
  broadphase.DestroyRetiredProxies();
  recovery.BeginTick(++mTick);
  sleep.BeginTick(mTick);
  mLastTick = {};
  lostBodies.clear();
  if (NeedsTicks() || !kinematics.Empty() || guests.IsWatchingAll()) {
    stopwatch.Lap();
    editor.EaseCrushes();
    editor.Settle();
    editor.NotePairsTested();
    guests.PlanKinematicMoves();
    kinematics.BeginTick(seconds);
    gate.moment = Gate::Moment::BETWEEN_STEPS;
    // The stage keeps the time. Half a step in hand keeps Bullet's count of steps clear of rounding.
    m_localTime = GetStep() / 2;
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): the override refuses the program's calls
    btDiscreteDynamicsWorld::stepSimulation(seconds, settings.subSteps, GetStep());
    gate.moment = Gate::Moment::BETWEEN_TICKS;
    kinematics.EndTick();
    if constexpr (ASSERTIONS_ENABLED) {
      if (bodies.All().size() < MOST_BODIES_ALWAYS_VALIDATED || mTick % TICKS_BETWEEN_VALIDATIONS == 0) {
        bodies.Validate();
        pairs.Validate();
      }
    }
  }
  mLastTick.filterTests = pairs.TakeFilterTests();
  mLastTick.narrowphaseTests = dispatcher.TakeTestCount();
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
  m_gravity = ToBullet(settings.gravity) / settings.unit;
  // Noise must not cost a visit to every sleeper, unless the program can see their gravity.
  if (sleep.FollowGravity() || guests.IsWatching()) {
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
    for (Body& body : bodies.Awake()) {
      body.disturbedAt = mTick;
    }
  }
}

void World::WriteGravity() {
  for (const Body& body : bodies.All()) {
    if (body.IsDynamic()) {
      body.role == Role::GUEST ? GiveGravity(static_cast<btRigidBody&>(bodies.ObjectOf(body.index)))
                               : editor.WriteSettings(body.index);
    }
  }
}

DynamicsStatistics World::GetStatistics() const {
  DynamicsStatistics statistics = mLastTick;
  statistics.awakeBodies = bodies.Awake().size();
  statistics.pairs = pairs.Count();
  statistics.contacts = pairs.CountContacts();
  statistics.joints = joints.Count();
  return statistics;
}

bool World::ReleaseScratchIfCalm() {
  if (!sleep.ReleaseScratchIfCalm()) {
    return false;
  }
  mGraph = {};
  mTouches.ReleaseScratch();
  mSettling.ReleaseScratch();
  islands = {};
  dispatcher.ReleaseScratch();
  solver.reset();
  mContinuous.ReleaseScratch();
  recovery.ReleaseScratch();
  editor.ReleaseScratch();
  pairs.ReleaseScratch();
  broadphase.ReleaseScratch();
  Release(mStepConstraints);
  return true;
}

}  // namespace DaliDynamics::Internal
