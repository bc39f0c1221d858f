#pragma once

#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <dali-dynamics/internal/bullet/change-lock.h>
#include <dali-dynamics/internal/bullet/filter-callback.h>
#include <dali-dynamics/internal/bullet/pair-store.h>

namespace DaliDynamics::Internal {

/// Bullet's pair cache. The broadphase offers it pairs, and it asks the filter callback about each. For each accepted
/// pair it holds a btBroadphasePair, which matches a Pair in the PairStore.
class PairCache final : public btOverlappingPairCache {
 public:
  PairCache(BodyStore& bodies, const JointStore& joints, PairStore& pairs, ChangeLock& changeLock);

  btBroadphasePair& GetBulletPair(PairIndex pair) { return mBulletPairs[static_cast<int>(mPairs[pair].placeInCache)]; }

  /// All the pairs, in no useful order.
  auto GetPairs() const {
    return std::views::iota(0, mBulletPairs.size()) | std::views::transform([this](int place) {
             return static_cast<PairIndex>(mBulletPairs[place].m_internalTmpValue);
           });
  }

  /// The dispatcher that frees the pairs' algorithms.
  void SetDispatcher(btDispatcher& dispatcher) { mDispatcher = &dispatcher; }

  /// False while the program's own callback is installed, which may allow what ours refuses.
  bool UsesDefaultFilter() const { return mFilter == &mOwnFilter; }

  /// Whether the two bodies may have a pair. Asks the filter callback, unless something else rules the pair out.
  bool Admits(BodyIndex a, BodyIndex b) const;

  /// Runs `search`, a broadphase search for the pairs of `searcher`. addOverlappingPair() may be called only meanwhile.
  template <typename Search>
  void Collect(BodyIndex searcher, const Search& search) {
    BeginSearch(searcher);
    search();
    mSearcher = BodyIndex::NONE;
  }
  bool IsCollecting() const { return mSearcher != BodyIndex::NONE; }

  void Remove(PairIndex index);

  /// Interrupts and removes every pair.
  void RemoveAll();

  /// Removes the body's pairs whose boxes have parted, unless they still touch or have an event to report.
  void RemoveDistantPairs(const Body& body);

  /// Calls PairStore::Refresh(), and frees the pair's Bullet algorithm if it does not suit the pair any more.
  void Refresh(PairIndex index);
  void SetEmbedded(PairIndex index, bool embedded);
  void FreeAlgorithms(const Body& body);

  /// Call when a body's shape changes. A ghost object caches its own algorithm for each shape that it overlaps, and
  /// that algorithm must not be run on the new shape.
  void RenewGhostPairs(const Body& body);

  std::size_t TakeFilterTests() { return std::exchange(mFilterTests, 0); }

  /// Whether another filter callback was installed since the last call.
  bool TakeFilterChange() { return std::exchange(mFilterChanged, false); }
  bool HasFilterChange() const { return mFilterChanged; }

  /// Forgets the program's callbacks, which may already be destroyed, and empties the pair lists of its ghost objects.
  void DropCallbacks();

  /// When loading, there must be no pairs yet. Appends to `outdated` the pairs whose loaded PairKind differs from the
  /// kind that their bodies call for.
  void Serialize(BodyArchive& bodies, std::vector<PairIndex>& outdated);
  void Validate() const;

  btBroadphasePair* addOverlappingPair(btBroadphaseProxy* first, btBroadphaseProxy* second) override;
  void* removeOverlappingPair(btBroadphaseProxy* first, btBroadphaseProxy* second, btDispatcher* dispatcher) override;
  void removeOverlappingPairsContainingProxy(btBroadphaseProxy* proxy, btDispatcher* dispatcher) override;
  btBroadphasePair* findPair(btBroadphaseProxy* first, btBroadphaseProxy* second) override;
  void cleanOverlappingPair(btBroadphasePair& pair, btDispatcher* dispatcher) override;
  void cleanProxyFromPairs(btBroadphaseProxy* proxy, btDispatcher* dispatcher) override;
  void processAllOverlappingPairs(btOverlapCallback* callback, btDispatcher* dispatcher) override;
  using btOverlappingPairCache::processAllOverlappingPairs;
  bool needsBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override;
  void setOverlapFilterCallback(btOverlapFilterCallback* callback) override;
  btOverlapFilterCallback* getOverlapFilterCallback() override { return mFilter; }
  void setInternalGhostPairCallback(btOverlappingPairCallback* callback) override { mGhostCallback = callback; }
  btBroadphasePairArray& getOverlappingPairArray() override { return mBulletPairs; }
  btBroadphasePair* getOverlappingPairArrayPtr() override { return mPairs.Count() > 0 ? &mBulletPairs[0] : nullptr; }
  const btBroadphasePair* getOverlappingPairArrayPtr() const override {
    return mPairs.Count() > 0 ? &mBulletPairs[0] : nullptr;
  }
  int getNumOverlappingPairs() const override { return mBulletPairs.size(); }
  bool hasDeferredRemoval() override { return false; }

  /// Does nothing, since no result depends on the order of the pairs.
  void sortOverlappingPairs(btDispatcher* /*dispatcher*/) override {}

 private:
  void BeginSearch(BodyIndex searcher);
  PairIndex Add(BodyIndex a, BodyIndex b);
  void FreeAlgorithm(btBroadphasePair& pair);

  /// Saves or loads a pair's two bodies. Loading creates the pair if it does not exist.
  void SerializeEnds(BodyArchive& bodies, PairIndex& index);

  BodyStore& mBodies;
  PairStore& mPairs;
  ChangeLock& mChangeLock;
  FilterCallback mOwnFilter;
  btOverlapFilterCallback* mFilter = &mOwnFilter;
  btOverlappingPairCallback* mGhostCallback = nullptr;
  btDispatcher* mDispatcher = nullptr;
  btBroadphasePairArray mBulletPairs;  // each holds the index of its Pair
  std::vector<PairIndex> mParted;
  std::vector<std::uint32_t> mSeenInSearch;  // by body: the last search in which it was paired or offered
  std::uint32_t mSearch = 0;
  mutable std::size_t mFilterTests = 0;
  BodyIndex mSearcher = BodyIndex::NONE;
  BodyIndex mEnclosure = BodyIndex::NONE;  // the last boundary body to get a pair
  bool mFilterChanged = false;
};

/// Whether a body's box, or the walls of a boundary, reach a region.
inline bool Reaches(const Body& body, const Box& region) {
  return body.geometry->IsEnclosure() ? body.geometry->WallsReach(region) : Intersect(body.GetBox(), region);
}

}  // namespace DaliDynamics::Internal
