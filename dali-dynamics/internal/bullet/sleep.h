#pragma once

#include <dali-dynamics/internal/bullet/joint-store.h>
#include <dali-dynamics/internal/bullet/pair-store.h>

namespace DaliDynamics::Internal {

/// Wakes bodies and puts them to sleep. Bodies that touch or are jointed wake and sleep together.
class Sleep {
 public:
  Sleep(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, JointStore& joints, PairStore& pairs,
        Islands& islands, EngineListener& listener);

  /// Wakes a dynamic body, with everything that it touches or is jointed to, or alerts a character. The settle time is
  /// not restarted.
  void Rouse(BodyIndex index);

  /// Rouses the bodies in order of id, and empties the list.
  void Rouse(std::vector<BodyIndex>& bodies);

  /// Like Rouse(), for a disturbance from outside the simulation, which also restarts the body's settle time.
  void Wake(BodyIndex index);
  void Wake(std::vector<BodyIndex>& bodies);
  void WakeNeighbours(BodyIndex index);

  /// While sleep is suspended, every dynamic body is awake.
  void SetSuspended(bool suspended);

  /// Wakes the bodies for which gravity has changed by more than the tolerance. Returns false if the change was so
  /// small that no body had to be visited.
  bool FollowGravity();

  /// Tells a character that something near it has changed.
  void Alert(BodyIndex body) const;

  /// Wakes one body, without its neighbours.
  void Activate(Body& body);

  /// Stops one body, without its neighbours.
  void Deactivate(Body& body, Activity activity = Activity::RESTING);

  /// Deactivates a body at the program's request, whatever it touches or overlaps.
  void PutToSleep(Body& body) {
    Deactivate(body);
    body.putToSleep = true;
  }

  /// Puts to sleep the islands whose bodies have all been still for long enough.
  void Update();

  /// If far fewer bodies are awake than at the peak, resets the peak, frees the buffers and returns true.
  bool ReleaseScratchIfCalm();

  void SerializeGravity(Archive& archive) {
    archive.Number("disturbingGravity", mDisturbingGravity, Ranges::Within(Limits::GRAVITY));
  }
  void SerializeSuspension(Archive& archive) { archive.Flag("sleepSuspended", mSuspended); }

  /// Rebuilds the derived state, once the bodies are loaded.
  void FinishLoading();

  IndexSet<BodyIndex> changes;  // bodies that may have fallen asleep or woken

 private:
  bool IsStill(const AwakeBody& body) const {
    const bool slow = body.slowSteps >= mStepsToSleep || body.stayingSteps >= mStepsToStay;
    return (slow && 3 * body.risingSteps < mStepsToSleep + 3) || body.outOfTime;
  }

  /// Whether the body is kinematic and moving. A nearly still character does not count, since it may only be trembling
  /// with its ground.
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
  Vector3 mDisturbingGravity;           // the last gravity that changed by more than the tolerance
  std::optional<Box> mRestGravities;    // bounds the `restGravity` of all sleeping bodies
  std::size_t mMostAwake = 0;
  std::uint32_t mStepsToSleep;
  std::uint32_t mStepsToStay;
  bool mSuspended = false;
};

}  // namespace DaliDynamics::Internal
