#pragma once

#include <dali-dynamics/internal/bullet/broadphase.h>
#include <dali-dynamics/internal/bullet/pair-store.h>
#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/joint-plan.h>

namespace DaliDynamics::Internal {

/// Removes the overlaps that the solver's soft contacts must not resolve, by moving bodies without giving them speed.
/// There are two kinds.
///
/// An overlap that comes from growth or a teleport is recorded as its contact's "slack". The solver ignores slack,
/// since pushing it out would add velocity and shoot the neighbours off.
///
/// Soft contacts also yield under enough force, but a body must not be pressed into a static one.
class OverlapRecovery {
 public:
  OverlapRecovery(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, const JointPlan& joints,
                  PairStore& pairs, Broadphase& broadphase)
      : mTickRate(settings.tickRate),
        mClock(clock),
        mBodies(bodies),
        mJoints(joints),
        mPairs(pairs),
        mBroadphase(broadphase) {}

  /// Call when a body has been teleported or resized. Its new overlaps then count as slack.
  void NoteDisplaced(Body& body);

  /// Call once the bodies have moved. Removes some of the slack of those pairs.
  void TakeUpSlack(std::span<const PairIndex> penetrating, const Islands& islands);

  /// Call after TakeUpSlack(). Limits how deep bodies are pressed into static ones, and brings bodies that lie beyond a
  /// boundary back inside.
  void KeepOutOfStaticBodies(std::span<const PairIndex> squeezed);
  void ReleaseScratch() { Release(mMovers, mRows, mProgress, mReached, mContacts, mSqueezed); }

 private:
  struct Mover {
    Velocity shift;
    float inverseMass = 0;
    btMatrix3x3 inverseInertia{0, 0, 0, 0, 0, 0, 0, 0, 0};  // only a jointed body turns
  };

  /// A position constraint: B must move along the levers by at least `wanted`, relative to A.
  struct Row {
    Slot a;
    Slot b;
    Joint::Levers levers;
    float wanted;
    float separation;            // only for a contact
    float leastPush;             // 0, or -UNBOUNDED for a row that acts in both directions
    const Pair* pair = nullptr;  // set only for a contact
    float push = 0;
  };

  /// How much the shifts reduce the overlaps of one island.
  struct Progress {
    float before = 0;  // the sum of its squared overlaps
    float after = 0;
    std::uint32_t until = 0;  // the latest `recoversUntil` of its bodies that overlap
  };

  Slot MoverOf(BodyIndex body) const;
  Progress& GetProgress(const Row& row) { return mProgress[mBodies.motions[std::max(row.a, row.b)].island]; }
  /// Extends `mContacts` from the pairs that have slack to all the pairs that their shifts may reach.
  void ListContacts();
  void ListRows();
  void AddRows(const Pair& pair);
  void AddRows(const PlannedJoint& planned);
  float GetParting(const Row& row) const;
  void FindShifts();
  std::pair<btVector3, bool> FindSide(const Row& row) const;
  /// Returns whether it added any rows.
  bool AddSidewaysRows();
  void JudgeProgress();
  void ApplyShifts();
  void KeepOut(Body& body);
  void MeasureAgain(const Body& body);

  float mTickRate;
  const Clock& mClock;
  BodyStore& mBodies;
  const JointPlan& mJoints;
  PairStore& mPairs;
  Broadphase& mBroadphase;
  std::vector<Mover> mMovers;  // by slot; empty if there was no slack in this step
  std::vector<Row> mRows;
  std::vector<Progress> mProgress;
  std::vector<std::pair<Slot, int>> mReached;  // with the number of links to the nearest overlap
  std::vector<PairIndex> mContacts;
  std::vector<BodyIndex> mSqueezed;
};

/// Moves an awake body outside the solver.
void Shift(const Body& body, const Velocity& shift, PairStore& pairs);

}  // namespace DaliDynamics::Internal
