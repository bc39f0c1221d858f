#pragma once

#include <dali-dynamics/internal/bullet/broadphase.h>
#include <dali-dynamics/internal/bullet/pair-store.h>
#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/joint-plan.h>

namespace DaliDynamics::Internal {

/// Takes bodies out of the overlaps that the solver's soft contacts must not be left with, by moving them without
/// giving them speed.
///
/// An overlap that a body got by growing or by being put somewhere is its contact's slack. The solver leaves that
/// alone, since its push would leak into velocity and shoot the neighbours off. And soft contacts give way under enough
/// force, which a static body must not.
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

  /// What a body now overlaps, it did not move into.
  void NoteDisplaced(Body& body);

  /// Once the bodies have moved: takes up some of the slack of those pairs.
  void TakeUpSlack(std::span<const PairIndex> penetrating, const Islands& islands);

  /// After that. A boundary also takes in what lies beyond it.
  void KeepOutOfStaticBodies(std::span<const PairIndex> squeezed);
  void ReleaseScratch() { Release(mMovers, mRows, mProgress, mReached, mContacts, mSqueezed); }

 private:
  struct Mover {
    Velocity shift;
    float inverseMass = 0;
    btMatrix3x3 inverseInertia{0, 0, 0, 0, 0, 0, 0, 0, 0};  // only a jointed body turns
  };

  /// B is to move along the levers by at least `wanted`, relative to A.
  struct Row {
    Slot a;
    Slot b;
    Joint::Levers levers;
    float wanted;
    float separation;            // of a contact
    float leastPush;             // 0 unless it holds both ways
    const Pair* pair = nullptr;  // if it is a contact's
    float push = 0;
  };

  /// Of an island.
  struct Progress {
    float before = 0;  // the sum of its squared overlaps
    float after = 0;
    std::uint32_t until = 0;  // the latest `recoversUntil` of its bodies that overlap
  };

  Slot MoverOf(BodyIndex body) const;
  Progress& GetProgress(const Row& row) { return mProgress[mBodies.motions[std::max(row.a, row.b)].island]; }
  /// From the pairs that have slack, to all that their shifts may reach.
  void ListContacts();
  void ListRows();
  void AddRows(const Pair& pair);
  void AddRows(const PlannedJoint& planned);
  float GetParting(const Row& row) const;
  void FindShifts();
  std::pair<btVector3, bool> FindSide(const Row& row) const;
  /// Gives whether it added any.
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
