#pragma once

#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <dali-dynamics/internal/bullet/change-lock.h>
#include <dali-dynamics/internal/bullet/filter-callback.h>
#include <dali-dynamics/internal/bullet/pair-store.h>

namespace DaliDynamics::Internal {

/// Bullet's pair cache. The broadphase offers it pairs, and it asks the filter callback about each. For every one that
/// is admitted it holds a btBroadphasePair, beside the Pair in the store.
class PairCache final : public btOverlappingPairCache {
 public:
  PairCache(BodyStore& bodies, const JointStore& joints, PairStore& pairs, ChangeLock& changeLock);

  btBroadphasePair& GetBulletPair(PairIndex pair) { return mBulletPairs[static_cast<int>(mPairs[pair].placeInCache)]; }

  /// In no useful order.
  auto GetPairs() const {
    return std::views::iota(0, mBulletPairs.size()) | std::views::transform([this](int place) {
             return static_cast<PairIndex>(mBulletPairs[place].m_internalTmpValue);
           });
  }

  /// The dispatcher that frees the pairs' algorithms.
  void SetDispatcher(btDispatcher& dispatcher) { mDispatcher = &dispatcher; }

  /// False while the program's own callback is installed, which may allow what ours refuses.
  bool HasOwnFilter() const { return mFilter == &mOwnFilter; }

  /// Asks the filter callback.
  bool Admits(BodyIndex a, BodyIndex b) const;

  /// Runs a search of the broadphase for a body's pairs.
  template <typename Search>
  void Collect(BodyIndex searcher, const Search& search) {
    BeginSearch(searcher);
    search();
    mSearcher = BodyIndex::NONE;
  }
  bool IsCollecting() const { return mSearcher != BodyIndex::NONE; }

  void Remove(PairIndex index);

  /// Interrupts and removes them all.
  void RemoveAll();

  /// Removes its pairs whose boxes have parted, unless they still owe an event.
  void RemoveDistantPairs(const Body& body);

  /// As the store does, and it frees an algorithm that no longer serves.
  void Refresh(PairIndex index);
  void SetEmbedded(PairIndex index, bool embedded);
  void FreeAlgorithms(const Body& body);

  /// A ghost object keeps algorithms of its own for the shapes that it meets, which a new shape must not be given.
  void RenewGhostPairs(const Body& body);

  std::size_t TakeFilterTests() { return std::exchange(mFilterTests, 0); }

  /// Whether another filter callback was installed since the last call.
  bool TakeFilterChange() { return std::exchange(mFilterChanged, false); }
  bool HasFilterChange() const { return mFilterChanged; }

  /// Forgets the program's callbacks, which may be gone already, and empties the lists of its ghost objects.
  void DropCallbacks();

  /// For loading, there are none yet. Appends the pairs that were loaded as another kind than their bodies call for.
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

  /// No result depends on their order.
  void sortOverlappingPairs(btDispatcher* /*dispatcher*/) override {}

 private:
  void BeginSearch(BodyIndex searcher);
  PairIndex Add(BodyIndex a, BodyIndex b);
  void FreeAlgorithm(btBroadphasePair& pair);

  /// Loading makes the pair if there is none.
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
  std::vector<std::uint32_t> mSeenInSearch;  // by body: the last search whose body had a pair with it
  std::uint32_t mSearch = 0;
  mutable std::size_t mFilterTests = 0;
  BodyIndex mSearcher = BodyIndex::NONE;
  BodyIndex mEnclosure = BodyIndex::NONE;  // the last to get a pair
  bool mFilterChanged = false;
};

/// Whether a body's box, or the walls of a boundary, reach a region.
inline bool Reaches(const Body& body, const Box& region) {
  return body.geometry->IsEnclosure() ? body.geometry->WallsReach(region) : Intersect(body.GetBox(), region);
}

}  // namespace DaliDynamics::Internal
