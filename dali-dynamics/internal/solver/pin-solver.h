#pragma once

#include <dali-dynamics/internal/solver/linkage-solver.h>

namespace DaliDynamics::Internal {

/// Solves the commonest joint, a free hinge in a planar world, in a tenth of the time of the general routine.
class PinSolver {
 public:
  PinSolver(SolverBodies& bodies, LinkageSolver& linkages) : mBodies(bodies), mLinkages(linkages) {}

  void Begin(const Softness& softness, float subStep);
  /// Gives its number.
  std::uint32_t Add(const Constraint& constraint, std::uint32_t slotA, std::uint32_t slotB);
  /// Once the linkages are planned.
  void TakePlans();
  /// Gives whether a body needed a heavier flywheel.
  bool SteadyLinks();
  /// Takes on changed inertias.
  void Rebuild();
  /// Before forces change the velocities.
  void BeginSubStep();
  void WarmStart();
  /// Follows the bodies to where they are now.
  void Follow();
  /// Solves those that are not left to their linkages, and readies the rows of those that are.
  void Solve(bool biased);
  /// Once the linkages are solved.
  void TakeImpulses(bool biased);
  void Finish(int subSteps);
  /// Adds the two rows of the pin with that number.
  void ListRows(std::uint32_t number, std::vector<ScalarRow>& rows) const;

 private:
  struct Pin {
    Joint* joint;
    std::uint32_t slotA;
    std::uint32_t slotB;
    Vector2 startArmA;
    Vector2 startArmB;
    Vector2 between;  // the centres of mass, at the start
    float fastestPull;
    std::uint32_t member;        // of the linkage solver
    Vector2 lead;                // the speed of B's pivot, relative to A's, that steady pulls add too early
    std::uint32_t firstRow = 0;  // there
    float biasRate = 0;
    float losslessShare = 0;
    Vector2 drift{};  // the speed at which it opens beyond what its rows say
    Vector2 armA{};
    Vector2 armB{};
    Vector2 separation{};
    std::array<float, 3> mass{};  // xx, xy and yy
    Vector2 impulse{};
    Vector2 total{};
  };

  static Vector2 FindBias(const Pin& pin);
  void Measure(Pin& pin) const;
  void WriteRows(const Pin& pin);
  /// The impulse that would stop the two pivots, plus that much speed, from parting.
  Vector2 FindImpulse(const Pin& pin, const Vector2& bias) const;
  void Apply(const Pin& pin, const Vector2& impulse);

  SolverBodies& mBodies;
  LinkageSolver& mLinkages;
  Softness mSoftness{};

  float mSubStep = 0;
  std::vector<Pin> mPins;
  std::vector<Pin*> mSwept;
  std::vector<Pin*> mLinked;    // the others
  std::vector<Pin*> mLossless;  // of either kind
};

}  // namespace DaliDynamics::Internal
