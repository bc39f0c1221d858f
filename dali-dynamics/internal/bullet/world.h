#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <dali-dynamics/internal/bullet/broadphase.h>
#include <dali-dynamics/internal/bullet/islands.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/solver/solver.h>
#include <dali-dynamics/internal/common/stopwatch.h>
#include <dali-dynamics/public-api/dynamics-statistics.h>

namespace DaliDynamics::Internal {

/// Hears of pairs that stop touching between ticks, because a body left or was changed.
class InterruptionListener {
 public:
  virtual ~InterruptionListener() = default;
  virtual void OnInterrupted(const Pair& pair) = 0;
};

/// A character's word that it touches a body.
struct Affirmation {
  const Body* other;
  Vector3 point;
  Vector3 normal;  // at the character
  float speed;
};

/// What Bullet's world is given, and so must be made before it.
struct WorldParts {
  explicit WorldParts(const WorldSettings& source);

  WorldSettings settings;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  FilterCallback filter;
  PairCache pairs;
  Broadphase broadphase{pairs};
  Solver solver{settings};
};

/// Bullet's world, with every phase of its step replaced by one that visits only what is awake.
class World : private WorldParts, public btDiscreteDynamicsWorld {
 public:
  World(const WorldSettings& source, InterruptionListener& listener);

  const WorldSettings& GetSettings() const { return settings; }
  const Broadphase& GetBroadphase() const { return broadphase; }
  /// The fixed body that joints to a point hold on to.
  Body& GetGround() { return mGround; }
  std::size_t GetBodyCount() const { return static_cast<std::size_t>(getNumCollisionObjects()); }
  Body& GetBody(std::size_t index) const { return static_cast<Body&>(*m_collisionObjects[static_cast<int>(index)]); }

  // Changes, all between ticks: world-changes.cpp.
  /// The body has its id and geometry.
  void Add(Body& body, const Pose& pose);
  void Remove(Body& body);
  /// Teleports it, gives it another shape, or both.
  void Place(Body& body, const Pose& pose, std::shared_ptr<const Geometry> geometry);
  /// Takes on its changed settings.
  void Reconfigure(Body& body);
  /// Lets queries see a kinematic body where its actor is.
  void ShowAhead(Body& body, const std::optional<Pose>& pose);
  /// Takes a kinematic body there during the next tick, which must follow at once.
  void MoveKinematic(Body& body, const Pose& target);
  /// With all that it touches or is jointed to.
  void Wake(Body& body);
  /// Wakes what it touches or is jointed to.
  void WakeNeighbours(const Body& body);
  void WakeAll();
  void SetGravity(const Vector3& metresPerSecondSquared);
  void SetSleepSuspended(bool suspended);
  void AddJoint(Joint& joint);
  void RemoveJoint(Joint& joint);
  void ReconfigureJoint(Joint& joint);
  /// Brings the pairs of changed bodies up to date, and interrupts those that have parted.
  void SettleChanges();

  // What a character tells of its kinematic body, which follows it up to a tick late: world-characters.cpp.
  /// These pairs touch until the next call, or until one of the two is placed.
  void Affirm(Body& character, std::span<const Affirmation> touches);
  /// Adds the other bodies that its filter allows and whose boxes reach a region, in no order.
  void FindNeighbours(const Body& character, const Box& region, std::vector<Body*>& found) const;
  void SetSpared(Body& character, std::span<const BodyId> spared);

  // The tick: world-step.cpp.
  void Tick(float seconds);
  bool NeedsTicks() const;
  /// Visits the pairs that started or ended in the last tick, which `reported` tells apart.
  template <typename Visitor>
  void TakeTransitions(const Visitor& visit) {
    pairs.changed.Sweep([&](Pair& pair) {
      const bool touched = std::exchange(pair.touched, false) || pair.touching;
      if (touched != pair.reported) {
        pair.reported = touched;
        mContactCount += touched ? 1 : -1;
        visit(pair);
      }
      return touched && !pair.touching;  // a touch shorter than a tick ends in the next
    });
  }
  /// Visits the reported pairs with a body that was awake in the last tick.
  template <typename Visitor>
  void ForEachActivePair(const Visitor& visit) const {
    pairs.live.ForEach([&](const Pair& pair) {
      if (pair.reported && (pair.a->awake || pair.b->awake)) {
        visit(pair);
      }
    });
  }
  /// Puts islands that have come to rest to sleep. It follows the gathering of a tick's events.
  void UpdateSleep();
  DynamicsStatistics GetStatistics() const;
  /// Once a large scene has all but come to rest, frees what its steps needed. Returns whether it did.
  bool ReleaseScratchIfCalm();

  SlotList<Body, &Body::awakeSlot> awake;
  SlotList<Body, &Body::sleepChangeSlot> sleepChanges;  // may have fallen asleep or woken
  SlotList<Joint, &Joint::brokenSlot> brokenJoints;     // switched off, and waiting to be removed
  std::vector<Body*> lostBodies;                        // in the last tick
  Stopwatch stopwatch;

 private:
  struct KinematicMove {
    Body* body;
    Pose target;
  };

  // world-changes.cpp
  void Disturb(Body& body);
  static void Alert(Body& body) {
    if (body.watchful) {
      body.OnAlerted();
    }
  }
  void WakeBehindMovedWalls(const Body& enclosure, const Geometry& next);
  void Activate(Body& body);
  void Interrupt(Pair& pair);
  void RecheckPairs(Body& body);

  // world-step.cpp, in order.
  void StartKinematics(float seconds);
  void internalSingleStepSimulation(btScalar step) override;
  void predictUnconstraintMotion(btScalar step) override;
  void Predict(Body& body, float step);
  void computeOverlappingPairs() override;
  void solveConstraints(btContactSolverInfo& info) override;
  void integrateTransforms(btScalar step) override;
  void Advance(Body& body, const btVector3& moved, const btVector3& turned, float step);
  void Lose(Body& body);
  void FinishKinematics();

  // world-contacts.cpp
  void performDiscreteCollisionDetection() override;
  bool ExaminePair(Pair& pair);
  void CollectConstraints();
  void UpdateTouching();
  void UpdateOverlaps();

  // world-continuous.cpp
  void KeepOutOfFixedBodies();
  void CatchStrays();
  void StopAtFirstObstacle(Body& body);
  void LiftOutOfFixedBodies(Body& body);
  void TakeBack(Body& body, const btVector3& way);
  float SweepCore(const Body& body, const Body& other);

  // world-easing.cpp
  /// Moves a body outside the solver, and keeps the separations of its manifolds true.
  void Shift(Body& body, const btVector3& shift);
  void NoteDisplaced(Body& body);
  void OffsetGivenOverlaps(float sign);
  void EaseGivenOverlaps();

  // world-sleep.cpp
  void NoteStillness(Body& body, const btVector3& moved, const btVector3& turned, float step);
  void NoteSqueezedBodies();
  void PutToSleep(Body& body);

  InterruptionListener& mListener;
  Body mGround;
  Convex mCore;  // a ball that stands for a spinning part
  Narrowphase mNarrowphase;
  Islands mIslands;
  SlotList<Body, &Body::disturbedSlot> mDisturbed;
  std::vector<KinematicMove> mKinematicMoves;
  std::vector<Body*> mWaking;
  // One step's work.
  std::vector<Body*> mMovers;  // dynamic and awake
  std::vector<Body*> mRefitted;
  std::vector<Body*> mStrays;
  std::vector<Body*> mSqueezed;      // they moved, but have no speed
  std::vector<Pair*> mNearPairs;     // solid, with manifolds
  std::vector<Pair*> mOverlapPairs;  // not solid
  std::vector<Pair*> mEasedPairs;    // near, with a given overlap
  std::vector<Vector3> mShifts;      // for each mover, and a last one that stays zero
  std::vector<float> mEasings;       // for each contact
  std::vector<Contact> mContacts;
  std::vector<Contact> mFixedContacts;
  std::vector<float> mFixedSeparations;  // of those, when the step began
  std::vector<Joint*> mJoints;
  std::vector<std::uint32_t> mCounts;  // for each mover
  DynamicsStatistics mLastTick;
  std::ptrdiff_t mContactCount = 0;
  std::size_t mJointCount = 0;
  std::size_t mMostAwake = 0;
  std::uint32_t mTick = 0;
  float mStep = 0;
  bool mSleepSuspended = false;
  bool mHasFreshPairs = false;
};

}  // namespace DaliDynamics::Internal
