#pragma once

#include <dali-dynamics/internal/bullet/pair-store.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/joint-plan.h>

namespace DaliDynamics::Internal {

/// Slows the islands that have been left alone for the settle time. All of an island is slowed alike, which strains no
/// joint or contact. As in kinetic damping (Cundall, 1976) it is spared while it runs downhill, so it gets to where it
/// can rest, where plain damping would leave it creeping.
class Settling {
 public:
  Settling(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, const PairStore& pairs,
           const Islands& islands)
      : mSettings(settings), mClock(clock), mBodies(bodies), mPairs(pairs), mIslands(islands) {}

  /// After the bodies have moved. It passes each disturbance on to the whole of its island, and slows the others.
  void Run(const JointPlan& joints);
  void ReleaseScratch() { Release(mGroups); }

 private:
  /// An island, or all those that only fields pull, and that pull on each other.
  struct Group {
    std::uint32_t disturbedAt = 0;
    float energy = 0;
    float gain = 0;    // of that, in this step
    float work = 0;    // of its pull, if it is one body that rolls or slides: that goes downhill even where it bumps
    float change = 0;  // the energy of the change in its velocities
    float kept = 1;    // the share of its speed
    bool swarms = false;
  };

  Group& GetGroup(const AwakeBody& body) {
    Group& own = mGroups[body.island];
    return own.swarms ? mGroups.back() : own;
  }

  /// Since its settle time ran out; negative before that.
  float GetSeconds(const Group& group) const {
    return static_cast<float>(mClock.tick - group.disturbedAt) / mSettings.tickRate - mSettings.settleTime;
  }

  bool IsSwarming(const Group& group) const {
    return &group == &mGroups.back() && GetSeconds(group) <= LONGEST_SWARMING;
  }

  /// For a link between two bodies.
  void NoteLink(BodyIndex a, BodyIndex b, bool driven);
  void FindDisturbances(const JointPlan& joints);
  float FindKeptShare(const Group& group) const;
  void SlowInFlight(Slot slot, float seconds);

  const WorldSettings& mSettings;
  const Clock& mClock;
  BodyStore& mBodies;
  const PairStore& mPairs;
  const Islands& mIslands;
  std::vector<Group> mGroups;  // by island, and then the swarm
};

}  // namespace DaliDynamics::Internal
