#pragma once

#include <dali-dynamics/internal/solver/contact-batch.h>
#include <dali-dynamics/internal/solver/solver-bodies.h>
#include <dali-dynamics/internal/solver/sparse-ldl.h>

namespace DaliDynamics::Internal {

/// Solves the locks and limits of a linkage, which is bodies that joints hold together, all at once. Sweeps would carry
/// a load only one link farther each. The joints are eliminated from the leaves inward, so a chain or a tree costs in
/// step with its length (Baraff, Linear-Time Dynamics using Lagrange Multipliers, 1996).
class LinkageSolver {
 public:
  enum class Method : std::uint8_t {
    ALONE,     // its linkage has no other joint, so one sweep is exact
    TOGETHER,  // here
    SWEEPS,    // its linkage is light enough for them, or too tangled to be factored
  };
  /// How one joint is solved in this step.
  struct Plan {
    /// A joint of a heavy linkage is as stiff as if it moved all of it, so a long chain with a heavy end gives no more
    /// at each joint than a pendulum does.
    float GetCompliance(float inverseEffectiveMass, bool angular) const {
      return std::clamp(softShare * (angular ? inverseInertia : inverseMass),
                        LEAST_COMPLIANCE_SHARE * inverseEffectiveMass,
                        std::max(softShare, LEAST_COMPLIANCE_SHARE) * inverseEffectiveMass);
    }

    Method method = Method::ALONE;
    bool keepsEnergy = true;    // its linkage is solved exactly, and is not strained
    bool swingsFreely = false;  // besides, nothing acts on its linkage but steady pulls, locks and limits
    std::uint32_t firstRow = 0;
    float biasRate = 0;
    float softShare = 0;            // of the inverse mass, that is its compliance
    float inverseMass = UNBOUNDED;  // of its linkage, if that is heavy
    float inverseInertia = UNBOUNDED;
  };
  /// The joint's own solver fills it in before a pass, and takes the impulse back after it.
  struct Row {
    ScalarRow row;
    float compliance = 0;  // the speed that a unit of impulse may leave
    float targetSpeed = 0;
    float impulse = 0;
    float relaxation = 0;  // what the last relaxation pass added to the impulse, and the next starts from
    float side = 0;        // the sign of a limit's impulse; 0 for a lock
    bool active = true;
    bool factoredActive = true;
  };

  explicit LinkageSolver(SolverBodies& bodies) : mBodies(bodies) {}

  void Begin(const Softness& softness, const Softness& heavySoftness, float subStep, bool anyJoints);
  /// A joint with that many locks and limits. Gives its number.
  std::uint32_t Add(Joint& joint, std::uint32_t slotA, std::uint32_t slotB, std::uint32_t rows);
  /// Something other than locks and limits acts on that body.
  void NoteDisturbed(std::uint32_t slot) {
    if (mBodies.IsDynamic(slot)) {
      mDisturbed[slot] = true;
    }
  }
  /// A contact does.
  void NoteTouched(std::uint32_t slot) {
    if (mBodies.IsDynamic(slot)) {
      mTouched[slot] = true;
    }
  }
  /// Once all joints are added.
  void MakePlans();

  const Plan& GetPlan(std::uint32_t joint) const { return mJoints[joint].plan; }
  /// The bodies of the linkages that swing freely.
  std::span<const std::uint32_t> GetSwingingSlots() const { return mSwinging; }
  Row& operator[](std::uint32_t row) { return mRows[row]; }

  /// The rows have been built anew.
  void NoteMoved();
  void Solve(bool biased);

 private:
  struct Member {
    Joint* joint;
    std::array<std::uint32_t, 2> slots;
    std::uint32_t rows;

    bool planned = false;
    Plan plan{};
  };
  /// Of the linkage that was just gathered.
  struct Census {
    float mass = 0;
    float inertia = 0;
    float lightest = UNBOUNDED;
    float heaviest = 0;
    float opening = 0;
    float squaredTension = 0;
    std::size_t welds = 0;
    std::size_t touched = 0;
    bool disturbed = false;
    bool wasStiffened = false;
  };
  struct Linkage {
    SparseLdl::Range rows;
    bool hasLimits = false;
    bool factored = false;
  };

  std::span<const std::uint32_t> JointsAt(std::uint32_t slot) const {
    return std::span(mJointsBySlot).subspan(mFirstJoints[slot], mFirstJoints[slot + 1] - mFirstJoints[slot]);
  }
  void ListJointsBySlot();
  /// Lists the joints and bodies of one's linkage, breadth first.
  void Gather(std::uint32_t joint);
  Census TakeCensus() const;
  bool LiesSlack(const Census& census) const;
  Plan ChoosePlan();
  /// False if it would cost too much.
  bool AddColumns();
  void Factor(Linkage& linkage);
  /// Gives whether every limit that took part pushed the way that it can. If not, those that did not are let go, and
  /// nothing else changes.
  bool SolveActiveRows(Linkage& linkage, bool biased);
  void AddImpulse(Row& row, float change) {
    row.impulse += change;
    mBodies.Apply(row.row, change);
  }

  SolverBodies& mBodies;
  Softness mSoftness{};
  Softness mHeavySoftness{};
  float mSubStep = 0;
  std::vector<Member> mJoints;
  std::vector<Linkage> mLinkages;
  std::vector<Row> mRows;
  std::vector<double> mChanges;
  SparseLdl mFactors;
  std::vector<std::uint32_t> mFirstJoints;  // by slot, into the next
  std::vector<std::uint32_t> mJointsBySlot;
  std::vector<bool> mDisturbed;
  std::vector<bool> mTouched;
  std::vector<bool> mGathered;
  std::vector<std::uint32_t> mSwinging;
  std::vector<std::uint32_t> mOrder;  // of the joints of one linkage
  std::vector<std::uint32_t> mSlots;  // its bodies
  std::vector<std::uint32_t> mLaterRows;
};

}  // namespace DaliDynamics::Internal
