#pragma once

#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <dali-dynamics/internal/bullet/continuous-collision.h>
#include <dali-dynamics/internal/bullet/guests.h>
#include <dali-dynamics/internal/bullet/settling.h>
#include <dali-dynamics/internal/bullet/stock-step.h>
#include <dali-dynamics/internal/bullet/touches.h>
#include <dali-dynamics/internal/bullet/tuned-solver.h>
#include <dali-dynamics/internal/common/stopwatch.h>

namespace DaliDynamics::Internal {

/// What Bullet's world is given, and so must be made before it.
struct WorldParts {
  WorldParts(const WorldSettings& source, EngineListener& listener);

  float GetStep() const { return static_cast<float>(1.0 / settings.tickRate) / static_cast<float>(settings.subSteps); }

  WorldSettings settings;
  Workers workers{settings.threads};
  btDefaultCollisionConfiguration configuration;
  Gate gate;
  BodyStore bodies{GetStep()};
  JointStore joints;
  PairCache pairs{settings, bodies, joints, gate};
  Broadphase broadphase{bodies, pairs, gate, workers};
  SoftSolver soft;
  Dispatcher dispatcher{configuration, settings, bodies, joints, pairs, soft, workers};
  Islands islands;
  TunedSolver solver{settings, bodies, pairs, islands, soft, workers};
};

/// Bullet's world. Bullet runs its steps, and each phase that would visit every body is overridden by one that visits
/// those that are awake. It holds the phases' objects and calls them in order; the work is theirs.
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

  // What a program may call: world-door.cpp.
  void HandOut();
  void ReadProgramChanges();
  void RemoveGuests();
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

  Sleep sleep{settings, bodies, joints, pairs, gate.listener};
  Loads loads;
  KinematicMoves kinematics{bodies, joints, sleep};
  OverlapRecovery recovery{settings, bodies, pairs};
  Editor editor{
      {settings, bodies, joints, pairs, broadphase, *this, sleep, kinematics, recovery, loads, gate.listener}};
  Guests guests{settings, bodies, joints, editor, sleep, kinematics, gate};
  std::vector<BodyIndex> lostBodies;     // of actors, in the last tick
  std::vector<JointIndex> brokenJoints;  // switched off, and waiting to be removed
  Stopwatch stopwatch;

 private:
  friend struct Keeper;

  bool RunsProgramCode() const {
    return m_internalPreTickCallback != nullptr || m_internalTickCallback != nullptr || m_actions.size() > 0;
  }
  bool IsInPhase() const { return gate.moment == Gate::Moment::IN_A_PHASE && mStepping; }
  void GiveGravity(btRigidBody& guest) const;
  void WriteGravity();
  void PublishManifolds(PairIndex count);

  // world-step.cpp
  void saveKinematicState(btScalar /*seconds*/) override {}  // KinematicMoves does it
  void internalSingleStepSimulation(btScalar step) override;
  void predictUnconstraintMotion(btScalar step) override;
  void createPredictiveContacts(btScalar /*step*/) override {}  // the narrowphase looks ahead by itself
  void calculateSimulationIslands() override;
  void integrateTransforms(btScalar step) override;
  void updateActivationState(btScalar /*step*/) override {}  // islands sleep once the tick's events are taken
  void PredictFrom(std::size_t firstPlace);
  void AskContactModifiers();
  void MoveBodies(float step);
  void ReviewJoints(float step);
  void FinishBodies(float step);
  /// Runs a step of each awake body from that place on, and lists those for which it fails.
  template <typename Step>
  void StepBodies(std::size_t firstPlace, const Step& step);
  void LoseFailedBodies();

  ContactGraph mGraph;
  ContinuousCollision mContinuous{settings, bodies, pairs, broadphase};
  Settling mSettling{settings};
  StockStep mStock{bodies, joints, dispatcher};
  std::vector<BodyIndex> mFailed;  // they blew up in this step
  Gatherer<std::vector<BodyIndex>> mFailures;
  TouchJudge mTouches{bodies, pairs, workers};
  std::vector<btTypedConstraint*> mStepConstraints;
  btManifoldArray mStepManifolds;
  DynamicsStatistics mLastTick;
  std::uint32_t mTick = 0;
  bool mStepBegun = false;
  bool mStepping = false;  // from a step's first phase to its last
};
static_assert(alignof(World) <= 16, "it inherits Bullet's operator new, which aligns no further");

}  // namespace DaliDynamics::Internal
