#pragma once

#include <dali-dynamics/internal/solver/joint-solver.h>

namespace DaliDynamics::Internal {

/// Gives each bounce its true moment and speed within a sub-step, in the order in which the bodies meet. An impact thus
/// travels down a row of balls, and no energy is gained or lost to the length of the step.
///
/// A kernel marks the lanes that close fast enough. Only those are looked at, and then the contacts of what they
/// strike.
template <typename Space>
class BounceSolver {
 public:
  BounceSolver(SpaceMotions<Space>& motions, const JointSolver<Space>& joints) : mMotions(motions), mJoints(joints) {}

  void Prepare(std::span<const PlannedBatch<Space>> plan, ContactRows<Space>* rows, float subStep);

  /// Changes velocities as of the sub-step's start, and shifts positions so that each path bends at the right moment.
  /// Gives whether anything was hit.
  bool Solve();

 private:
  using Twist = typename Space::Twist;
  using Row = ScalarRow<Space>;

  /// A contact: its batch times the lanes, plus its lane.
  using Number = std::uint32_t;
  static constexpr Number NO_CONTACT = 0xFFFFFFFF;

  /// Nothing in its order depends on which lanes the contacts have.
  struct Hit {
    auto operator<=>(const Hit&) const = default;

    float time;
    std::uint32_t stage;
    std::uint32_t serial;  // of its B
    Number contact;
  };

  struct ContactState {
    float time = UNBOUNDED;                              // of its next hit, if any
    std::array<Number, 2> next{NO_CONTACT, NO_CONTACT};  // of its A's and its B's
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
    float speed;   // before
    float gained;  // by falling, between the sub-step's start and the hit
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

  /// Takes a hit, with those on the same bodies at the same moment.
  void GatherImpacts(Number first);
  void AddImpacts(Number contact);
  void Strike(Slot slot, float time);
  void ResolveImpacts();

  /// Leaves the hits to the contact solver if they have added energy, as joints in a tangle can make them.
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
