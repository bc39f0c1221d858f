#pragma once

#include <dali-dynamics/internal/bullet/pair-store.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/joint-plan.h>

namespace DaliDynamics::Internal {

/// Slows the islands that have been undisturbed for the settle time. All the bodies of an island are slowed alike,
/// which strains no joint or contact. As in kinetic damping (Cundall, 1976), an island is spared while it gains speed,
/// so it reaches a place where it can rest. Plain damping would leave it creeping downhill.
class Settling {
 public:
  Settling(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, const PairStore& pairs,
           const Islands& islands)
      : mSettings(settings), mClock(clock), mBodies(bodies), mPairs(pairs), mIslands(islands) {}

  /// Call after the bodies have moved. Spreads each body's latest disturbance to its whole island, and slows the
  /// islands whose settle time has run out.
  void Run(const JointPlan& joints);
  void ReleaseScratch() { Release(mGroups); }

 private:
  /// An island, or the swarm: all the islands that are pulled only by many-body fields, and so by each other.
  struct Group {
    std::uint32_t disturbedAt = 0;
    float energy = 0;
    float gain = 0;  // change of `energy` in this step
    float work = 0;  // work done by external forces on a lone rolling or sliding body; positive downhill, despite bumps
    float change = 0;  // the energy of the change in its velocities
    float kept = 1;    // the fraction of its speed that the group keeps
    bool swarms = false;
  };

  Group& GetGroup(const AwakeBody& body) {
    Group& own = mGroups[body.island];
    return own.swarms ? mGroups.back() : own;
  }

  /// The seconds since the group's settle time ran out. Negative before that.
  float GetSeconds(const Group& group) const {
    return static_cast<float>(mClock.tick - group.disturbedAt) / mSettings.tickRate - mSettings.settleTime;
  }

  bool IsSwarming(const Group& group) const {
    return &group == &mGroups.back() && GetSeconds(group) <= LONGEST_SWARMING;
  }

  /// Updates the last disturbance of a group that a contact or joint links to a character, a moving kinematic body, a
  /// belt or a motor.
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
