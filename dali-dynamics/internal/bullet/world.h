#pragma once

#include <dali-dynamics/internal/bullet/collision-configuration.h>
#include <dali-dynamics/internal/bullet/editor.h>
#include <dali-dynamics/internal/bullet/guests.h>
#include <dali-dynamics/internal/bullet/settling.h>
#include <dali-dynamics/internal/bullet/step.h>

namespace DaliDynamics::Internal {

/// The objects that Bullet's world is given. They are in a base class so that they are constructed before it.
struct WorldParts {
  WorldParts(const WorldSettings& source, EngineListener& listener);

  WorldSettings settings;
  Workers workers{settings.threads};
  Clock clock;
  CollisionConfiguration configuration{settings};
  ChangeLock changeLock;
  const std::unique_ptr<Motions> motions = Motions::New(settings);
  const std::unique_ptr<ContactGraph> contacts = ContactGraph::New(settings, *motions, workers);
  Islands islands{*motions};
  BodyStore bodies{*motions};
  JointStore joints;
  AwakeJoints awakeJoints{settings, bodies, joints, islands};
  PairStore pairs{settings, clock, bodies, *contacts, islands, changeLock.listener};
  PairCache cache{bodies, joints, pairs, changeLock};
  Broadphase broadphase{bodies, cache, changeLock};
  SoftSolver soft{*motions, islands, awakeJoints.plan};
  Dispatcher dispatcher{configuration, {settings, workers, clock, bodies, joints, pairs, cache, soft}};
  OverlapRecovery recovery{settings, clock, bodies, awakeJoints.plan, pairs, broadphase};
  std::unique_ptr<Step> step;
};

/// Bullet's world. Bullet runs its steps, but each phase that would visit every body is overridden by one that visits
/// only the awake bodies. Islands and sleep are replaced too, since Bullet does not wake a body that loses its support.
/// This class only owns the objects that do each phase's work, and calls them in order.
class World final : public WorldParts, public ListingWorld {
 public:
  World(const WorldSettings& source, EngineListener& listener);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() override;

  // The tick: world.cpp.
  void Tick(float seconds);
  bool NeedsTicks() const;
  void SetGravity(const Vector3& metresPerSecondSquared);
  void SetGravityTolerance(float tolerance);
  void SetSettleTime(float seconds);

  /// Applies a gravity that was stored directly in `settings`, without waking anything.
  void AdoptGravity();

  /// Writes the gravity into the Bullet objects of the dynamic bodies.
  void WriteGravity();
  DynamicsStatistics GetStatistics() const;
  bool ReleaseScratchIfCalm();

  // Bullet's phases, in order: world-step.cpp.
  void applyGravity() override {}  // a body's acceleration is worked out in each step
  void performDiscreteCollisionDetection() override;
  void updateAabbs() override;
  void computeOverlappingPairs() override;
  void solveConstraints(btContactSolverInfo& info) override;
  void synchronizeMotionStates() override { guests.WriteMotionStates(); }
  void clearForces() override;

  // What a program may call: world-bullet-api.cpp.
  void HandOut();
  void ReadProgramChanges();
  void RemoveGuests();
  bool RunsProgramCode() const {
    return m_internalPreTickCallback != nullptr || m_internalTickCallback != nullptr || m_actions.size() > 0 ||
           dispatcher.getNearCallback() != btCollisionDispatcher::defaultNearCallback;
  }
  int stepSimulation(btScalar seconds, int mostSteps, btScalar step) override;
  void addRigidBody(btRigidBody* body) override;
  void addRigidBody(btRigidBody* body, int group, int mask) override;
  void removeRigidBody(btRigidBody* body) override;
  void addCollisionObject(btCollisionObject* object, int group, int mask) override;
  void removeCollisionObject(btCollisionObject* object) override;
  void refreshBroadphaseProxy(btCollisionObject* object) override;
  void addConstraint(btTypedConstraint* constraint, bool apart) override;
  void removeConstraint(btTypedConstraint* constraint) override;
  void addAction(btActionInterface* action) override;
  void removeAction(btActionInterface* action) override;
  void setGravity(const btVector3& gravity) override;
  void setConstraintSolver(btConstraintSolver* other) override;
  void debugDrawObject(const btTransform& pose, const btCollisionShape* shape, const btVector3& color) override;
  void debugDrawConstraint(btTypedConstraint* constraint) override;
  void serialize(btSerializer* serializer) override;

  Sleep sleep{settings, clock, bodies, joints, pairs, islands, changeLock.listener};
  Loads loads;
  KinematicMoves kinematics{bodies, joints, sleep};
  Editor editor{{settings, clock, bodies, joints, islands, pairs, cache, broadphase, *this, sleep, kinematics, recovery,
                 loads, changeLock.listener}};
  Guests guests{settings, bodies, joints, editor, sleep, kinematics, watcher, changeLock};
  Watcher watcher{settings, clock, bodies, joints, editor, sleep, guests, changeLock};
  std::vector<BodyIndex> lostBodies;  // bodies lost in the last tick, except guests
  Stopwatch stopwatch;

 private:
  bool IsInPhase() const { return changeLock.moment == ChangeLock::Moment::IN_A_PHASE && mStepping; }
  void GiveGravity(btRigidBody& guest) const;
  void PublishManifolds();
  void ReadWorldSettings();
  void DetectCollisionsNow();
  void Validate() const;

  // world-step.cpp
  void saveKinematicState(btScalar /*seconds*/) override {}  // KinematicMoves does it
  void internalSingleStepSimulation(btScalar seconds) override;
  void predictUnconstraintMotion(btScalar seconds) override;
  void createPredictiveContacts(btScalar /*seconds*/) override {}  // the narrowphase looks ahead by itself
  void calculateSimulationIslands() override;
  void integrateTransforms(btScalar seconds) override;
  void updateActivationState(btScalar /*seconds*/) override {}  // islands sleep once the tick's events are taken
  void PredictFrom(Slot first);
  void AskContactModifiers();
  void FinishBodies();
  void LoseFailedBodies();

  Settling mSettling{settings, clock, bodies, pairs, islands};
  Motions::FollowUps mFollowUps;
  Gatherer<Motions::FollowUps> mPredicting;
  DynamicsStatistics mLastTick;
  bool mStepBegun = false;
  bool mStepping = false;  // from a step's first phase to its last
};

static_assert(alignof(World) <= 16, "it inherits Bullet's operator new, which aligns no further");

}  // namespace DaliDynamics::Internal
