#pragma once

#include <dali-dynamics/internal/solver/joint-plan.h>

namespace DaliDynamics::Internal {

/// Solves the locks and loaded limits of a linkage exactly, by a sparse LDLᵀ factorisation. A sweep would carry a load
/// only one link farther. The joints are eliminated from the leaves inward, so the cost of a chain or a tree is linear
/// in its size (Baraff, Linear-Time Dynamics using Lagrange Multipliers, 1996).
template <typename Space>
class LinkageSolver {
 public:
  /// A row of the JointLanes, as a column of its linkage's matrix. Whoever makes the row fills this in.
  struct Column {
    RowPlace place;
    float compliance = 0;  // the speed error that is allowed for each unit of impulse
    float relaxation = 0;  // what the last relaxation pass added to the impulse, and the next starts from
    float side = 0;        // the sign of a limit's impulse; 0 for a lock
    bool active = true;
    bool factoredActive = true;
  };

  LinkageSolver(SpaceMotions<Space>& motions, JointPlan& plan, JointLanes<Space>& lanes)
      : mMotions(motions), mPlan(plan), mLanes(lanes) {}

  /// Chooses the approach of each linkage in that tier, by its load and by what touches it.
  void Prepare(std::size_t tier, const Softness& softness, const Softness& heavySoftness, float subStep);

  /// The bodies of the linkages that swing freely.
  std::span<const Slot> GetSwingingSlots() const { return mSwinging; }

  bool HasWork() const { return !mExact.empty(); }
  Column& operator[](std::uint32_t column) { return mColumns[column]; }

  /// Call when the rows have been rebuilt, so that they are read and factored again.
  void NoteMoved();

  void Solve(bool biased);

 private:
  /// A summary of the strain on a linkage, and of what acts on it.
  struct Census {
    float opening = 0;
    float squaredTension = 0;
    std::size_t touched = 0;
    bool disturbed = false;
    bool wasStiffened = false;
  };

  struct Exact {
    SparseLdl::Range columns;
    bool hasLimits = false;
    bool read = false;  // its rows have been copied from their lanes
    bool factored = false;
  };

  Census TakeCensus(const Linkage& linkage) const;
  bool LiesSlack(const Linkage& linkage, const Census& census) const;
  float MeasureInertia(const Linkage& linkage) const;
  Linkage::Approach ChooseApproach(Linkage& linkage);

  void Factor(Exact& linkage);

  /// Returns whether every active limit pushed rather than pulled. If not, the limits that would pull are released, and
  /// nothing else changes.
  bool SolveActiveRows(Exact& linkage, bool biased);

  void AddImpulse(std::uint32_t column, float change) {
    mLanes.Impulse(mColumns[column].place) += change;
    mMotions.Apply(mRows[column], change);
  }

  SpaceMotions<Space>& mMotions;
  JointPlan& mPlan;
  JointLanes<Space>& mLanes;
  Softness mSoftness{};
  Softness mHeavySoftness{};
  float mSubStep = 0;

  std::vector<Exact> mExact;
  std::vector<Slot> mSwinging;
  std::vector<Column> mColumns;
  std::vector<ScalarRow<Space>> mRows;  // by column
  std::vector<double> mChanges;
};

}  // namespace DaliDynamics::Internal
