#pragma once

#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>
#include <dali-dynamics/internal/bullet/awake-joints.h>
#include <dali-dynamics/internal/bullet/dispatcher.h>
#include <dali-dynamics/internal/bullet/listing-world.h>
#include <dali-dynamics/internal/bullet/overlap-recovery.h>
#include <dali-dynamics/internal/solver/load.h>

namespace DaliDynamics::Internal {

/// The half of a step in which a tuned and a stock world differ: from contacts that have been found and islands that
/// have been gathered, to bodies that have moved and pairs that know whether they touch.
class Step {
 public:
  struct Parts {
    const WorldSettings& settings;
    const Workers& workers;
    const Clock& clock;
    BodyStore& bodies;
    JointStore& joints;
    JointPlan& plan;
    Islands& islands;
    PairStore& pairs;
    const PairCache& cache;
    Broadphase& broadphase;
    Dispatcher& dispatcher;
    SoftSolver& soft;
    OverlapRecovery& recovery;
  };

  Step() = default;
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;
  virtual ~Step() = default;

  /// The one that Bullet's world is to have; null for Bullet's own.
  virtual btConstraintSolver* GetSolver() = 0;

  /// Hands the contacts, joints and loads to the world's solver.
  virtual void Solve(ListingWorld& world, std::span<const PlacedLoad> loads) = 0;

  /// Moves the dynamic bodies, and appends those that would leave all bounds.
  virtual void Move(ListingWorld& world, std::vector<BodyIndex>& failed) = 0;

  /// Once the kinematic ones have moved too: judges the touches, and puts right what the solver has left wrong.
  virtual void Conclude() = 0;
  virtual void ReleaseScratch() = 0;
};

}  // namespace DaliDynamics::Internal
