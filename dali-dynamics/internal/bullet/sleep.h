#pragma once

#include <dali-dynamics/internal/bullet/pair-cache.h>

namespace DaliDynamics::Internal {

/// Every change of a body's Activity. Bodies that touch or are jointed wake and sleep together.
class Sleep {
 public:
  Sleep(const WorldSettings& settings, BodyStore& bodies, const JointStore& joints, PairCache& pairs,
        EngineListener& listener)
      : mSettings(settings),
        mBodies(bodies),
        mJoints(joints),
        mPairs(pairs),
        mListener(listener),
        mDisturbingGravity(settings.gravity) {}

  void BeginTick(std::uint32_t tick) { mTick = tick; }
  std::uint32_t GetTick() const { return mTick; }

  /// A dynamic body wakes with all that it touches or is jointed to, and a character is alerted. Its settle time goes
  /// on.
  void Rouse(BodyIndex index);
  /// In the order of their ids. It empties the list.
  void Rouse(std::vector<BodyIndex>& bodies);
  /// The same for a disturbance from outside the simulation, which starts its settle time afresh.
  void Wake(BodyIndex index);
  void WakeNeighbours(BodyIndex body);
  void WakeAll();
  /// Wakes what the world's new gravity concerns. Gives false if that took no look at the sleepers.
  bool FollowGravity();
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
  friend struct Keeper;

  enum class Visit : std::uint8_t { UNSEEN, SEEN, RESTLESS };

  /// Gathers the island of the body at that place into `mIsland`, and stops at the first sign that it must stay awake.
  bool GatherStillIsland(std::uint32_t first);
  bool IsStill(const Body& body) const {
    return std::max(body.stillness.slowSteps, body.stillness.heldSteps) >= mStepsToSleep ||
           body.stillness.stayingSteps >= mStepsToStay;
  }
  void NoteRestGravity(const Vector3& gravity);

  const WorldSettings& mSettings;
  BodyStore& mBodies;
  const JointStore& mJoints;
  PairCache& mPairs;
  EngineListener& mListener;
  std::vector<BodyIndex> mWaking;
  std::vector<BodyIndex> mSleepers;
  std::vector<std::uint32_t> mIsland;  // places
  std::vector<Visit> mVisits;          // by place
  Vector3 mDisturbingGravity;          // the last that was beyond the tolerance
  std::optional<Box> mRestGravities;   // holds those of all sleepers
  std::size_t mMostAwake = 0;
  std::uint32_t mTick = 0;
  std::uint32_t mStepsToSleep = 0;
  std::uint32_t mStepsToStay = 0;
};

}  // namespace DaliDynamics::Internal
