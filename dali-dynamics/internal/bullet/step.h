#pragma once

#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>
#include <dali-dynamics/internal/bullet/awake-joints.h>
#include <dali-dynamics/internal/bullet/dispatcher.h>
#include <dali-dynamics/internal/bullet/listing-world.h>
#include <dali-dynamics/internal/bullet/overlap-recovery.h>
#include <dali-dynamics/internal/solver/load.h>

namespace DaliDynamics::Internal {

/// The half of a step in which a tuned and a stock world differ. It begins once contacts are found and islands are
/// gathered. It ends when the bodies have moved and each solid pair knows whether it touches.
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

  /// The solver to install in Bullet's world, or null for Bullet's default.
  virtual btConstraintSolver* GetSolver() = 0;

  /// Hands the contacts, joints and loads to the world's solver.
  virtual void Solve(ListingWorld& world, std::span<const PlacedLoad> loads) = 0;

  /// Moves the dynamic bodies, and appends those that would leave all bounds.
  virtual void Move(ListingWorld& world, std::vector<BodyIndex>& failed) = 0;

  /// Call once the kinematic bodies have moved too. Decides which pairs touch and, in a tuned world, runs overlap
  /// recovery and continuous collision.
  virtual void Conclude() = 0;
  virtual void ReleaseScratch() = 0;
};

}  // namespace DaliDynamics::Internal
