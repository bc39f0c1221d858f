#pragma once

#include <dali-dynamics/internal/bullet/watcher.h>

#include <unordered_map>

namespace DaliDynamics::Internal {

/// The objects and constraints that a program adds to Bullet's world. They get a Body and a JointRecord like ours, and
/// so take part in every phase.
class Guests {
 public:
  Guests(const WorldSettings& settings, BodyStore& bodies, const JointStore& joints, Editor& editor, Sleep& sleep,
         KinematicMoves& kinematics, Watcher& watcher, ChangeLock& changeLock);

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

  /// Takes on a guest's changed settings, shape and gravity, and its place unless it is dynamic.
  void Read(BodyIndex index);
  /// Has the broadphase find its kinematic bodies where the program has put them.
  void CoverKinematicBodies(btCollisionWorld& world) const;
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
