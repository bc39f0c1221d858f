#include <dali-dynamics/internal/bullet/dispatcher.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/touches.h>
#include <dali-dynamics/internal/common/scratch.h>

#include <algorithm>

namespace DaliDynamics::Internal {

void Dispatcher::TestOverlaps(const btDispatcherInfo& info) {
  mNear.clear();
  mBodies.motions.ListNearPairs(mPairs.GetList(Listing::SENSING), mNear);
  for (const WatchedPair& listed : mPairs.GetList(Listing::EVERY_STEP)) {
    if (!mPairs[listed.pair].IsSolid()) {
      mNear.push_back(listed.pair);
    }
  }
  for (const PairIndex index : mNear) {
    Pair& pair = mPairs[index];
    const float before = pair.GetClearance(mClock.step);
    if (const float left = before > 0 ? before - mBodies.motions.GetTravel(pair.a, pair.b) : 0; left > 0) {
      pair.SetClearance(mClock.step + 1, left);
    } else if (!pair.heldByCharacter) {
      TestOverlap(index, info);
    }
    if (std::exchange(pair.fresh, false)) {
      mPairs.Refile(index);
    }
  }
}

void Dispatcher::TestOverlap(PairIndex index, const btDispatcherInfo& info) {
  ++mTests;
  Pair& pair = mPairs[index];
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  const float threshold = pair.IsTouching() ? PARTING_SEPARATION : TOUCH_SEPARATION;
  const float before = pair.separation;
  Manifold manifold;
  if (pair.algorithm == Algorithm::OURS) {
    pair.separation = MeasureSeparation(a, b, threshold, manifold);
  } else if (RunBulletAlgorithm(index, info, mUpdate.found).value_or(UNBOUNDED) <= threshold) {
    manifold = *std::ranges::min_element(mUpdate.found, {}, &Manifold::separation);
    pair.separation = manifold.separation;
  } else {
    // Bullet does not report the distance between bodies that are apart.
    const float measured = pair.IsTouching() ? MeasureSeparation(a, b, threshold, manifold) : UNBOUNDED;
    pair.separation = measured <= threshold ? measured : 2 * threshold;
  }
  const bool touches = pair.separation <= threshold;
  const bool keepShapes = a.FindSoft() == nullptr && b.FindSoft() == nullptr;
  pair.SetClearance(mClock.step + 1, !touches && keepShapes ? pair.separation - TOUCH_SEPARATION : 0);
  if (touches || (!pair.IsTouching() && before > TOUCH_SEPARATION && MetOnTheWay(a, b, manifold))) {
    const btVector3 closing =
        a.motions->GetTakenPath(a).startVelocity.linear - b.motions->GetTakenPath(b).startVelocity.linear;
    mPairs.NoteTouch(pair, DescribeTouch(a, b, {&manifold, 1})).impactSpeed =
        std::max(0.0F, FromBullet(closing).Dot(manifold.normal));
    mPairs.SetTouching(index, true);
  }
  mPairs.SetTouching(index, touches);
}

}  // namespace DaliDynamics::Internal
