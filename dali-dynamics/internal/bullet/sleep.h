#pragma once

#include <dali-dynamics/internal/bullet/pair-cache.h>

namespace DaliDynamics::Internal {

/// Every change of a body's Activity. Bodies that touch or are jointed wake and sleep together.
class Sleep {
 public:
  Sleep(BodyStore& bodies, const JointStore& joints, PairCache& pairs, EngineListener& listener)
      : mBodies(bodies), mJoints(joints), mPairs(pairs), mListener(listener) {}

  /// A dynamic body wakes with all that it touches or is jointed to, and a character is alerted.
  void Wake(BodyIndex index);
  /// In the order of their ids. It empties the list.
  void Wake(std::vector<BodyIndex>& bodies);
  void WakeNeighbours(BodyIndex body);
  void WakeAll();
  /// Tells a character that something near it has changed.
  void Alert(BodyIndex body) const;
  /// That body alone.
  void Activate(BodyIndex index);
  /// Stops it, alone.
  void Deactivate(BodyIndex index, Activity activity = Activity::RESTING);
  /// Puts to sleep the islands whose bodies have all been still for long enough.
  void Update(float step);

  /// Whether far fewer are awake than have been. It then counts afresh, and frees its buffers.
  bool ReleaseScratchIfCalm();

  IndexSet<BodyIndex> changes;  // may have fallen asleep or woken

 private:
  enum class Visit : std::uint8_t { UNSEEN, SEEN, RESTLESS };

  /// Gathers the island of the body at that place into `mIsland`, and stops at the first sign that it must stay awake.
  bool GatherStillIsland(std::uint32_t first, std::uint32_t enoughSteps);

  BodyStore& mBodies;
  const JointStore& mJoints;
  PairCache& mPairs;
  EngineListener& mListener;
  std::vector<BodyIndex> mWaking;
  std::vector<BodyIndex> mSleepers;
  std::vector<std::uint32_t> mIsland;  // places
  std::vector<Visit> mVisits;          // by place
  std::size_t mMostAwake = 0;
};

}  // namespace DaliDynamics::Internal
