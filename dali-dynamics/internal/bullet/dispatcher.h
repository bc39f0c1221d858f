#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <dali-dynamics/internal/bullet/persistent-manifolds.h>
#include <dali-dynamics/internal/soft/soft-solver.h>

namespace DaliDynamics::Internal {

/// What the narrowphase of one step has found. It wakes and alerts nobody itself.
struct Findings {
  struct SoftPair {
    PairIndex pair;
    SoftSolver::ContactRun run;
  };

  void Clear();

  std::vector<PairIndex> solid;      // with manifolds
  std::vector<SoftPair> soft;        // those of them with a soft body
  std::vector<PairIndex> notSolid;   // to be tested once the bodies have moved
  std::vector<PairIndex> deep;       // in an overlap that no motion explains
  std::vector<PairIndex> toAsk;      // about to push, once their contact modifiers have had their say
  std::vector<BodyIndex> toWake;     // sleepers that are reached, and what reaches them
  std::vector<BodyIndex> toAlert;    // characters that stand still beside something that moves
  std::vector<BodyIndex> uncovered;  // too fast for Bullet's algorithms, which do not look ahead
};

/// Bullet's dispatcher, made to visit only the live pairs. In a tuned world it gives a pair of our own shapes to our
/// algorithm. Every other pair goes to its near callback, and so to the algorithm that is registered for its shapes.
class Dispatcher final : public btCollisionDispatcher {
 public:
  Dispatcher(btCollisionConfiguration& configuration, const WorldSettings& settings, const BodyStore& bodies,
             const JointStore& joints, PairCache& pairs, SoftSolver& soft);

  /// Until EndStep(), each dispatchAllCollisionPairs() examines the live pairs that it has not yet seen.
  void BeginStep();
  void EndStep() { mExamined.reset(); }
  /// Examines a pair again, now that its terms are known.
  void ExamineAnswered(PairIndex index, const btDispatcherInfo& info);
  /// Tests the pairs that push nothing, where the step has left their bodies.
  void TestOverlaps(const btDispatcherInfo& info);
  /// Appends the manifolds that Bullet's algorithm keeps for a pair.
  void ListManifolds(PairIndex pair, btManifoldArray& manifolds) const;
  /// Copies them again, with the impulses that Bullet's solver has left in them.
  void ReadImpulses(PairIndex index, float step);
  const Pair& GetPair(PairIndex pair) const { return mPairs[pair]; }
  std::size_t TakeTestCount() { return std::exchange(mTests, 0); }

  void dispatchAllCollisionPairs(btOverlappingPairCache* cache, const btDispatcherInfo& info,
                                 btDispatcher* dispatcher) override;
  bool needsCollision(const btCollisionObject* first, const btCollisionObject* second) override;
  bool needsResponse(const btCollisionObject* first, const btCollisionObject* second) override;
  btPersistentManifold* getNewManifold(const btCollisionObject* first, const btCollisionObject* second) override;

  Findings findings;

 private:
  void Examine(PairIndex index, const Body& a, const Body& b, const btDispatcherInfo& info);
  void FindContacts(PairIndex index, const Body& a, const Body& b, const btDispatcherInfo& info);
  void UpdateManifolds(PairIndex index, const Body& a, const Body& b, const btDispatcherInfo& info);
  void UpdateSoftManifold(PairIndex index, const Body& a, const Body& b);
  /// Lists them in `mBulletManifolds`.
  std::span<btPersistentManifold*> GatherManifolds(PairIndex pair);
  /// Runs Bullet's algorithm, leaves its contacts in `mFound`, and gives their separation.
  std::optional<float> RunBulletAlgorithm(PairIndex index, const Body& a, const Body& b, const btDispatcherInfo& info);
  /// The same with ours.
  float RunOurAlgorithm(const Pair& pair, const Body& a, const Body& b, float step);
  bool NeedsMidwayContacts(const Pair& pair, const Body& a, const Body& b) const;
  void KeepSolidSide(Pair& pair, const Body& a, const Body& b);
  void TestOverlap(PairIndex index, const btDispatcherInfo& info);

  bool mTuned;
  const BodyStore& mBodies;
  const JointStore& mJoints;
  PairCache& mPairs;
  SoftSolver& mSoft;
  std::optional<PairIndex> mExamined;  // how many, while a step lasts
  std::size_t mTests = 0;
  std::vector<Manifold> mFound;
  Manifold mScratch;
  btManifoldArray mBulletManifolds;
};

}  // namespace DaliDynamics::Internal
