#pragma once

#include <dali-dynamics/internal/solver/joint-solver.h>
#include <dali-dynamics/internal/solver/tuning.h>

namespace DaliDynamics::Internal {

/// Gives each bounce its true moment and speed within a sub-step, in the order in which the bodies meet. An impact thus
/// travels down a row of balls, and no energy is gained or lost to the length of the step.
class BounceSolver {
 public:
  BounceSolver(SolverBodies& bodies, const JointSolver& joints) : mBodies(bodies), mJoints(joints) {}

  void Prepare(const SolverGroup& group);
  bool HasCandidates() const { return !mCandidates.empty(); }
  /// Changes velocities as of the sub-step's start, and shifts positions so that each path bends at the right moment.
  void Solve(float subStep);

 private:
  struct Point {
    ScalarRow::Vector jacobian;
    float startSeparation;
  };
  struct Candidate {
    explicit Candidate(const Contact& source) : contact(&source), slotA(source.slotA), slotB(source.slotB) {}

    const Contact* contact;
    std::uint32_t slotA;
    std::uint32_t slotB;
    // Describe() fills these in, once its bodies are fast enough to hit.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    float pull = 0;               // the acceleration apart, of bodies in flight
    float slowest = SLOWEST_HIT;  // that is a hit
    float slowestBounce = 0;      // that would be seen
    float time = UNBOUNDED;       // of its next hit, if any
  };
  struct BodyClock {
    float topSpeed = 0;
    float lastHit = 0;
    float nextHit = UNBOUNDED;
    std::uint32_t changedInRound = 0;
    std::uint32_t struckInRound = 0;
  };
  struct Impact {
    ScalarRow row;
    const Candidate* candidate;  // null for a joint's row
    float target;
    float impulse;
    float speed;  // before
  };
  struct Struck {
    std::uint32_t slot;
    float time;
    Float4 velocity;
    Float4 spin;
  };

  void Describe(Candidate& candidate);
  float FindTopSpeed(std::size_t slot, float subStep) const;
  float FindHit(Candidate& candidate, float subStep);
  void AddImpacts(const Candidate& candidate);
  void Strike(std::uint32_t slot, float time);
  void AddJointImpacts();
  void ResolveImpacts();
  /// Leaves the round's hits to the contact solver if they have added energy, as joints in a tangle can make them.
  bool RejectIfGaining();
  void ReportImpacts();
  void ApplyFriction(const Candidate& candidate, float impulse);
  void BendPaths();

  SolverBodies& mBodies;
  const JointSolver& mJoints;
  std::vector<Point> mPoints;
  std::vector<Candidate> mCandidates;
  std::vector<Candidate*> mDue;
  std::vector<BodyClock> mClocks;
  std::vector<Impact> mImpacts;
  std::vector<Struck> mStruck;
  std::vector<ScalarRow> mJointRows;
  std::vector<float> mArms;  // by slot: the farthest that a contact point may lie from its centre
  std::uint32_t mRound = 0;
  bool mAnyLanding = false;
};

}  // namespace DaliDynamics::Internal
