#pragma once

#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <dali-dynamics/internal/bullet/pair.h>
#include <dali-dynamics/internal/common/pool.h>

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
  int getNumOverlappingPairs() const override { return static_cast<int>(mPool.CountInUse()); }

  /// Asks the filter callback.
  bool Admits(Body& a, Body& b) const;
  /// Makes their pair, unless they have one or the filter callback refuses.
  void Offer(Body& first, Body& second);

  /// The last of each body's links takes the place of the one that goes.
  void Remove(Pair& pair);
  /// Works out from the bodies' settings how they meet, and has the pair tested again.
  void Refresh(Pair& pair);
  void SetTouching(Pair& pair, bool touching) {
    touching = touching || pair.affirmed;
    if (pair.touching != touching) {
      pair.touching = touching;
      pair.touched = pair.touched || touching;
      changed.Add(pair);
    }
  }

  void ReleaseScratch();

  SlotList<Pair, &Pair::liveSlot> live;       // those with an awake body, and fresh ones
  SlotList<Pair, &Pair::changeSlot> changed;  // those that may owe a start or an end

 private:
  btOverlapFilterCallback* mFilter = nullptr;
  Pool<Pair> mPool;
};

}  // namespace DaliDynamics::Internal
