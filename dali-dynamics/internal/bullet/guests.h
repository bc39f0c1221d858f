#pragma once

#include <dali-dynamics/internal/bullet/watcher.h>

#include <unordered_map>

namespace DaliDynamics::Internal {

/// Guests are the objects and constraints that the program adds directly to Bullet's world. Each gets a Body or a
/// JointRecord like ours, and so takes part in every phase of a step.
class Guests {
 public:
  Guests(const WorldSettings& settings, BodyStore& bodies, const JointStore& joints, Editor& editor, Sleep& sleep,
         KinematicMoves& kinematics, Watcher& watcher, ChangeLock& changeLock);

  // The first argument of each of these is the name of the Bullet call, for error messages.
  void Add(const char* name, btCollisionObject* object, int group, int mask);
  /// Does nothing if the object is not in the world.
  void Remove(const char* call, const btCollisionObject* object);
  void AddConstraint(const char* name, btTypedConstraint* constraint, bool apart);
  void RemoveConstraint(const char* call, const btTypedConstraint* constraint);
  /// Rereads the object, and makes the filter callback run again for its pairs.
  void Refresh(const char* call, const btCollisionObject* object);

  /// Call before a body is removed. Removes the program's constraints on that body.
  void Forget(BodyIndex body);
  void RemoveAll();

  /// NONE if no guest has that id.
  BodyIndex Find(BodyId id) const;

  /// Reads changes to a guest's settings, shape and gravity, and to its pose unless it is dynamic.
  void Read(BodyIndex index);
  /// Makes the proxies of kinematic guests cover the poses that the program has given them.
  void CoverKinematicBodies(btCollisionWorld& world) const;
  /// Gives the program's kinematic bodies their moves for the coming tick.
  void PlanKinematicMoves();
  /// Writes the pose of each awake dynamic guest to its btMotionState.
  void WriteMotionStates();

 private:
  /// The state of an object when it was last read.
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
  void Park(BodyIndex guest);
  void Unpark(const btCollisionObject& guest);
  BodyIndex FindEnd(const Call& call, const btRigidBody& end) const;

  const WorldSettings& mSettings;
  BodyStore& mBodies;
  const JointStore& mJoints;
  Editor& mEditor;
  Sleep& mSleep;
  KinematicMoves& mKinematics;
  Watcher& mWatcher;
  ChangeLock& mChangeLock;
  std::map<BodyId, BodyIndex> mGuests;
  std::unordered_map<BodyIndex, Known> mKnown;
  std::unordered_map<const btTypedConstraint*, JointIndex> mConstraints;
  std::vector<Parked> mParked;
  std::uint64_t mLastId = std::uint64_t{1} << 63U;  // above those of all actors' bodies
};

}  // namespace DaliDynamics::Internal
