#pragma once

#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <dali-dynamics/internal/bullet/pair.h>

#include <deque>

namespace DaliDynamics::Internal {

/// Bullet's broadphase filter callback. A pair that it refuses is never made, so it never reaches the narrowphase.
class FilterCallback : public btOverlapFilterCallback {
 public:
  bool needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override;

  mutable std::size_t calls = 0;
};

/// Keeps each body's pairs, so that removing a body costs only its own, and a list of the pairs that need work.
class PairCache : public btNullPairCache {
 public:
  void setOverlapFilterCallback(btOverlapFilterCallback* callback) override { mFilter = callback; }
  btOverlapFilterCallback* getOverlapFilterCallback() override { return mFilter; }
  bool needsBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override {
    return mFilter->needBroadphaseCollision(first, second);
  }
  /// Returns null, since a Pair is no btBroadphasePair.
  btBroadphasePair* addOverlappingPair(btBroadphaseProxy* first, btBroadphaseProxy* second) override;
  int getNumOverlappingPairs() const override { return static_cast<int>(mPool.size() - mFree.size()); }

  /// The last of each body's links takes the place of the one that goes.
  void Remove(Pair& pair);
  /// Works out from the bodies' settings how they meet, and has the pair tested again.
  void Refresh(Pair& pair);
  void SetTouching(Pair& pair, bool touching) {
    if (pair.touching != touching) {
      pair.touching = touching;
      pair.touched = pair.touched || touching;
      changed.Add(pair);
    }
  }

  SlotList<Pair, &Pair::liveSlot> live;       // those with an awake body, and fresh ones
  SlotList<Pair, &Pair::changeSlot> changed;  // those that may owe a start or an end

 private:
  btOverlapFilterCallback* mFilter = nullptr;
  std::deque<Pair> mPool;
  std::vector<Pair*> mFree;
};

}  // namespace DaliDynamics::Internal
