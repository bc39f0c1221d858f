#pragma once

#include <dali-dynamics/internal/bullet/filter-callback.h>
#include <dali-dynamics/internal/bullet/gate.h>
#include <dali-dynamics/internal/bullet/pair.h>
#include <dali-dynamics/internal/common/index-set.h>
#include <dali-dynamics/internal/common/prefetch.h>

namespace DaliDynamics::Internal {

/// Bullet's pair cache, as one dense array of pairs beside Bullet's own. The live ones come first: those with an awake
/// body, and fresh ones. Each body knows its pairs, so removing it costs only those.
///
/// A pair moves when it is removed or leaves the live part, and so does the last one, which takes its place. Adding
/// pairs and making them live moves none that is live.
class PairCache final : public btOverlappingPairCache {
 public:
  PairCache(const WorldSettings& settings, BodyStore& bodies, const JointStore& joints, Gate& gate);

  Pair& operator[](PairIndex pair) { return mPairs[pair]; }
  const Pair& operator[](PairIndex pair) const { return mPairs[pair]; }
  std::uint32_t Count() const { return static_cast<std::uint32_t>(mPairs.size()); }
  std::uint32_t CountLive() const { return mLiveCount; }
  btBroadphasePair& GetBulletPair(PairIndex pair) { return mBulletPairs[static_cast<int>(pair)]; }

  /// For a loop over a list of pairs that has reached that place. It asks for all that a step reads of a later one.
  void PrefetchAhead(std::span<const PairIndex> list, std::size_t place) const {
    if (place + PREFETCH_AHEAD < list.size()) {
      Prefetch<Pair, Pair::HOT_BYTES>(&mPairs[list[place + PREFETCH_AHEAD]]);
    }
  }

  std::optional<PairIndex> Find(BodyIndex a, BodyIndex b) const;

  /// The dispatcher that frees the pairs' algorithms.
  void SetDispatcher(btDispatcher& dispatcher) { mDispatcher = &dispatcher; }
  /// False while the program's own callback is installed, which may allow what ours refuses.
  bool HasOwnFilter() const { return mFilter == &mOwnFilter; }
  /// Asks the filter callback.
  bool Admits(BodyIndex a, BodyIndex b) const;
  /// Runs a search of the broadphase for a body's pairs. The pairs that it adds take their places in an order that
  /// their ids decide, whatever the shape of its trees.
  template <typename Search>
  void Collect(BodyIndex searcher, const Search& search) {
    mSearcher = searcher;
    search();
    mSearcher = BodyIndex::NONE;
    AdoptNewPairs();
  }

  bool IsCollecting() const { return mSearcher != BodyIndex::NONE; }

  void Remove(PairIndex index);
  /// Removes its pairs whose boxes have parted, unless they still owe an event.
  void RemoveDistantPairs(BodyIndex body);
  /// Returns its new place.
  PairIndex MakeLive(PairIndex pair);
  void MakeDormant(PairIndex pair);
  /// Works out from the bodies how they meet, and has the pair tested again. Returns its new place.
  PairIndex Refresh(PairIndex index);
  /// Takes on what the contact modifiers said of a live pair.
  void SetTerms(PairIndex index, const ContactSettings& terms);
  /// Has them asked again about a live pair.
  void ForgetTerms(PairIndex index);
  void FreeAlgorithms(BodyIndex body);
  /// A ghost object keeps algorithms of its own for the shapes that it meets, which a new shape must not be given.
  void RenewGhostPairs(BodyIndex body);

  void SetTouching(PairIndex index, bool touching) {
    Pair& pair = mPairs[index];
    if (pair.IsChangedBy(touching)) {
      pair.state = AfterStep(pair.state, !pair.IsTouching());
      pair.terms = pair.IsAnswered() ? Terms::MET : pair.terms;
      mUnsettled.Add(index);
    }
  }
  /// Ends its touch at once, and tells the listener if its start was told.
  void Interrupt(PairIndex index);
  /// Appends the pairs that started or ended since the last call.
  void TakeTransitions(std::vector<PairReport>& reports);
  /// Appends it, with that touch, unless one of its bodies is a guest.
  void Report(const Pair& pair, const Touch& touch, std::vector<PairReport>& reports) const;
  bool OwesEvents() const { return !mUnsettled.Empty(); }
  std::size_t CountContacts() const { return mContactCount; }
  std::size_t TakeFilterTests() { return std::exchange(mFilterTests, 0); }
  /// Whether another filter callback was installed since the last call.
  bool TakeFilterChange() { return std::exchange(mFilterChanged, false); }
  bool HasFilterChange() const { return mFilterChanged; }
  /// Forgets the program's callbacks, which may be gone already, and empties the lists of its ghost objects.
  void DropCallbacks();

  void ReleaseScratch();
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
  btBroadphasePair* getOverlappingPairArrayPtr() override { return Count() > 0 ? &mBulletPairs[0] : nullptr; }
  const btBroadphasePair* getOverlappingPairArrayPtr() const override {
    return Count() > 0 ? &mBulletPairs[0] : nullptr;
  }
  int getNumOverlappingPairs() const override { return static_cast<int>(Count()); }
  bool hasDeferredRemoval() override { return false; }
  /// They are in an order that replays already.
  void sortOverlappingPairs(btDispatcher* /*dispatcher*/) override {}

 private:
  friend struct Keeper;

  void AdoptNewPairs();
  void Swap(PairIndex one, PairIndex two);
  /// Lets its bodies' edges know where a pair now is.
  void Relink(PairIndex index);
  void Unlink(BodyIndex body, std::uint32_t edge);
  void FreeAlgorithm(btBroadphasePair& pair);
  PairKind ChooseKind(const Body& a, const Body& b) const;

  bool mTuned;
  BodyStore& mBodies;
  Gate& mGate;
  FilterCallback mOwnFilter;
  btOverlapFilterCallback* mFilter = &mOwnFilter;
  btOverlappingPairCallback* mGhostCallback = nullptr;
  btDispatcher* mDispatcher = nullptr;
  std::vector<Pair> mPairs;
  btBroadphasePairArray mBulletPairs;  // in the same order, and then those that are being collected
  IndexSet<PairIndex> mUnsettled;      // those that may owe a start or an end
  std::vector<PairIndex> mSettling;
  std::uint32_t mLiveCount = 0;
  std::size_t mContactCount = 0;
  mutable std::size_t mFilterTests = 0;
  BodyIndex mSearcher = BodyIndex::NONE;
  bool mFilterChanged = false;
};

/// Whether a body's box, or the walls of a boundary, reach a region.
inline bool Reaches(const Body& body, const Box& region) {
  return Intersect(body.box, region) && (!body.geometry->IsEnclosure() || body.geometry->WallsReach(region));
}

}  // namespace DaliDynamics::Internal
