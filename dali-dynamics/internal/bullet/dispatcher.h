#pragma once

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <dali-dynamics/internal/bullet/contact-update.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>
#include <dali-dynamics/internal/soft/soft-solver.h>

namespace DaliDynamics::Internal {

/// The results of one step's narrowphase. The narrowphase itself wakes no body and calls no contact modifier.
struct Findings {
  /// Whether the contacts are up to date. If not, the caller must handle `toWake` and `toAsk`, and dispatch the pairs
  /// again.
  bool IsComplete() const { return toWake.empty() && toAsk.empty(); }

  std::vector<BodyIndex> toWake;       // sleeping bodies that are reached, and the bodies that reach them
  std::vector<PairIndex> toAsk;        // pairs about to push, whose contact modifiers must be called first
  std::vector<PairIndex> byBullet;     // pairs with contacts from Bullet's algorithms, by rank
  std::vector<PairIndex> deep;         // pairs in a deep overlap that motion does not explain, by rank
  std::vector<PairIndex> penetrating;  // pairs whose contacts have slack: see OverlapRecovery
  std::vector<Slot> setDown;           // bodies that have begun to touch without falling onto each other
  std::vector<BodyIndex> uncovered;    // bodies too fast for Bullet's algorithms, which do not look ahead
};

/// Bullet's dispatcher, changed to visit only the pairs whose bodies come near each other. In a tuned world, a pair of
/// our own shapes goes to our algorithms. Every other pair goes to the near callback, and so to the Bullet algorithm
/// that is registered for its shapes.
class Dispatcher final : public btCollisionDispatcher {
 public:
  struct Parts {
    const WorldSettings& settings;
    const Workers& workers;
    const Clock& clock;
    const BodyStore& bodies;
    const JointStore& joints;
    PairStore& pairs;
    PairCache& cache;
    SoftSolver& soft;
  };

  Dispatcher(btCollisionConfiguration& configuration, const Parts& parts);

  // ---- Solid pairs: dispatcher.cpp

  /// Enables the next dispatchAllCollisionPairs(). Otherwise that call does nothing, so the program cannot trigger it.
  void Arm() { mArmed = true; }

  /// Discards the contact modifiers' answers for the pairs that have ended, or that drew apart without touching, so
  /// that the modifiers are asked again.
  void ForgetOldAnswers();

  /// Call once the bodies have moved. Subtracts their travel from the clearances of the pairs that were near.
  void UseUpClearances();
  std::size_t TakeTestCount() { return std::exchange(mTests, 0); }
  void ReleaseScratch();
  void dispatchAllCollisionPairs(btOverlappingPairCache* cache, const btDispatcherInfo& info,
                                 btDispatcher* dispatcher) override;

  // ---- Pairs that push nothing: dispatcher-overlaps.cpp

  /// Tests the pairs that are not solid for overlap, at the poses in which the step has left their bodies.
  void TestOverlaps(const btDispatcherInfo& info);

  // ---- Bullet's algorithms: dispatcher-algorithms.cpp

  /// Appends the manifolds that Bullet's algorithm keeps for a pair.
  void ListManifolds(PairIndex pair, btManifoldArray& manifolds) const;

  /// Like ListManifolds(), but returns a list that is valid until the next call.
  std::span<btPersistentManifold*> GatherManifolds(PairIndex pair);
  bool needsCollision(const btCollisionObject* first, const btCollisionObject* second) override;
  bool needsResponse(const btCollisionObject* first, const btCollisionObject* second) override;
  btPersistentManifold* getNewManifold(const btCollisionObject* first, const btCollisionObject* second) override;

  Findings findings;

 private:
  /// Divides the solid pairs that need a test among the lists below, and fills in `toWake` and `toAsk`.
  void Survey(const btDispatcherInfo& info);
  void TestWaitingPair(PairIndex index, const btDispatcherInfo& info);
  void AddDirectContacts();

  /// Updates, on all threads, the pairs whose contacts fit the solver lanes that they already have. The other pairs are
  /// left for Update().
  void UpdateInPlace();
  bool TryInPlace(PairIndex index, ContactUpdate& update) const;
  void Update(PairIndex index, const btDispatcherInfo& info);

  /// Leaves the pair's new contacts in `mUpdate`, and stores the other results in the pair.
  void FindContacts(PairIndex index, const btDispatcherInfo& info);
  void FindSoftContacts(const Pair& pair, const Body& a, const Body& b);
  void Part(PairIndex index);

  void TestOverlap(PairIndex index, const btDispatcherInfo& info);

  /// Returns the separation of the contacts that Bullet found, or nothing if Bullet would separate two planar shapes
  /// along z.
  std::optional<float> RunBulletAlgorithm(PairIndex index, const btDispatcherInfo& info, Manifolds& found);

  bool mTuned;
  const Workers& mWorkers;
  const Clock& mClock;
  const BodyStore& mBodies;
  const JointStore& mJoints;
  PairStore& mPairs;
  PairCache& mCache;
  SoftSolver& mSoft;
  bool mArmed = false;
  std::size_t mTests = 0;
  std::vector<PairIndex> mNear;
  std::vector<PairIndex> mDirect;    // near pairs that the SIMD narrowphase has yet to measure
  std::vector<PairIndex> mParallel;  // for UpdateInPlace()
  std::vector<PairIndex> mSerial;    // for Update()
  std::vector<PairIndex> mCleared;   // near pairs for UseUpClearances()
  std::vector<GapBatch> mGaps;
  ContactGraph::Leftovers mLeftovers;
  Gatherer<std::vector<PairIndex>> mDeferring;
  ContactUpdate mUpdate;
  SoftSolver::ContactRun mSoftRun;  // of the last soft pair
  btManifoldArray mBulletManifolds;
};

}  // namespace DaliDynamics::Internal
