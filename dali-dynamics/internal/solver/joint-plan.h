#pragma once

#include <dali-dynamics/internal/solver/joint-batch.h>
#include <dali-dynamics/internal/solver/joint.h>
#include <dali-dynamics/internal/solver/sparse-ldl.h>

namespace DaliDynamics::Internal {

/// One row of any btTypedConstraint, as its getInfo2() gives it.
struct ConstraintRow {
  btVector3 linearA;
  btVector3 angularA;
  btVector3 linearB;
  btVector3 angularB;
  float targetSpeed;
  float forceMixing;
  float damping;
  float lowestImpulse;  // over the step
  float highestImpulse;
  float impulse;  // the result
};

/// A joint that acts on an awake dynamic body.
struct PlannedJoint {
  static constexpr std::uint32_t NO_LINKAGE = 0xFFFFFFFF;

  Joint* joint = nullptr;  // null for a constraint that user code added
  JointIndex index = JointIndex::NONE;
  BodyIndex a = BodyIndex::NONE;
  BodyIndex b = BodyIndex::NONE;

  // The plan fills these in.
  JointKind kind = JointKind::PROGRAM;
  bool holdsPivots = false;
  bool actuated = false;  // by a spring or a motor
  bool stiff = false;
  std::uint32_t colour = 0;
  std::uint32_t linkage = NO_LINKAGE;  // set if the joint has locks or limits
  std::uint32_t boundedAxes = 0;       // how many axes have a lock or limits
  std::uint32_t firstColumn = 0;       // of those axes, once its linkage has columns
  float breakingForce = 0;
  Vector3 armA{};  // to its pivot, in the body's frame
  Vector3 armB{};
  float armLengthA = 0;
  float armLengthB = 0;

  // Each step fills these in.
  RowPlace place{};           // of its first row
  std::uint32_t builder = 0;  // its number among the batches of pins, or among the AxisJoints
  std::span<ConstraintRow> programRows{};
};

/// Dynamic bodies that locks and limits hold together.
struct Linkage {
  enum class Method : std::uint8_t {
    ALONE,     // it has one joint, so one sweep is exact
    TOGETHER,  // by the LinkageSolver
    SWEEPS,    // by Gauss-Seidel sweeps: it is light enough, or too tangled to be factored
  };

  /// How it is solved in one step.
  struct Approach {
    /// A joint of a heavy linkage is made as stiff as if it moved the whole linkage's mass, so a long chain with a
    /// heavy end stretches no more at each joint than a pendulum does.
    float GetCompliance(float inverseEffectiveMass, float inverseOfWhole) const {
      return std::clamp(softShare * inverseOfWhole, LEAST_COMPLIANCE_SHARE * inverseEffectiveMass,
                        std::max(softShare, LEAST_COMPLIANCE_SHARE) * inverseEffectiveMass);
    }

    bool IsExact() const { return method == Method::TOGETHER; }

    Method method = Method::ALONE;
    bool keepsEnergy = true;    // it is solved exactly, and is not strained
    bool swingsFreely = false;  // it keeps its energy, and only steady forces, locks and limits act on it
    float biasRate = 0;
    float softShare = 0;            // a row's compliance, as a share of the inverse mass
    float inverseMass = UNBOUNDED;  // of the whole, if it is heavy
    float inverseInertia = UNBOUNDED;
  };

  std::uint32_t firstJoint = 0;
  std::uint32_t endJoint = 0;
  std::uint32_t firstBody = 0;
  std::uint32_t endBody = 0;
  std::uint32_t welds = 0;
  float mass = 0;
  float lightest = UNBOUNDED;
  float heaviest = 0;
  bool tangled = false;  // factoring it would cost too much
  std::optional<SparseLdl::Range> columns;
  Approach approach;
};

/// Everything about the awake joints that depends only on how they are connected: their colours, their linkages, and
/// the order in which each linkage is eliminated. It lasts until a joint, or a jointed body, changes, wakes or sleeps.
class JointPlan {
 public:
  explicit JointPlan(Motions& motions) : mMotions(motions) {}

  /// `awake` lists the joints in the order in which they were created.
  void Make(std::span<const PlannedJoint> awake);

  /// Null if the joint is not in the plan.
  const PlannedJoint* Find(JointIndex joint) const;

  /// The indices in `joints` of a linkage's joints, breadth first.
  std::span<const std::uint32_t> GetJoints(const Linkage& linkage) const {
    return std::span(mOrder).subspan(linkage.firstJoint, linkage.endJoint - linkage.firstJoint);
  }
  std::span<const BodyIndex> GetBodies(const Linkage& linkage) const {
    return std::span(mBodies).subspan(linkage.firstBody, linkage.endBody - linkage.firstBody);
  }

  /// Works out the sparsity pattern of a linkage's factors, on the first call. Returns false if factoring would cost
  /// too much.
  bool GiveColumns(Linkage& linkage);

  std::vector<PlannedJoint> joints;  // by colour, and then by kind
  std::vector<Linkage> linkages;
  SparseLdl factors;

 private:
  static constexpr std::uint32_t NO_PLACE = 0xFFFFFFFF;

  void ChooseColours();
  void GatherLinkage(std::uint32_t first);

  /// Visits the places of a dynamic body's joints that have locks or limits.
  template <typename Visitor>
  void ForEachBoundedJoint(BodyIndex body, const Visitor& visit) const;

  Motions& mMotions;
  std::vector<std::uint32_t> mPlaces;  // by index
  std::vector<std::uint32_t> mOrder;
  std::vector<BodyIndex> mBodies;
  std::vector<std::uint64_t> mMarks;  // by slot
  std::vector<std::uint32_t> mLaterColumns;
};

}  // namespace DaliDynamics::Internal
