#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/common/scratch.h>

namespace DaliDynamics::Internal {

bool World::ReleaseScratchIfCalm() {
  if (!IsWorthReleasing(mMostAwake, awake.Count())) {
    return false;
  }
  mMostAwake = awake.Count();
  Release(mWaking, mMovers, mRefitted, mStrays, mSqueezed, mNearPairs, mOverlapPairs, mEasedPairs, mContacts,
          mFixedContacts, mFixedSeparations, mJoints, mCounts, mShifts, mEasings);
  mIslands = {};
  solver.reset();
  awake.ReleaseScratch();
  sleepChanges.ReleaseScratch();
  mDisturbed.ReleaseScratch();
  pairs.ReleaseScratch();
  broadphase.ReleaseScratch();
  return true;
}

}  // namespace DaliDynamics::Internal
