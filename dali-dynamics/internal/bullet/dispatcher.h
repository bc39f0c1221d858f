#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <dali-dynamics/internal/bullet/persistent-manifolds.h>
#include <dali-dynamics/internal/common/workers.h>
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
  bool selfContained = true;         // all the solid pairs are
};

/// Bullet's dispatcher, made to visit only the live pairs. In a tuned world it gives a pair of our own shapes to our
/// algorithm. Every other pair goes to its near callback, and so to the algorithm that is registered for its shapes.
class Dispatcher final : public btCollisionDispatcher {
 public:
  Dispatcher(btCollisionConfiguration& configuration, const WorldSettings& settings, const BodyStore& bodies,
             const JointStore& joints, PairCache& pairs, SoftSolver& soft, const Workers& workers);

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
  std::size_t TakeTestCount();
  void ReleaseScratch();

  void dispatchAllCollisionPairs(btOverlappingPairCache* cache, const btDispatcherInfo& info,
                                 btDispatcher* dispatcher) override;
  bool needsCollision(const btCollisionObject* first, const btCollisionObject* second) override;
  bool needsResponse(const btCollisionObject* first, const btCollisionObject* second) override;
  btPersistentManifold* getNewManifold(const btCollisionObject* first, const btCollisionObject* second) override;

  Findings findings;

 private:
  /// What one thread finds contacts with.
  struct alignas(SHARING_DISTANCE) Scratch {
    std::vector<Manifold> found;
    Manifold manifold;
    std::size_t tests = 0;
  };
  /// What is left to do for a pair, once the plain ones have had their contacts found.
  enum class Verdict : std::uint8_t {
    APART,  // nothing
    SOLID,  // it is to be listed as such
    PARTED,
    DEEP,
    UNEXAMINED,
  };

  /// Leaves a verdict for each live pair from that one on.
  void ExaminePlainPairs(PairIndex first, const btDispatcherInfo& info);
  /// Lists those whose verdicts call for no more, from that one up to the first that does, which it returns.
  PairIndex ListSolidPairs(PairIndex first);
  Verdict ExaminePlain(PairIndex index, Scratch& scratch, const btDispatcherInfo& info);
  void Examine(PairIndex index, const Body& a, const Body& b, const btDispatcherInfo& info);
  void FindContacts(PairIndex index, const Body& a, const Body& b, const btDispatcherInfo& info);
  /// Adds it to the findings, as its manifolds call for.
  void List(PairIndex index, const Body& a, const Body& b);
  /// Returns whether it lies deep, and needs a way out.
  bool UpdateManifolds(PairIndex index, const Body& a, const Body& b, Scratch& scratch, const btDispatcherInfo& info);
  void UpdateSoftManifold(PairIndex index, const Body& a, const Body& b);
  /// Lists them in `mBulletManifolds`.
  std::span<btPersistentManifold*> GatherManifolds(PairIndex pair);
  /// Runs Bullet's algorithm, leaves its contacts in the first scratch, and gives their separation.
  std::optional<float> RunBulletAlgorithm(PairIndex index, const Body& a, const Body& b, const btDispatcherInfo& info);
  /// The same with ours.
  float RunOurAlgorithm(const Pair& pair, const Body& a, const Body& b, float step, Scratch& scratch) const;
  bool NeedsMidwayContacts(const Pair& pair, const Body& a, const Body& b) const;

  void TestOverlap(PairIndex index, const btDispatcherInfo& info);

  bool mTuned;
  const BodyStore& mBodies;
  const JointStore& mJoints;
  PairCache& mPairs;
  SoftSolver& mSoft;
  const Workers& mWorkers;
  std::optional<PairIndex> mExamined;  // how many, while a step lasts
  std::vector<Scratch> mScratch{1};    // by chunk
  std::vector<Verdict> mVerdicts;      // by pair

  btManifoldArray mBulletManifolds;
};

}  // namespace DaliDynamics::Internal
