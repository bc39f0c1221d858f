#pragma once

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <dali-dynamics/internal/bullet/contact-update.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>
#include <dali-dynamics/internal/soft/soft-solver.h>

namespace DaliDynamics::Internal {

/// What the narrowphase of one step has found. It wakes and asks nobody itself.
struct Findings {
  /// Whether the contacts are up to date. Otherwise the first two lists must be seen to, and the pairs dispatched
  /// again.
  bool IsComplete() const { return toWake.empty() && toAsk.empty(); }

  std::vector<BodyIndex> toWake;       // sleepers that are reached, and what reaches them
  std::vector<PairIndex> toAsk;        // about to push, once their contact modifiers have had their say
  std::vector<PairIndex> byBullet;     // with contacts from Bullet's algorithms, by rank
  std::vector<PairIndex> deep;         // in an overlap that no motion explains, by rank
  std::vector<PairIndex> penetrating;  // with slack
  std::vector<Slot> setDown;           // bodies that lie on another, and have not been falling
  std::vector<BodyIndex> uncovered;    // too fast for Bullet's algorithms, which do not look ahead
};

/// Bullet's dispatcher, made to visit only the pairs whose bodies come near each other. In a tuned world it gives a
/// pair of our own shapes to our algorithms. Every other pair goes to its near callback, and so to the algorithm that
/// is registered for its shapes.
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

  /// Has the next dispatchAllCollisionPairs() do its work. One that the program calls does nothing.
  void Arm() { mArmed = true; }

  /// Has the contact modifiers asked again about the pairs that have ended, or that never met.
  void ForgetOldAnswers();

  /// Once the bodies have moved: takes their travel off the clearances of the pairs that were near.
  void UseUpClearances();
  std::size_t TakeTestCount() { return std::exchange(mTests, 0); }
  void ReleaseScratch();
  void dispatchAllCollisionPairs(btOverlappingPairCache* cache, const btDispatcherInfo& info,
                                 btDispatcher* dispatcher) override;

  // ---- Pairs that push nothing: dispatcher-overlaps.cpp

  /// Tests them where the step has left their bodies.
  void TestOverlaps(const btDispatcherInfo& info);

  // ---- Bullet's algorithms: dispatcher-algorithms.cpp

  /// Appends the manifolds that Bullet's algorithm keeps for a pair.
  void ListManifolds(PairIndex pair, btManifoldArray& manifolds) const;

  /// The same in a list that lasts until the next call.
  std::span<btPersistentManifold*> GatherManifolds(PairIndex pair);
  bool needsCollision(const btCollisionObject* first, const btCollisionObject* second) override;
  bool needsResponse(const btCollisionObject* first, const btCollisionObject* second) override;
  btPersistentManifold* getNewManifold(const btCollisionObject* first, const btCollisionObject* second) override;

  Findings findings;

 private:
  /// Sorts the solid pairs that need a look, and finds what they would wake or must be asked about.
  void Survey(const btDispatcherInfo& info);
  void Probe(PairIndex index, const btDispatcherInfo& info);
  void AddDirectContacts();

  /// Updates the pairs that keep the lanes that they have, on all threads, and leaves the others for Update().
  void UpdateInPlace();
  bool TryInPlace(PairIndex index, ContactUpdate& update) const;
  void Update(PairIndex index, const btDispatcherInfo& info);

  /// Leaves its new contacts in `mUpdate`, and notes in the pair what came of them.
  void FindContacts(PairIndex index, const btDispatcherInfo& info);
  void FindSoftContacts(const Pair& pair, const Body& a, const Body& b);
  void Part(PairIndex index);

  void TestOverlap(PairIndex index, const btDispatcherInfo& info);

  /// Gives the separation of the contacts that it has found; nothing where it would part two shapes in a plane along z.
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
  std::vector<PairIndex> mDirect;    // near, and yet to be measured by the vector routine
  std::vector<PairIndex> mParallel;  // for UpdateInPlace()
  std::vector<PairIndex> mSerial;    // for Update()
  std::vector<PairIndex> mCleared;   // near, and without contacts
  std::vector<GapBatch> mGaps;
  ContactGraph::Leftovers mLeftovers;
  Gatherer<std::vector<PairIndex>> mDeferring;
  ContactUpdate mUpdate;
  SoftSolver::ContactRun mSoftRun;  // of the last soft pair
  btManifoldArray mBulletManifolds;
};

}  // namespace DaliDynamics::Internal
