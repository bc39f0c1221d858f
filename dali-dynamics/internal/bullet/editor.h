#pragma once

#include <dali-dynamics/internal/bullet/kinematic-moves.h>
#include <dali-dynamics/internal/bullet/listing-world.h>
#include <dali-dynamics/internal/bullet/loads.h>
#include <dali-dynamics/internal/bullet/overlap-recovery.h>
#include <dali-dynamics/internal/common/pool-allocator.h>

namespace DaliDynamics::Internal {

/// Adds, changes and removes bodies and joints, between steps. A changed body's pairs are not updated until
/// ApplyChanges(), so that many changes cost one broadphase search.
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

  /// If `guest` is given, it is the body's Bullet object. Otherwise the body gets a new RigidBody.
  BodyIndex Add(BodyId id, Role role, const BodySettings& settings, std::shared_ptr<const Geometry> geometry,
                const Pose& pose, btCollisionObject* guest = nullptr);
  void Remove(BodyIndex index);
  /// Teleports a body. If `geometry` is null, the body keeps its present geometry.
  void Place(BodyIndex index, const Pose& pose, std::shared_ptr<const Geometry> geometry);
  void Configure(BodyIndex index, const BodySettings& settings);
  /// Writes a body's mass, materials and gravity into its RigidBody, if it has one.
  void WriteSettings(BodyIndex index) const;
  /// Stops a body, and keeps it from colliding with anything until it is placed again.
  void Lose(BodyIndex index);
  /// Moves bodies out of the way of a boundary that was placed since the last call. Returns whether it moved any.
  bool FollowWalls();

  /// If `guest` is given, it is the joint's Bullet constraint. Otherwise the joint gets a new JointConstraint.
  JointIndex AddJoint(BodyIndex a, BodyIndex b, const JointSettings& settings, btTypedConstraint* guest = nullptr);
  void RemoveJoint(JointIndex index);
  void ConfigureJoint(JointIndex index, const JointSettings& settings);

  /// Makes the next ApplyChanges() check the body's pairs again.
  void MarkChanged(BodyIndex body) { mChanged.Add(body); }
  bool IsChanged(BodyIndex body) const { return mChanged.Contains(body) || mHalfApplied.Contains(body); }
  bool HasChanges() const { return !mChanged.Empty() || !mHalfApplied.Empty() || mCache.HasFilterChange(); }
  /// Brings the pairs of changed bodies up to date. Pairs that the filter rejects, or whose bodies have parted, are
  /// interrupted: their touch ends at once.
  void ApplyChanges();
  /// ApplyChanges() for the middle of a tick, when a pair's end must not be reported before its start. It interrupts no
  /// pair, and leaves that to the next ApplyChanges().
  void ApplyChangesWithinTick();
  /// Releases some of the overcrowded bodies that have room again. They count as changed, which may end pairs. So call
  /// this at the end of a tick, and those ends are delivered before the next tick.
  void RelieveOvercrowding();

  /// Makes the next step test a pair, even if both its bodies rest.
  void Retest(PairIndex pair);
  bool HasPairsToTest() const { return mHasPairsToTest; }
  void NotePairsTested() { mHasPairsToTest = false; }

  /// Saves or loads the changes that have not been applied yet. `boundary` is the world's boundary body, or NONE.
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
