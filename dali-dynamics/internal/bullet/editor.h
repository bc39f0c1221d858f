#pragma once

#include <dali-dynamics/internal/bullet/kinematic-moves.h>
#include <dali-dynamics/internal/bullet/listing-world.h>
#include <dali-dynamics/internal/bullet/loads.h>
#include <dali-dynamics/internal/bullet/overlap-recovery.h>
#include <dali-dynamics/internal/common/pool-allocator.h>

namespace DaliDynamics::Internal {

/// Adds, changes and removes bodies and joints, between steps. A changed body's pairs wait for ApplyChanges(), so that
/// many changes cost one search.
class Editor {
 public:
  struct Parts {
    const WorldSettings& settings;
    const Clock& clock;
    BodyStore& bodies;
    JointStore& joints;
    Islands& islands;
    PairStore& pairs;
    PairCache& cache;
    Broadphase& broadphase;
    ListingWorld& world;
    Sleep& sleep;
    KinematicMoves& kinematics;
    OverlapRecovery& recovery;
    Loads& loads;
    EngineListener& listener;
  };

  explicit Editor(const Parts& parts);

  /// With `guest`, that is its object; otherwise it gets one of our own.
  BodyIndex Add(BodyId id, Role role, const BodySettings& settings, std::shared_ptr<const Geometry> geometry,
                const Pose& pose, btCollisionObject* guest = nullptr);
  void Remove(BodyIndex index);
  /// Without a geometry it keeps its own.
  void Place(BodyIndex index, const Pose& pose, std::shared_ptr<const Geometry> geometry);
  void Configure(BodyIndex index, const BodySettings& settings);
  /// Writes a body's mass, materials and gravity into its RigidBody, if it has one.
  void WriteSettings(BodyIndex index) const;
  /// Stops a body, and keeps it from all others until it is placed again.
  void Lose(BodyIndex index);
  /// Moves bodies out of the way of a boundary that was placed since the last call. Gives whether it moved any.
  bool FollowWalls();

  /// With `guest`, that is its constraint.
  JointIndex AddJoint(BodyIndex a, BodyIndex b, const JointSettings& settings, btTypedConstraint* guest = nullptr);
  void RemoveJoint(JointIndex index);
  void ConfigureJoint(JointIndex index, const JointSettings& settings);

  /// Has a body's pairs checked again.
  void MarkChanged(BodyIndex body) { mChanged.Add(body); }
  bool IsChanged(BodyIndex body) const { return mChanged.Contains(body) || mHalfApplied.Contains(body); }
  bool HasChanges() const { return !mChanged.Empty() || !mHalfApplied.Empty() || mCache.HasFilterChange(); }
  /// Brings the pairs of changed bodies up to date, and interrupts those that are refused or have parted.
  void ApplyChanges();
  /// The same in the middle of a tick, where an end must not overtake its start. It interrupts nothing, and leaves the
  /// rest to the next ApplyChanges().
  void ApplyChangesWithinTick();
  /// Lets out of a crush some of the bodies that have room now. They count as changed, which may end
  /// pairs, so this comes at the end of a tick: those ends are then delivered before the next.
  void RelieveOvercrowding();

  /// Has a pair tested in the next step, even if both its bodies rest.
  void Retest(PairIndex pair);
  bool HasPairsToTest() const { return mHasPairsToTest; }
  void NotePairsTested() { mHasPairsToTest = false; }

  /// The changes that are yet to be settled. `boundary` is the world's, or NONE.
  void Serialize(BodyArchive& bodies, BodyIndex boundary);
  void ReleaseScratch();

 private:
  void WakeBehindMovedWalls(const Body& enclosure, const Geometry& next);

  void Disturb(BodyIndex body);
  void DisturbJoint(const JointRecord& record);
  void RecheckPair(PairIndex index);
  bool IsEmbedded(const Body& rigid, const Body& soft) const;
  void FindPairs(Body& body);

  const WorldSettings& mSettings;
  const Clock& mClock;
  BodyStore& mBodies;
  JointStore& mJoints;
  Islands& mIslands;
  PairStore& mPairs;
  PairCache& mCache;
  Broadphase& mBroadphase;
  ListingWorld& mWorld;
  Sleep& mSleep;
  KinematicMoves& mKinematics;
  OverlapRecovery& mRecovery;
  Loads& mLoads;
  EngineListener& mListener;
  BodyShapeCache mShapes;
  PoolAllocator<RigidBody> mAllocator{std::make_shared<Pool>()};
  BodyIndex mMovedBoundary = BodyIndex::NONE;
  IndexSet<BodyIndex> mChanged;
  IndexSet<BodyIndex> mHalfApplied;  // by ApplyChangesWithinTick()
  std::vector<BodyIndex> mApplying;
  std::vector<BodyIndex> mDisturbed;
  bool mHasPairsToTest = false;
};

}  // namespace DaliDynamics::Internal
