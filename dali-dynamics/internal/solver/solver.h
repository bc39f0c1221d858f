#pragma once

#include <dali-dynamics/internal/solver/contact-graph.h>
#include <dali-dynamics/internal/solver/islands.h>
#include <dali-dynamics/internal/solver/joint-plan.h>
#include <dali-dynamics/internal/solver/load.h>

namespace DaliDynamics::Internal {

/// Something else that acts on the bodies of one tier, within its sub-steps.
class SubStepper {
 public:
  virtual ~SubStepper() = default;
  virtual void Prepare(float subStep) = 0;
  virtual void Solve() = 0;
  virtual void Finish() = 0;
};

/// Tells how the surfaces of the few pairs that convey or grip should move over each other.
class Surfaces {
 public:
  struct Slide {
    Vector3 velocity;  // of the pair's B over its A
    float twist = 0;
  };

  virtual ~Surfaces() = default;
  virtual Slide GetSlide(PairIndex pair, bool grips) const = 0;
};

/// Catto's soft step (Solver2D, 2024), with impacts at their true moments. In each sub-step impacts are resolved, a
/// biased pass of soft constraints undoes errors, the bodies move, and a relaxation pass takes back the speed that the
/// bias added. It leaves each body's velocity and way in the Motions, and the forces in the contacts and joints.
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
    std::span<const Slot> level{};    // those whose islands keep to a plane in a 3D world
    SubStepper* soft = nullptr;
    bool startsTick = true;
  };

  /// The pairs that need a closer look afterwards. One may be listed more than once.
  struct Outcome {
    std::vector<PairIndex> changed;   // it has bounced, or may have begun or ceased to touch
    std::vector<PairIndex> squeezed;  // it lies deep in a body that cannot give way
    std::vector<Slot> buckling;       // in columns that will get a higher tier
  };

  static std::unique_ptr<Solver> New(const Parts& parts);

  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  /// Once the islands are gathered: tells them what their joints are doing, and gives each its tier. Appends the bodies
  /// whose contacts must move to another.
  virtual void ChooseTiers(std::vector<Slot>& changed) = 0;

  virtual void Solve(const Job& job, Outcome& outcome) = 0;
};

}  // namespace DaliDynamics::Internal
