#pragma once

#include <dali-dynamics/internal/bullet/editor.h>

#include <unordered_map>

namespace DaliDynamics::Internal {

/// What a program does through Bullet's own objects. The objects and constraints that it adds get a Body and a
/// JointRecord like ours, and so take part in every phase. Bullet's setters cannot be overridden, so what it does to a
/// body is found by looking.
class Guests {
 public:
  Guests(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, const JointStore& joints, Editor& editor,
         Sleep& sleep, KinematicMoves& kinematics, Gate& gate);

  // Each refuses in the name of the call that it is given.
  void Add(const char* name, btCollisionObject* object, int group, int mask);
  /// Nothing happens for one that is not in the world.
  void Remove(const char* call, const btCollisionObject* object);
  void AddConstraint(const char* name, btTypedConstraint* constraint, bool apart);
  void RemoveConstraint(const char* call, const btTypedConstraint* constraint);
  /// Has its pairs asked for again.
  void Refresh(const char* call, const btCollisionObject* object);

  /// A body is leaving, and takes the program's constraints on it along.
  void Forget(BodyIndex body);
  void RemoveAll();

  /// NONE if no guest has that id.
  BodyIndex Find(BodyId id) const;

  void Watch(BodyIndex body);
  void WatchAll();
  bool IsWatchingAll() const { return mWatchesAll; }
  bool IsWatching() const { return mWatchesAll || !mWatched.Empty(); }
  bool IsWatching(BodyIndex body) const { return mWatchesAll || mWatched.Contains(body); }
  /// Takes on what the program has done to a body.
  void Read(BodyIndex index);
  void ReadAll();
  /// Gives the program's kinematic bodies their moves for the coming tick.
  void PlanKinematicMoves();
  /// Tells the motion states of its dynamic bodies where those are.
  void WriteMotionStates();

 private:
  /// What an object was like when it was last looked at.
  struct Known {
    const btCollisionShape* shape;
    Box bounds;
    btVector3 inertia;
    btTransform transform;
    int revision;  // of a compound
  };
  /// A constraint that waits for one of the program's bodies to be added again.
  struct Parked {
    btTypedConstraint* constraint;
    std::array<const btCollisionObject*, 2> ends;
    bool apart;
  };

  bool IsChangedShape(const btCollisionObject& object, const Known& known) const;
  std::shared_ptr<const Geometry> MakeGeometry(const char* call, btCollisionObject& object, Known& known) const;
  std::optional<Pose> ToPose(const Body& body, const btTransform& transform) const;
  void Park(BodyIndex guest);
  void Unpark(const btCollisionObject& guest);
  void ReadGuest(BodyIndex index);
  void ReadMotion(BodyIndex index, btRigidBody& object);
  BodyIndex FindEnd(const Call& call, const btRigidBody& end) const;

  const WorldSettings& mSettings;
  const Clock& mClock;
  BodyStore& mBodies;
  const JointStore& mJoints;
  Editor& mEditor;
  Sleep& mSleep;
  KinematicMoves& mKinematics;
  Gate& mGate;
  std::map<BodyId, BodyIndex> mGuests;
  std::unordered_map<BodyIndex, Known> mKnown;
  std::unordered_map<const btTypedConstraint*, JointIndex> mConstraints;
  std::vector<Parked> mParked;
  IndexSet<BodyIndex> mWatched;
  std::vector<BodyIndex> mReading;
  std::uint64_t mLastId = std::uint64_t{1} << 63U;  // above those of all actors' bodies
  bool mWatchesAll = false;
};

}  // namespace DaliDynamics::Internal
