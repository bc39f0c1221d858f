#pragma once

#include <dali-dynamics/internal/solver/joint-solver.h>

namespace DaliDynamics::Internal {

/// Resolves each impact at its true time and speed within a sub-step, in the order in which the bodies meet. So an
/// impact travels down a Newton's cradle, and the length of the step neither adds nor removes energy.
///
/// A kernel marks the lanes that approach fast enough to bounce. Only those are examined, and then the other contacts
/// of the bodies that are struck.
template <typename Space>
class BounceSolver {
 public:
  BounceSolver(SpaceMotions<Space>& motions, const JointSolver<Space>& joints) : mMotions(motions), mJoints(joints) {}

  void Prepare(std::span<const PlannedBatch<Space>> plan, ContactRows<Space>* rows, float subStep);

  /// Changes velocities as of the sub-step's start, and shifts positions so that each path bends at the right moment.
  /// Returns whether anything was hit.
  bool Solve();

 private:
  using Twist = typename Space::Twist;
  using Row = ScalarRow<Space>;

  /// Identifies a contact: batch number × LANE_COUNT + lane.
  using Number = std::uint32_t;
  static constexpr Number NO_CONTACT = 0xFFFFFFFF;

  /// A queued impact. The queue's order does not depend on which lanes the contacts have.
  struct Hit {
    auto operator<=>(const Hit&) const = default;

    float time;
    std::uint32_t stage;
    std::uint32_t serial;  // of its B
    Number contact;
  };

  struct ContactState {
    float time = UNBOUNDED;                              // of its next hit, if any
    std::array<Number, 2> next{NO_CONTACT, NO_CONTACT};  // the next contacts in the lists of its A and its B
  };

  struct BodyState {
    Number first = NO_CONTACT;
    std::uint32_t hits = 0;  // in this sub-step
    float lastHit = 0;
    bool struck = false;  // by the impacts that are being resolved
  };

  struct Impact {
    Row row;
    float mass;
    Number contact;  // none for a joint's row
    float target;
    float impulse;
    float speed;   // before the impact
    float gained;  // speed gained by falling, between the sub-step's start and the hit
  };

  struct Struck {
    Slot slot;
    float time;
    Twist velocity;
  };

  ContactRows<Space>& RowsOf(Number contact) const { return mRows[contact / LANE_COUNT]; }
  ContactBatch<Space>& BatchOf(Number contact) const { return *mPlan[contact / LANE_COUNT].batch; }
  std::pair<Twist, Twist> GetJacobian(Number contact, const Vec<float, Space::LINEAR>& direction,
                                      const typename ContactRows<Space>::Row& row) const;

  template <typename Visitor>
  void ForEachContactOf(Slot slot, const Visitor& visit) const;

  void LinkContacts();
  float FindHit(Number contact) const;
  void Schedule(Number contact);

  /// Collects the hit on contact `first`, and the simultaneous hits on the same bodies.
  void GatherImpacts(Number first);
  void AddImpacts(Number contact);
  void Strike(Slot slot, float time);
  void ResolveImpacts();

  /// Undoes the impacts if they have added energy, which tangled joints can cause, and leaves them to the contact
  /// solver. Returns whether it did.
  bool RejectIfGaining();
  void ReportImpacts();
  void ApplyFriction(Number contact, float impulse);
  void BendPaths();

  SpaceMotions<Space>& mMotions;
  const JointSolver<Space>& mJoints;
  std::span<const PlannedBatch<Space>> mPlan;
  ContactRows<Space>* mRows = nullptr;
  float mSubStep = 0;
  std::uint32_t mMostHits = 0;
  bool mLinked = false;

  std::vector<ContactState> mContacts;
  std::vector<BodyState> mBodies;  // by slot
  std::vector<Hit> mQueue;         // a heap
  std::vector<Slot> mHitBodies;    // in this sub-step
  std::vector<Impact> mImpacts;
  std::vector<Struck> mStruck;
  std::vector<Row> mJointRows;
};

}  // namespace DaliDynamics::Internal
