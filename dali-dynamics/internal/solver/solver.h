#pragma once

#include <dali-dynamics/internal/solver/contact-graph.h>
#include <dali-dynamics/internal/solver/islands.h>
#include <dali-dynamics/internal/solver/joint-plan.h>
#include <dali-dynamics/internal/solver/load.h>

namespace DaliDynamics::Internal {

/// Another solver, such as that of the soft bodies, which acts on the bodies of one tier within its sub-steps.
class SubStepper {
 public:
  virtual ~SubStepper() = default;
  virtual void Prepare(float subStep) = 0;
  virtual void Solve() = 0;
  virtual void Finish() = 0;
};

/// Supplies friction's target velocity for the few pairs that have one: see the flags CONVEYS and GRIPS.
class Surfaces {
 public:
  struct Slide {
    Vector3 velocity;  // of the pair's B relative to its A
    float twist = 0;
  };

  virtual ~Surfaces() = default;
  virtual Slide GetSlide(PairIndex pair, bool grips) const = 0;
};

/// Erin Catto's soft step (Solver2D, 2024), with impacts resolved at their true times. A step is cut into sub-steps,
/// which all reuse the step's contacts. In each sub-step:
/// 1. Impacts are resolved in order of time, by the BounceSolver.
/// 2. A biased pass solves joints and contacts as stiff, damped springs, warm started from their last forces.
/// 3. The bodies move.
/// 4. A relaxation pass removes the speed that the bias added.
///
/// The solver leaves each body's velocity and displacement in the Motions, and the forces in the contacts and joints.
class Solver {
 public:
  struct Parts {
    const WorldSettings& settings;
    const Workers& workers;
    Motions& motions;
    ContactGraph& contacts;
    Islands& islands;
    JointPlan& joints;
  };

  /// What acts in a step beside contacts and joints.
  struct Job {
    const Surfaces& surfaces;
    std::span<const PlacedLoad> loads{};
    std::span<const Slot> setDown{};  // bodies that lie on another, and have not been falling
    std::span<const Slot> level{};    // bodies whose islands stay in a plane: see level-islands.h
    SubStepper* soft = nullptr;
    bool startsTick = true;
  };

  /// What needs a closer look after the solve. A pair may be listed more than once.
  struct Outcome {
    std::vector<PairIndex> changed;   // it has bounced, or may have begun or ceased to touch
    std::vector<PairIndex> squeezed;  // one body lies deep in a static or kinematic one
    std::vector<Slot> buckling;       // bodies in columns that will get a higher tier
  };

  static std::unique_ptr<Solver> New(const Parts& parts);

  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  /// Call once the islands are gathered. Adds up each island's joint activity and chooses its tier. Appends the bodies
  /// whose contacts must move to another tier.
  virtual void ChooseTiers(std::vector<Slot>& changed) = 0;

  virtual void Solve(const Job& job, Outcome& outcome) = 0;
};

}  // namespace DaliDynamics::Internal
