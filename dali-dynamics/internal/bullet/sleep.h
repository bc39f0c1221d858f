#pragma once

#include <dali-dynamics/internal/bullet/joint-store.h>
#include <dali-dynamics/internal/bullet/pair-store.h>

namespace DaliDynamics::Internal {

/// Every change of a body's Activity. Bodies that touch or are jointed wake and sleep together.
class Sleep {
 public:
  Sleep(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, JointStore& joints, PairStore& pairs,
        Islands& islands, EngineListener& listener);

  /// A dynamic body wakes with all that it touches or is jointed to, and a character is alerted. Its settle time goes
  /// on.
  void Rouse(BodyIndex index);

  /// In the order of their ids. It empties the list.
  void Rouse(std::vector<BodyIndex>& bodies);

  /// The same for a disturbance from outside the simulation, which starts its settle time afresh.
  void Wake(BodyIndex index);
  void Wake(std::vector<BodyIndex>& bodies);
  void WakeNeighbours(BodyIndex index);

  /// While it is suspended, every body is awake.
  void SetSuspended(bool suspended);

  /// Wakes what the world's new gravity concerns. Gives false if that took no look at the sleepers.
  bool FollowGravity();

  /// Tells a character that something near it has changed.
  void Alert(BodyIndex body) const;

  /// That body alone.
  void Activate(Body& body);

  /// Stops it, alone.
  void Deactivate(Body& body, Activity activity = Activity::RESTING);

  /// The same at the program's wish, whatever it lies on or in.
  void PutToSleep(Body& body) {
    Deactivate(body);
    body.putToSleep = true;
  }

  /// Puts to sleep the islands whose bodies have all been still for long enough.
  void Update();

  /// Whether far fewer are awake than have been. It then counts afresh, and frees its buffers.
  bool ReleaseScratchIfCalm();

  void SerializeGravity(Archive& archive) {
    archive.Number("disturbingGravity", mDisturbingGravity, Ranges::Within(Limits::GRAVITY));
  }
  void SerializeSuspension(Archive& archive) { archive.Flag("sleepSuspended", mSuspended); }

  /// Works out what follows from the bodies, once they are loaded.
  void FinishLoading();

  IndexSet<BodyIndex> changes;  // may have fallen asleep or woken

 private:
  bool IsStill(const AwakeBody& body) const {
    const bool slow = body.slowSteps >= mStepsToSleep || body.stayingSteps >= mStepsToStay;
    return (slow && 3 * body.risingSteps < mStepsToSleep + 3) || body.outOfTime;
  }

  /// Whether it is kinematic and moves. A character may only be trembling with its ground.
  bool KeepsOthersAwake(const AwakeBody& body) const;
  bool IsDriven(const Body& body) const;
  void NoteRestGravity(const Vector3& gravity);

  const WorldSettings& mSettings;
  const Clock& mClock;
  BodyStore& mBodies;
  JointStore& mJoints;
  PairStore& mPairs;
  Islands& mIslands;
  EngineListener& mListener;
  std::vector<BodyIndex> mWaking;
  std::vector<BodyIndex> mSleepers;
  std::vector<std::uint8_t> mRestless;  // by island
  Vector3 mDisturbingGravity;           // the last that was beyond the tolerance
  std::optional<Box> mRestGravities;    // holds those of all sleepers
  std::size_t mMostAwake = 0;
  std::uint32_t mStepsToSleep;
  std::uint32_t mStepsToStay;
  bool mSuspended = false;
};

}  // namespace DaliDynamics::Internal
